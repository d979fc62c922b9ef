"""Which of a route's formats the caller wants: by `format` in the query, or else by `Accept`."""

from collections.abc import Sequence

from flask import current_app, request

MEDIA_TYPES = {
    "json": "application/json",
    "text": "text/plain",
    "csv": "text/csv",
    "zip": "application/zip",
}


def route_formats() -> Sequence[str]:
    """The `formats` of the route that was asked for. The first is its default."""
    view = current_app.view_functions.get(request.endpoint or "")
    return getattr(view, "formats", ("json",))


def formats_to_ask_for() -> Sequence[str]:
    """A route that answers JSON can give its problems as text, even if it has no other text."""
    formats = route_formats()
    return (*formats, "text") if "json" in formats and "text" not in formats else formats


def reply_format() -> str:
    """The format that the route should answer in."""
    return _best_of(route_formats())


def wants_text() -> bool:
    """Whether the caller wants lines for a person in place of JSON, in a problem too."""
    formats = formats_to_ask_for()
    return "json" in formats and _best_of(formats) == "text"


def format_in_query() -> str | None:
    asked = request.args.get("format") if request.query_string else None
    return asked if asked is None else asked.strip().lower()


def _best_of(formats: Sequence[str]) -> str:
    if (asked := format_in_query()) in formats:
        return str(asked)
    accept = request.environ.get("HTTP_ACCEPT", "*/*").lower()
    if accept == "*/*":
        return formats[0]

    def preference(name: str) -> tuple[float, bool]:
        accepted, media_type = request.accept_mimetypes, MEDIA_TYPES[name]
        quality = max(accepted[media_type], accepted[f"{media_type}; charset=utf-8"])
        # A generated client lists every type that the spec declares, and then expects JSON.
        return quality, name == "json" and "json" in accept

    return max(formats, key=preference)
