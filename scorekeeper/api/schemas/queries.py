"""Query parameters."""

from ...farkle.state import STATUSES
from .fields import LARGEST, Choice, Request, WholeInQuery

_LIMITS = range(1, 201)
_PLACES = range(LARGEST + 1)


class AfterQuery(Request):
    after = WholeInQuery(_PLACES, "List what comes after this.", load_default=0)
    limit = WholeInQuery(_LIMITS, load_default=200)


class CursorQuery(Request):
    cursor = WholeInQuery(_PLACES, "From the `next` of the page before.")
    limit = WholeInQuery(_LIMITS, load_default=50)


class GamesQuery(CursorQuery):
    status = Choice(STATUSES)


class SheetQuery(Request):
    format = Choice(("text", "csv"), "For a terminal, or for a spreadsheet.", load_default="text")
    separator = Choice(
        ("comma", "semicolon"),
        "Of a CSV. Excel wants semicolons where decimals have commas.",
        load_default="comma",
    )
