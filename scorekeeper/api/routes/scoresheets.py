"""The paper sheet."""

from typing import Any

from flask import Response

from ..http.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.shares import costly
from ..http.spec import Section
from ..http.spreadsheets import csv_response
from ..schemas.queries import SheetQuery
from ..text import sheet

blp = Blueprint("scoresheets", __name__, Section.HISTORY)

_TEXT = {"type": "string"}


@blp.get("/games/<id>/scoresheet", access=ANYONE)
@blp.arguments(SheetQuery, location="query")
@blp.response(200, _TEXT, content_type="text/plain")
@blp.alt_response(200, schema=_TEXT, content_type="text/csv", success=True)
def get_scoresheet(query: dict[str, Any], id: str) -> Response:
    """Get the paper sheet, a row per round"""
    with costly():
        record = store().read.game(id)
        lines = store().read.sheet(record)
        if query["format"] == "text":
            return Response(sheet.as_text(record.game, lines), mimetype="text/plain")
        name = f"farkle-{query.get('date', record.created_at[:10])}"
        return csv_response(sheet.as_cells(record.game, lines, query["language"]), name, query)
