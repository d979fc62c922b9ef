"""Query parameters."""

from typing import Any

from marshmallow import fields, pre_load

from .fields import LARGEST, QueryChoice, QueryDate, QueryInteger, Request

_LIMITS = range(1, 201)
_CURSORS = range(LARGEST + 1)


class Query(Request):
    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        """Unlike a field of a body, a parameter cannot be null."""

    def valid_names(self) -> list[str]:
        return [*super().valid_names(), "format"]

    @pre_load
    def leave_format(self, query: dict[str, str], **_: Any) -> dict[str, str]:
        """The blueprint checks `format` against the route's formats."""
        return {name: query[name] for name in query if name != "format"}


class AfterQuery(Query):
    after = QueryInteger(_CURSORS, "List what comes after this.", load_default=0)
    limit = QueryInteger(_LIMITS, "The most items to list.", load_default=200)


class CursorQuery(Query):
    cursor = QueryInteger(_CURSORS, "From the `next` of the page before.")
    limit = QueryInteger(_LIMITS, "The most items to list.", load_default=50)


class CsvQuery(Query):
    separator = QueryChoice(
        ("comma", "semicolon"),
        "What parts the cells of a CSV file. Excel wants semicolons where decimals have commas.",
        load_default="comma",
    )
    language = QueryChoice(
        ("en", "nb"), "The language of a CSV file's headings.", load_default="en"
    )


class SheetQuery(CsvQuery):
    date = QueryDate(
        "The date in a CSV's file name. By default, the day in UTC when the game began."
    )
