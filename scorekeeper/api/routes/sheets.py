"""The paper sheet, and each player's figures."""

from typing import Any

from flask import Response

from ..auth.access import ANYONE
from ..context import store
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..http.spreadsheets import csv_response
from ..limits.costly import costly
from ..negotiation import reply_format, wants_text
from ..schemas.queries import SheetQuery
from ..schemas.statistics import StatsSchema, figures_of
from ..text.formats import text_response
from ..text.scoresheet import as_cells, describe_sheet
from ..text.statistics import describe_figures

blp = Blueprint("sheets", __name__, Section.HISTORY)


@blp.get("/games/<id>/scoresheet", access=ANYONE, errors=[429], formats=["text", "csv"])
@blp.arguments(SheetQuery, location="query")
@blp.response(200)
def get_scoresheet(query: dict[str, Any], id: str) -> Response:
    """Get the paper sheet

    It has a row for each round, and for each player the turn's score and the total. As text it
    also shows each turn's number, which a correction needs.
    """
    with costly():
        record = store().read.game(id)
        lines = store().read.sheet(record)
        if reply_format() == "text":
            return text_response(describe_sheet(record.game, lines))
        name = f"farkle-{query.get('date', record.created_at[:10])}"
        return csv_response(as_cells(record.game, lines, query["language"]), name, query)


@blp.get("/games/<id>/stats", access=ANYONE, formats=["json", "text"], section=Section.STATISTICS)
@blp.response(200, StatsSchema)
def get_stats(id: str) -> Any:
    """Get each player's figures

    They cover the finished turns. A figure is null if what was entered does not support it: luck,
    for one, needs every roll entered whole.
    """
    record = store().read.game(id)
    tallies = store().read.tallies(record)
    if wants_text():
        return text_response(describe_figures(record.game, tallies))
    return {"players": [figures_of(tally, player=player) for player, tally in tallies.items()]}
