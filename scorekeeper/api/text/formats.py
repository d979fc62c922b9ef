"""Whether the caller wants JSON, or a few lines for a person."""

from flask import Response, request

from ...farkle.names import is_control


def wants_text() -> bool:
    environ = request.environ
    accept = environ.get("HTTP_ACCEPT", "").lower()
    by_default = is_typed_line() and "json" not in accept
    if not (environ.get("QUERY_STRING") or "text" in accept):
        return by_default
    if request.path.endswith("/scoresheet"):
        return False  # its `format` is the sheet's own, and its problems are always JSON
    if asked := request.args.get("format"):
        return asked.strip().lower() == "text"
    accepted = request.accept_mimetypes
    plain = max(accepted["text/plain"], accepted["text/plain; charset=utf-8"])
    return by_default or plain > accepted["application/json"]


def is_typed_line() -> bool:
    return request.path.endswith("/play")


def text_response(lines: list[str]) -> Response:
    # A line may quote what was sent, which must not reach a terminal as control characters.
    safe = ("".join("?" if is_control(c) else c for c in line) for line in lines)
    body = "\n".join([*safe, ""])
    return Response(body, headers={"Vary": "Accept"}, mimetype="text/plain")


def listed(parts: list[str], last_word: str) -> str:
    """As in "a, b and c". Empty parts are left out."""
    *others, last = [part for part in parts if part] or [""]
    return f"{', '.join(others)} {last_word} {last}" if others else last
