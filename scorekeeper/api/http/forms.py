"""A body of form fields, as `curl -d` sends it, turned into what the same JSON would give.

A form has only text, so the request's schema tells which fields are numbers, flags and lists.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from marshmallow import Schema, fields

from ..problems import Problem, invalid
from ..schemas.fields import Fault, TypedDice

MEDIA_TYPE = "application/x-www-form-urlencoded"

_FLAGS = {"true": True, "false": False}


def is_form(text: str) -> bool:
    """`curl -d` gives JSON the form's media type too, so only the body tells them apart."""
    return bool(re.match(r"""[^{\["'=]+=""", text))


def fits_a_form(schema: Schema) -> bool:
    """A batch and an import do not, since they need a list of objects."""
    return not any(field.required and _holds_objects(field) for field in schema.fields.values())


def as_json(pairs: list[tuple[str, str]], schema: Schema) -> dict[str, Any]:
    """A name with a dot, such as `rules.preset`, is a field of a nested object."""
    given: dict[str, list[str]] = {}
    for name, value in pairs:
        given.setdefault(name.strip(), []).append(value)
    body: dict[str, Any] = {}
    for name, values in given.items():
        outer, dot, inner = name.partition(".")
        field = _field(schema, outer)
        if dot and isinstance(field, fields.Nested):
            body.setdefault(outer, {})[inner] = _value(_field(field.schema, inner), name, values)
        else:
            body[name] = _value(_field(schema, name), name, values)
    return body


def as_curl_options(body: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """The way back, for an example. Double quotes mean the same in every shell."""
    for name, value in body.items():
        if isinstance(value, dict):
            yield from as_curl_options(value, f"{name}.")
            continue
        items = value if isinstance(value, list) else [value]
        text = ",".join(str(one).lower() if isinstance(one, bool) else str(one) for one in items)
        field = f"{prefix}{name}={text}"
        yield f'-d "{field}"' if re.search("[ ']", text) else f"-d {field}"


def _field(schema: Schema, name: str) -> fields.Field[Any] | None:
    return next((one for key, one in schema.fields.items() if (one.data_key or key) == name), None)


def _holds_objects(field: fields.Field[Any]) -> bool:
    return isinstance(field, fields.List) and isinstance(field.inner, fields.Nested)


def _value(field: fields.Field[Any] | None, name: str, values: list[str]) -> Any:
    if field is None:
        return values  # the schema refuses it, and lists the names that it knows
    if isinstance(field, fields.Nested):
        first = next(iter(field.schema.fields))
        raise _refused(name, f"Give each of its fields, as in {name}.{first}=…", "wrong_type")
    if _holds_objects(field):
        raise _refused(name, "A form cannot hold this. Send the body as JSON.", "wrong_type")
    if isinstance(field, TypedDice) and len(values) == 1:
        return values[0]
    if isinstance(field, fields.List):
        items = values if len(values) > 1 else values[0].split(",")
        return [_single(field.inner, name, item) for item in items]
    if len(values) > 1:
        raise _refused(name, "Give this field once.", "repeated")
    return _single(field, name, values[0])


def _single(field: fields.Field[Any], name: str, text: str) -> Any:
    if isinstance(field, fields.Boolean):
        return _FLAGS.get(text.strip().lower(), text)
    if isinstance(field, fields.Integer):
        if not re.fullmatch(r"[+-]?[0-9]{1,20}", text.strip()):
            detail = f'This must be a whole number in plain digits, not "{text[:40]}".'
            raise _refused(name, detail, "wrong_type")
        return int(text)
    return text


def _refused(name: str, detail: str, code: str) -> Problem:
    messages: Any = Fault(detail, code)
    for step in reversed(name.split(".")):
        messages = {step: messages}
    return invalid(messages)
