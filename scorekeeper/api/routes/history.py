"""What has happened in a game: its turns, its log and its sheet."""

from typing import Any

from flask import Response

from ..http.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.paging import page
from ..http.spec import Section
from ..http.spreadsheets import csv_response
from ..schemas.history import EventListSchema, TurnListSchema, shown_event
from ..schemas.queries import AfterQuery, SheetQuery
from . import scoresheet

blp = Blueprint("history", __name__, Section.HISTORY)

_TEXT = {"type": "string"}


@blp.get("/games/<id>/turns", access=ANYONE)
@blp.arguments(AfterQuery, location="query")
@blp.response(200, TurnListSchema)
def list_turns(query: dict[str, Any], id: str) -> dict[str, Any]:
    """List the finished turns

    They are shown as they stand, after undos and corrections. `after` is a turn's number.
    """
    turns = store().read.turns(store().read.game(id))
    return page(turns[query["after"] :], query, lambda turn: turn.number)


@blp.get("/games/<id>/events", access=ANYONE)
@blp.arguments(AfterQuery, location="query")
@blp.response(200, EventListSchema)
def list_events(query: dict[str, Any], id: str) -> dict[str, Any]:
    """List the log

    Everything that was entered, undone entries too. `after` is a version.
    """
    log = store().read.log(store().read.game(id), query["after"], query["limit"] + 1)
    return page(log, query, lambda logged: logged.version, shown_event)


@blp.get("/games/<id>/scoresheet", access=ANYONE)
@blp.arguments(SheetQuery, location="query")
@blp.response(200, _TEXT, content_type="text/plain")
@blp.alt_response(200, schema=_TEXT, content_type="text/csv", success=True)
def get_scoresheet(query: dict[str, Any], id: str) -> Response:
    """Get the paper sheet, a row per round"""
    record = store().read.game(id)
    turns = store().read.turns(record)
    if query["format"] == "text":
        return Response(scoresheet.as_text(record.game, turns), mimetype="text/plain")
    name = f"farkle-{query.get('date', record.created_at[:10])}"
    return csv_response(scoresheet.as_rows(record.game, turns), name, query)
