"""Parsing a request's body and query as people really send them."""

import gc
import json
import re
from itertools import accumulate
from typing import Any, NoReturn
from urllib.parse import parse_qsl

from flask import Request, g, request
from marshmallow import RAISE, Schema, ValidationError, fields
from webargs.flaskparser import FlaskParser

from ..context import hold_until_the_reply
from ..limits.costly import costly
from ..problems import Problem, invalid
from ..schemas.fields import Fault
from . import forms
from .receiving import BODY_LIMIT, SMALL_BODY, receive

CHEAP_BODY = 4 * 1024  # checking a longer body counts as costly work
MOST_NESTING = 16
MOST_MARKS = 700_000  # brackets and commas; the longest game has fewer
MOST_STRINGS = 400_000  # with the names of fields; an entry of a log has about 10
MOST_FIELDS = 100

_READ_AS_JSON = ("application/json", "", "text/plain", forms.MEDIA_TYPE)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_ONE_BRACKET = bytes.maketrans(b"{}", b"[]")
_NOT_MARKS = bytes(set(range(256)) - set(b"[]{},"))


class Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": RAISE}  # noqa: RUF012

    def load_json(self, req: Request, schema: Schema) -> Any:
        data = receive(getattr(schema, "most_bytes", BODY_LIMIT))
        if len(data) > SMALL_BODY:
            # Parsed JSON takes many times its size in memory, so only one is held at a time.
            hold_until_the_reply(costly(large=True))
            gc.collect()  # frees an earlier body that was refused, which its exception still holds
        elif len(data) > CHEAP_BODY:
            hold_until_the_reply(costly())
        g.body = _parse_body(data, schema)
        if not isinstance(g.body, dict) and g.get("example"):
            detail = f"This must be a JSON object. Send {_example_as_json()}."
            raise _refused(schema, {"_schema": Fault(detail, "wrong_type")})
        return g.body

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        for name, values in req.args.lists():
            if len(values) > 1 and not isinstance(schema.fields.get(name), fields.List):
                raise invalid({name: Fault("Give this parameter once.", "repeated")})
            if name in (g.get("example") or ()) and name not in schema.fields:
                detail = f"This goes in the body, not the address. Send {_example_as_json()}."
                raise invalid({name: Fault(detail, "unknown_field")})
        return {name: ",".join(values) for name, values in req.args.lists()}

    def handle_error(
        self, error: ValidationError, req: Request, schema: Schema, **_: Any
    ) -> NoReturn:
        (messages,) = error.messages_dict.values()  # keyed by location
        raise _refused(schema, messages)


def _refused(schema: Any, messages: Any) -> Problem:
    return invalid(messages, **schema.about_faults(messages))


def parse_json(data: bytes) -> Any:
    """For JSON that is not the body itself, such as a file in an archive."""
    return _parse_json(_decode(data), None)


def _parse_body(data: bytes, schema: Schema) -> Any:
    """A body with nothing in it is read as {}."""
    if not data.strip():
        return {}
    sent_as = request.environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if sent_as not in _READ_AS_JSON and not sent_as.endswith("+json"):
        instead = f"{_what_to_send(schema)} as application/json"
        raise _malformed(f"it was sent as {sent_as[:100]}. Send {instead}")
    text = _decode(data)
    if sent_as == forms.MEDIA_TYPE and forms.is_form(text) and forms.fits_a_form(schema):
        return forms.as_json(_parse_form(text), schema)
    return _parse_json(text, schema)


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))  # as json.loads does
    except UnicodeDecodeError:
        raise _not_utf8() from None


def _parse_form(text: str) -> list[tuple[str, str]]:
    try:
        return parse_qsl(
            text.strip(), keep_blank_values=True, errors="strict", max_num_fields=MOST_FIELDS
        )
    except UnicodeDecodeError:
        raise _not_utf8() from None
    except ValueError:
        raise _malformed(f"it has more than {MOST_FIELDS} fields") from None


def _parse_json(text: str, schema: Schema | None) -> Any:
    if text.count("[") + text.count("{") > MOST_NESTING or len(text) > MOST_MARKS:
        _check_shape(text)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = f"it is not JSON ({error.msg} at line {error.lineno}, column {error.colno})"
        raise _malformed(f"{cause}. Send {_what_to_send(schema)}" if schema else cause) from None
    except ValueError:
        raise _malformed("a number in it is too long") from None


def _what_to_send(schema: Schema) -> str:
    """The form comes first, since what breaks JSON is most often a shell's quoting."""
    if not forms.fits_a_form(schema):
        return _example_as_json()
    options = " ".join(forms.as_curl_options(g.get("example") or {"name": "value"}))
    return f"form fields, as in curl {options}, or {_example_as_json()}"


def _example_as_json() -> str:
    return f"JSON like {json.dumps(g.get('example') or {}, ensure_ascii=False)}"


def _not_utf8() -> Problem:
    return _malformed("it is not UTF-8 text. In a form, a letter such as Å can be typed as %C3%85")


def _malformed(cause: str) -> Problem:
    return Problem(400, "malformed_json", f"The body cannot be read: {cause}.")


def _check_shape(text: str) -> None:
    """Refuses what would be slow to parse, or large when parsed, going by its punctuation alone."""
    rest, strings = _STRING.subn("", text)
    marks = rest.encode(errors="ignore").translate(_ONE_BRACKET, _NOT_MARKS)
    if len(marks) > MOST_MARKS or strings > MOST_STRINGS:
        raise Problem(413, "too_large", "The body holds more values than any game does.")
    brackets = marks.replace(b",", b"")
    depths = accumulate(1 if mark == ord("[") else -1 for mark in brackets)
    if max(depths, default=0) > MOST_NESTING:
        raise _malformed(f"it nests more than {MOST_NESTING} levels deep")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MOST_FIELDS:
        raise _malformed(f"an object in it has more than {MOST_FIELDS} fields")
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise _malformed(f'the field "{name[:100]}" is given twice')
        found[name] = value
    return found


def _no_constant(name: str) -> NoReturn:
    raise _malformed(f"{name} is not a JSON value")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_no_constant)
