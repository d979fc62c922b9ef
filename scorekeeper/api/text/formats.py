"""Whether the caller wants JSON, or a few lines for a person."""

from flask import Response, request

from ...farkle.names import is_control


def wants_text() -> bool:
    environ = request.environ
    if not (environ.get("QUERY_STRING") or "text" in environ.get("HTTP_ACCEPT", "").lower()):
        return False
    if request.path.endswith("/scoresheet"):
        return False  # its `format` is the sheet's own, and its problems are always JSON
    if asked := request.args.get("format"):
        return asked.strip().lower() == "text"
    accepted = request.accept_mimetypes
    plain = max(accepted["text/plain"], accepted["text/plain; charset=utf-8"])
    return plain > accepted["application/json"]


def text_response(lines: list[str]) -> Response:
    # A line may quote what was sent, which must not reach a terminal as control characters.
    safe = ("".join("?" if is_control(c) else c for c in line) for line in lines)
    body = "\n".join([*safe, ""])
    return Response(body, headers={"Vary": "Accept"}, mimetype="text/plain")
