"""What all replies in text share."""

from flask import Response

from ...farkle.names import is_control


def text_response(lines: list[str]) -> Response:
    # A line may quote what was sent, which must not reach a terminal as control characters.
    safe = ("".join("?" if is_control(c) else c for c in line) for line in lines)
    body = "\n".join([*safe, ""])
    return Response(body, mimetype="text/plain")


def listed(parts: list[str], last_word: str) -> str:
    """As in "a, b and c". Empty parts are left out."""
    *others, last = [part for part in parts if part] or [""]
    return f"{', '.join(others)} {last_word} {last}" if others else last
