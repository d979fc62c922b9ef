"""The paper sheet, and each player's figures."""

from typing import Any

from flask import Response

from ..auth.access import ANYONE
from ..context import store
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..http.spreadsheets import csv_response
from ..limits.costly import costly
from ..schemas.queries import FormatQuery, SheetQuery
from ..schemas.statistics import StatsSchema, figures_of
from ..text import sheet
from ..text.formats import text_response
from ..text.statistics import describe_figures

blp = Blueprint("sheets", __name__, Section.HISTORY)

_TEXT = {"type": "string"}


@blp.get("/games/<id>/scoresheet", access=ANYONE, errors=[429])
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


@blp.get("/games/<id>/stats", access=ANYONE, section=Section.STATISTICS)
@blp.arguments(FormatQuery, location="query")
@blp.response(200, StatsSchema)
def get_stats(query: dict[str, Any], id: str) -> Any:
    """Get each player's figures"""
    record = store().read.game(id)
    tallies = store().read.tallies(record)
    if query.get("format") == "text":  # released clients get JSON here, whatever they accept
        return text_response(describe_figures(record.game, tallies))
    return {"players": [figures_of(tally, player=player) for player, tally in tallies.items()]}
