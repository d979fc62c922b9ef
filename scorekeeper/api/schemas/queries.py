"""Query parameters."""

from ...farkle.state import STATUSES
from .fields import LARGEST, Choice, QueryInteger, Request

_LIMITS = range(1, 201)
_PLACES = range(LARGEST + 1)


class AfterQuery(Request):
    after = QueryInteger(_PLACES, "List what comes after this.", load_default=0)
    limit = QueryInteger(_LIMITS, load_default=200)


class CursorQuery(Request):
    cursor = QueryInteger(_PLACES, "From the `next` of the page before.")
    limit = QueryInteger(_LIMITS, load_default=50)


class GamesQuery(CursorQuery):
    status = Choice(STATUSES)


class SheetQuery(Request):
    format = Choice(("text", "csv"), "For a terminal, or for a spreadsheet.", load_default="text")
    separator = Choice(
        ("comma", "semicolon"),
        "Of a CSV. Excel wants semicolons where decimals have commas.",
        load_default="comma",
    )
