"""Points that come from no turn."""

from flask import Response

from ...farkle import moves, refusals
from ..http.access import ANYONE, SCORER
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.paging import page
from ..http.spec import Section
from ..http.writes import Body, submit
from ..schemas.game import GameSchema
from ..schemas.queries import CursorQuery
from ..schemas.requests import NewAdjustmentSchema
from ..schemas.sheet import AdjustmentListSchema

blp = Blueprint("adjustments", __name__, Section.TABLE)


@blp.post(
    "/games/<id>/adjustments",
    access=SCORER,
    refusals=[refusals.WouldEndGame, refusals.GameFinished],
)
@blp.arguments(NewAdjustmentSchema, example={"player": 2, "points": 500, "note": "Head start"})
@blp.response(200, GameSchema)
def adjust(body: Body, id: str) -> Response:
    """Add to a total, or take from it

    For a head start, a fine, or a house rule that is not among the options.
    """
    return submit(id, moves.Adjust, body)


@blp.get("/games/<id>/adjustments", access=ANYONE)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, AdjustmentListSchema)
def list_adjustments(query: Body, id: str) -> Body:
    """List the adjustments that have not been undone"""
    record = store().read.game(id)
    found = store().read.adjustments(record, query.get("cursor", 0), query["limit"] + 1)
    return page(list(found), query, lambda at: at, found.get)
