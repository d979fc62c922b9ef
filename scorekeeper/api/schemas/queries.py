"""Query parameters."""

from typing import Any

from marshmallow import fields, pre_load

from .fields import LARGEST, QueryChoice, QueryDate, QueryInteger, Request

_LIMITS = range(1, 201)
_PLACES = range(LARGEST + 1)


class Query(Request):
    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        """A query has no null."""

    @pre_load
    def allow_format(self, query: dict[str, str], **_: Any) -> dict[str, str]:
        """Any route can answer with a problem, and so any route takes `format`."""
        if "format" in query and "format" not in self.fields:
            _FORMAT.load({"format": query.pop("format")})
        return query


class FormatQuery(Query):
    format = QueryChoice(("json", "text"), "`text` gives `text/plain` for a person to read.")


_FORMAT = FormatQuery()


class AfterQuery(Query):
    after = QueryInteger(_PLACES, "List what comes after this.", load_default=0)
    limit = QueryInteger(_LIMITS, load_default=200)


class CursorQuery(Query):
    cursor = QueryInteger(_PLACES, "From the `next` of the page before.")
    limit = QueryInteger(_LIMITS, load_default=50)


class CsvQuery(Query):
    separator = QueryChoice(
        ("comma", "semicolon"),
        "Of a CSV. Excel wants semicolons where decimals have commas.",
        load_default="comma",
    )
    language = QueryChoice(("en", "nb"), "Of a CSV's headings.", load_default="en")
    date = QueryDate("The date in a CSV's file name. By default it is in UTC.")


class SheetQuery(CsvQuery):
    format = QueryChoice(
        ("text", "csv"), "For a terminal, or for a spreadsheet.", load_default="text"
    )
