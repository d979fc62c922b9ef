"""Reading a request's JSON and query as people really send them."""

import gc
import io
import json
import re
from itertools import accumulate
from typing import Any, NoReturn

from flask import Request, g, request
from marshmallow import RAISE, Schema, ValidationError
from webargs.flaskparser import FlaskParser

from ..context import app_singleton, hold_until_the_reply
from ..limits.costly import costly
from ..limits.slots import Slots
from ..problems import Problem, invalid
from ..schemas.fields import Fault

BODY_LIMIT = 64 * 1024
CHEAP_BODY = 4 * 1024  # to check a longer one is costly work
SMALL_BODY = 256 * 1024  # holds 500 moves, or the export of an evening's game
BLOCK = 64 * 1024  # read at a time
MOST_NESTING = 16
MOST_MARKS = 700_000  # brackets and commas; the longest game has fewer
MOST_STRINGS = 400_000  # with the names of fields; an entry of a log has about 10
MOST_FIELDS = 100

_RECEIVED = "scorekeeper.body"  # not in `g`, which an embedding app may keep across requests
_READ_AS_JSON = ("application/json", "", "text/plain", "application/x-www-form-urlencoded")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_ONE_BRACKET = bytes.maketrans(b"{}", b"[]")
_NOT_MARKS = bytes(set(range(256)) - set(b"[]{},"))


class Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": RAISE}  # noqa: RUF012

    def load_json(self, req: Request, schema: Schema) -> Any:
        data = receive(getattr(schema, "most_bytes", BODY_LIMIT))
        if len(data) > CHEAP_BODY:
            hold_until_the_reply(costly())
        g.body = _read_json(data)
        if not isinstance(g.body, dict) and g.get("example"):
            detail = f"This must be a JSON object. {_example()}."
            raise _refused(schema, {"_schema": Fault(detail, "wrong_type")})
        return g.body

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        for name, values in req.args.lists():
            if len(values) > 1:
                raise invalid({name: Fault("Give this parameter once.", "repeated")})
        for name in req.args:
            if name in (g.get("example") or ()) and name not in schema.fields:
                detail = f"This goes in the body, not the address. {_example()}."
                raise invalid({name: Fault(detail, "unknown_field")})
        return req.args.to_dict()

    def handle_error(
        self, error: ValidationError, req: Request, schema: Schema, **_: Any
    ) -> NoReturn:
        (messages,) = error.messages_dict.values()  # keyed by location
        raise _refused(schema, messages)


def _refused(schema: Any, messages: Any) -> Problem:
    return invalid(messages, **schema.about_faults(messages))


def receive(most_bytes: int = BODY_LIMIT) -> bytes:
    """The whole raw body, read once. Check the key afterwards: it may be revoked meanwhile."""
    received: bytes | None = request.environ.get(_RECEIVED)
    if received is None:
        with app_singleton(_arriving).take():
            received = request.environ[_RECEIVED] = _read(most_bytes)
        # Once parsed it takes many times its size, so it keeps its turn until the reply.
        if len(received) > SMALL_BODY:
            hold_until_the_reply(costly(large=True))
            gc.collect()  # the last one, if refused, is held by its exception until this is done
    return received


def _arriving() -> Slots:
    return Slots(256, "unfinished requests", "Try again in a moment.", 5)


def _blocks() -> Slots:
    return Slots(1024, "uploads", "Send one at a time.", 5)


def _read(most_bytes: int) -> bytes:
    # Not Flask's own limit, which cuts a chunked body short without a word.
    chunked, promised = "HTTP_TRANSFER_ENCODING" in request.environ, request.content_length
    wanted = most_bytes + 1 if promised is None else min(promised, most_bytes + 1)
    data = io.BytesIO()
    try:
        while data.tell() < wanted and data.write(request.stream.read(BLOCK)):
            if data.tell() > SMALL_BODY:
                hold_until_the_reply(app_singleton(_blocks).take())
    except TimeoutError:
        raise Problem(408, "request_timeout", "The body stopped arriving. Send it again.") from None
    if data.tell() > most_bytes:
        detail = f"The body may be at most {most_bytes} bytes."
        raise Problem(413, "too_large", detail, limit=most_bytes)
    # Granian gives what had come when a connection broke, and says nothing of the rest.
    if data.tell() < (promised or 0) or (chunked and not data.tell()):
        detail = "The body did not arrive whole. Send it again, as {} if it is empty JSON."
        raise Problem(400, "malformed_json", detail)
    return data.getvalue()


def _read_json(data: bytes) -> Any:
    """Only a body with nothing in it is read as {}."""
    if not data.strip():
        return {}
    sent_as = request.environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if sent_as not in _READ_AS_JSON and not sent_as.endswith("+json"):
        raise _malformed(f"it was sent as {sent_as[:100]}. Send it as application/json")
    try:
        text = data.decode(json.detect_encoding(data))
        if text.count("[") + text.count("{") > MOST_NESTING or len(text) > MOST_MARKS:
            _check_shape(text)
        return _DECODER.decode(text)
    except UnicodeDecodeError:
        raise _malformed("it is not UTF-8 text") from None
    except json.JSONDecodeError as error:
        cause = f"{error.msg} (line {error.lineno}, column {error.colno})"
        raise _malformed(f"{cause}. {_example()}" if g.get("example") else cause) from None
    except ValueError:
        raise _malformed("a number in it is too long") from None


def _example() -> str:
    return f"Send JSON like {json.dumps(g.example, ensure_ascii=False)}"


def _malformed(cause: str) -> Problem:
    return Problem(400, "malformed_json", f"The body cannot be read as JSON: {cause}.")


def _check_shape(text: str) -> None:
    """Refuses what would be slow to parse, or large when parsed, going by its marks alone."""
    rest, strings = _STRING.subn("", text)
    marks = rest.encode(errors="ignore").translate(_ONE_BRACKET, _NOT_MARKS)
    if len(marks) > MOST_MARKS or strings > MOST_STRINGS:
        raise Problem(413, "too_large", "The body holds more values than any game does.")
    brackets = marks.replace(b",", b"")
    if (
        max(accumulate(1 if mark == ord("[") else -1 for mark in brackets), default=0)
        > MOST_NESTING
    ):
        raise _malformed(f"it nests more than {MOST_NESTING} levels deep")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MOST_FIELDS:
        raise _malformed(f"an object in it has more than {MOST_FIELDS} fields")
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise _malformed(f'the field "{name[:100]}" is given twice')
        fields[name] = value
    return fields


def _no_constant(name: str) -> NoReturn:
    raise _malformed(f"{name} is not a JSON value")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_no_constant)
