"""Reading a request's JSON and query as people really send them."""

import json
from collections.abc import Iterable
from typing import Any, NoReturn

from flask import Request, g
from marshmallow import RAISE, Schema, ValidationError
from webargs.flaskparser import FlaskParser

from .problems import Problem, invalid
from .schemas.fields import Fault

BODY_LIMIT = 64 * 1024
IMPORT_LIMIT = 16 * 1024 * 1024
MOST_NESTING = 16

_READ_AS_JSON = ("application/json", "", "text/plain", "application/x-www-form-urlencoded")


class Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": RAISE}  # noqa: RUF012

    def load_json(self, req: Request, schema: Schema) -> Any:
        g.body = read_json(req, getattr(schema, "most_bytes", BODY_LIMIT))
        return g.body

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        for name, values in req.args.lists():
            if len(values) > 1:
                raise invalid({name: Fault("Give this parameter once.", "repeated")})
        return req.args.to_dict()

    def handle_error(
        self, error: ValidationError, req: Request, schema: Schema, **_: Any
    ) -> NoReturn:
        (messages,) = error.messages_dict.values()  # keyed by location
        raise getattr(schema, "problem", invalid)(messages)


def read_json(request: Request, most_bytes: int) -> Any:
    """The parsed body. Only a body with nothing in it is read as {}."""
    # Not Flask's own limit, which cuts a chunked body short without a word.
    data = request.stream.read(most_bytes + 1)
    if len(data) > most_bytes:
        detail = f"The body may be at most {most_bytes} bytes."
        raise Problem(413, "too_large", detail, limit=most_bytes)
    if not data.strip():
        return {}
    sent_as = request.environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if sent_as not in _READ_AS_JSON and not sent_as.endswith("+json"):
        raise _malformed(f"it was sent as {sent_as[:100]}. Send it as application/json")
    try:
        body = _DECODER.decode(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        raise _malformed("it is not UTF-8 text") from None
    except json.JSONDecodeError as error:
        raise _malformed(f"{error.msg} (line {error.lineno}, column {error.colno})") from None
    except ValueError:
        raise _malformed("a number in it is too long") from None
    except RecursionError:
        raise _too_deep() from None
    if data.count(b"[") + data.count(b"{") > MOST_NESTING and _nests_too_deep(body):
        raise _too_deep()
    return body


def _malformed(cause: str) -> Problem:
    return Problem(400, "malformed_json", f"The body cannot be read as JSON: {cause}.")


def _too_deep() -> Problem:
    return _malformed(f"it nests more than {MOST_NESTING} levels deep")


def _nests_too_deep(body: Any) -> bool:
    level = [body]
    for _ in range(MOST_NESTING):
        level = [
            inner for outer in level for inner in _inside(outer) if isinstance(inner, dict | list)
        ]
    return bool(level)


def _inside(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise _malformed(f'the field "{name[:100]}" is given twice')
        fields[name] = value
    return fields


def _no_constant(name: str) -> NoReturn:
    raise _malformed(f"{name} is not a JSON value")


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_no_constant)
