"""What the spec says of an operation beyond its decorators: the usual headers and errors."""

from typing import Any

from ...farkle.refusals import GameTooLong, StaleVersion
from ...store.games.codec import UnknownFormat
from ...store.games.receipts import KeyReused
from ..problems import MEDIA_TYPE
from ..schemas.fields import in_backticks
from ..schemas.queries import FormatQuery
from .writes import LONGEST_KEY, SHORTEST_CREATION_KEY

Json = dict[str, Any]

_PATH_PARAMETERS = {
    "/games/<id>": ("id", "The game's id."),
    "/keys/<id>": ("id", "The key's id, from the list of keys."),
    "/renames/<id>": ("id", "The rename's id, from the list of renames."),
    "<int:number>": ("number", "The number of a finished turn."),
    "<int:player>": ("player", "The player's id."),
}
_HEADERS = {
    "ETag": "Send it back as it came, in `If-Match` or `If-None-Match`.",
    "Location": "The path of the new game.",
    "Idempotent-Replayed": "`true` when this is the reply to an earlier try.",
    "Content-Disposition": "Of a file: the name to save it as.",
    "Set-Cookie": "The key, where no script can read it.",
    "WWW-Authenticate": "`Bearer`",
    "Retry-After": "In seconds.",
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
_ERROR_HEADERS = {401: "WWW-Authenticate", 429: "Retry-After", 503: "Retry-After"}
_TEXT = {"text/plain": {"schema": {"type": "string"}}}
_FORMATS = FormatQuery().fields["format"].metadata
_FORMAT = {
    "in": "query",
    "name": "format",
    "description": _FORMATS["description"],
    "schema": {"type": "string", "enum": _FORMATS["enum"]},
    "required": False,
}


def reference(kind: str, name: str) -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


def headers(*names: str) -> Json:
    """Those that a reply sends."""
    return {name: reference("headers", name) for name in names}


def header(name: str, description: str, **bounds: int) -> Json:
    """One that a request may send."""
    schema = {"type": "string", **bounds}
    return {"in": "header", "name": name, "description": description, "schema": schema}


def path_parameters(rule: str) -> list[Json]:
    return [
        {"in": "path", "name": name, "description": description}
        | ({"example": 1} if "int:" in part else {"schema": {"type": "string"}})
        for part, (name, description) in _PATH_PARAMETERS.items()
        if part in rule
    ]


def components() -> Json:
    """What `complete` refers to."""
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


def complete(method: str, path: str, operation: Json) -> None:
    """Adds all that follows from the operation's method, path and reply."""
    replies = {code: reply for code, reply in operation["responses"].items() if code < "400"}
    game = {"schema": reference("schemas", "Game")}
    gives_game = any(r.get("content", {}).get("application/json") == game for r in replies.values())
    writes_game = method != "get" and (gives_game or path == "/games/{id}")

    parameters = operation.setdefault("parameters", [])
    parameters += [_FORMAT] if gives_game else []
    parameters += _guards(path) if writes_game else []
    for code, reply in replies.items():
        sends = {
            "ETag": gives_game,
            "Location": gives_game and code == "201",
            "Idempotent-Replayed": gives_game and writes_game,
            "Content-Disposition": any(p["name"] == "separator" for p in parameters),
        }
        if names := [name for name, sent in sends.items() if sent]:
            reply.setdefault("headers", {}).update(headers(*names))

    errors = _errors(method, path, writes_game, operation.pop("errors"))
    operation["responses"] = dict(sorted((replies | errors).items()))


def _guards(path: str) -> list[Json]:
    is_new = "{id}" not in path
    key = header(
        "Idempotency-Key",
        "Random and new for each request; the same for each retry of it.",
        minLength=SHORTEST_CREATION_KEY if is_new else 1,
        maxLength=LONGEST_KEY,
    )
    return [key] if is_new else [key, header("If-Match", "Refuse unless the game has this ETag.")]


def _errors(method: str, path: str, writes_game: bool, own: dict[int, list[str]]) -> Json:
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
    if path.endswith("/play"):
        errors = {str(status): _problem(status, _TEXT) for status in statuses}
    if refusals:
        errors["409"]["description"] = in_backticks(refusals)
    if invalid[1:]:
        errors["422"]["description"] = in_backticks(invalid)
    return errors
