"""What the spec says of an operation beyond its decorators: the usual headers and errors."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ...farkle.refusals import GameTooLong, StaleVersion
from ...store.games.codec import UnknownFormat
from ...store.games.receipts import KeyReused
from ..negotiation import MEDIA_TYPES
from ..problems import MEDIA_TYPE
from ..schemas.fields import in_backticks
from ..schemas.queries import CsvQuery
from .writes import LONGEST_KEY, SHORTEST_CREATION_KEY

Json = dict[str, Any]

_IN_PATH_OF_GAME = {
    "id": "The game's id.",
    "number": "The number of a finished turn.",
    "player": "The player's id.",
}
_HEADERS = {
    "ETag": "Send it back as it came, in `If-Match` or `If-None-Match`.",
    "Location": "The path of the new game.",
    "Idempotent-Replayed": "`true` when this is the reply to an earlier try.",
    "Content-Disposition": "The name to save the file as.",
    "Set-Cookie": "The key, where no script can read it.",
    "WWW-Authenticate": "`Bearer`",
    "Retry-After": "The seconds to wait before trying again.",
}
_ERRORS = {
    400: ("Malformed", "`malformed_json`: the body cannot be read"),
    401: ("Unauthorized", "`unauthorized`: a key is needed, or the key is not valid"),
    403: ("Forbidden", "`forbidden`: not with this key, or not from this origin"),
    404: ("NotFound", "`not_found`"),
    408: ("Timeout", "`request_timeout`: the body did not arrive in time"),
    409: ("Refused", "Not in the present state"),
    412: ("Stale", "`stale_version`: the game no longer has the ETag in `If-Match`"),
    413: ("TooLarge", "`too_large`"),
    422: ("Invalid", "`invalid_request`"),
    429: ("RateLimited", "`rate_limited`"),
    503: ("Unavailable", "`unavailable`"),
}
CODES_OF_NO_OPERATION = ("method_not_allowed", "internal_error")
_ERROR_HEADERS = {401: "WWW-Authenticate", 429: "Retry-After", 503: "Retry-After"}
_STRING = {"schema": {"type": "string"}}
_BYTES = {"schema": {"type": "string", "format": "binary"}}
_CONTENTS: dict[str, Json] = {
    "text": {MEDIA_TYPES["text"]: _STRING},
    "csv": {MEDIA_TYPES["csv"]: _STRING},
    # The generator for Python knows a file only by the second type.
    "zip": {MEDIA_TYPES["zip"]: _BYTES, "application/octet-stream": _BYTES},
}
_FOR_PEOPLE = {"text": "a few lines of text", "csv": "a CSV file"}


def reference(kind: str, name: str) -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


def headers(*names: str) -> Json:
    """Describes the headers that a reply sends."""
    return {name: reference("headers", name) for name in names}


def header(name: str, description: str, **bounds: int) -> Json:
    """Describes a header that a request may send."""
    schema = {"type": "string", **bounds}
    return {"in": "header", "name": name, "description": description, "schema": schema}


def path_parameters(rule: str, descriptions: Mapping[str, str]) -> list[Json]:
    known = {**(_IN_PATH_OF_GAME if rule.startswith("/games/") else {}), **descriptions}
    return [
        {"in": "path", "name": name, "description": known.get(name, "")}
        | ({"example": 1} if is_number else {"schema": {"type": "string"}})
        for is_number, name in re.findall(r"<(int:)?(\w+)>", rule)
    ]


def components() -> Json:
    """The shared replies and headers that completed operations refer to."""
    responses = {name: _problem(status) for status, (name, _) in _ERRORS.items()}
    sent = {
        name: {"description": description, "schema": {"type": "string"}}
        for name, description in _HEADERS.items()
    }
    sent["Retry-After"]["schema"] = {"type": "integer"}
    return {"responses": responses, "headers": sent}


def _problem(status: int, before_json: Json | None = None) -> Json:
    content = {**(before_json or {}), MEDIA_TYPE: {"schema": reference("schemas", "Problem")}}
    sends = {"headers": headers(_ERROR_HEADERS[status])} if status in _ERROR_HEADERS else {}
    return {"description": _ERRORS[status][1], "content": content, **sends}


def codes_of(operation: Json) -> set[str]:
    """The codes that a completed operation can be refused with."""
    return {
        code
        for status, reply in operation["responses"].items()
        if status >= "400"
        for code in re.findall(r"`(\w+)`", reply.get("description") or _ERRORS[int(status)][1])
    }


def complete(method: str, path: str, operation: Json) -> None:
    """Adds all that follows from the operation's method, path and reply."""
    replies = {code: reply for code, reply in operation["responses"].items() if code < "400"}
    game = {"schema": reference("schemas", "Game")}
    gives_game = any(r.get("content", {}).get("application/json") == game for r in replies.values())
    writes_game = method != "get" and (gives_game or path == "/games/{id}")

    parameters = operation.setdefault("parameters", [])
    formats = operation.pop("formats")
    parameters += _guard_headers(path) if writes_game else []
    for code, reply in replies.items():
        sends = {
            "ETag": gives_game,
            "Location": gives_game and code == "201",
            "Idempotent-Replayed": gives_game and writes_game,
            "Content-Disposition": "csv" in formats or "zip" in formats,
        }
        if names := [name for name, sent in sends.items() if sent]:
            reply.setdefault("headers", {}).update(headers(*names))

    _declare_formats(operation, formats)
    if not parameters:
        del operation["parameters"]
    text_problems = formats[0] == "text" and "json" in formats
    errors = _errors(method, path, writes_game, text_problems, operation.pop("errors"))
    operation["responses"] = dict(sorted((replies | errors).items()))


def _declare_formats(operation: Json, formats: Sequence[str]) -> None:
    """A generated client reads a reply as the first type that is declared, whatever it asked for.

    So an operation that answers JSON by default declares nothing else, and offers such a client no
    `format`. Its description tells of the other formats, and their parameters are kept under
    `x-format-parameters`, where our Swagger UI finds them.
    """
    default, *others = formats
    parameters = operation["parameters"]
    if others:
        # A generated client sends the default, and so gets the type that it expects.
        schema = {"type": "string", "enum": list(formats), "default": default}
        about = "The format of the reply."
        parameters.append({"in": "query", "name": "format", "description": about, "schema": schema})
    if default != "json":
        reply = operation["responses"]["200"]
        contents = _CONTENTS | {"json": reply.get("content", {})}
        reply["content"] = {kind: one for name in formats for kind, one in contents[name].items()}
    elif others:
        names = {"format", *(CsvQuery().fields if "csv" in others else ())}
        operation["x-format-parameters"] = [one for one in parameters if one["name"] in names]
        parameters[:] = [one for one in parameters if one["name"] not in names]
        offers = " and ".join(f"`?format={name}` gives {_FOR_PEOPLE[name]}" for name in others)
        told = f"{operation.get('description', '')}\n\nIn place of JSON, {offers}."
        operation["description"] = told.strip()


def _guard_headers(path: str) -> list[Json]:
    is_new = "{id}" not in path
    key = header(
        "Idempotency-Key",
        "A random value that is new for each request, and the same for each retry of it.",
        minLength=SHORTEST_CREATION_KEY if is_new else 1,
        maxLength=LONGEST_KEY,
    )
    return [key] if is_new else [key, header("If-Match", "Refuse unless the game has this ETag.")]


def _errors(
    method: str, path: str, writes_game: bool, as_text: bool, own: dict[int, list[str]]
) -> Json:
    refusals, invalid = own.pop(409), ["invalid_request", *own.pop(422)]
    statuses = {422, 503, *own}
    if "{" in path:
        statuses.add(404)
    if method != "get":
        statuses |= {400, 403, 408, 413, 429}
    if writes_game:
        statuses.add(404)  # also for a retry, if the game that it made has been deleted
        invalid.append(KeyReused.code)
    if writes_game and "{id}" in path:
        statuses.add(412)
        refusals += [StaleVersion.code, GameTooLong.code]
    if path.startswith("/games"):
        refusals.append(UnknownFormat.code)
    statuses |= {409} if refusals else set()
    errors = {str(status): reference("responses", _ERRORS[status][0]) for status in statuses}
    if as_text:
        errors = {str(status): _problem(status, _CONTENTS["text"]) for status in statuses}
    if refusals:
        errors["409"]["description"] = in_backticks(refusals)
    if invalid[1:]:
        errors["422"]["description"] = in_backticks(invalid)
    return errors
