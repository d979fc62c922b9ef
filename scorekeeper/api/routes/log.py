"""A game's log: going back and forth in it, adding several moves, and reading it."""

from flask import Response

from ...farkle import moves, refusals
from ..auth.access import ANYONE, SCORER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section
from ..http.writes import Body, guards, submit, submit_all
from ..schemas.events import EventListSchema, MovesSchema
from ..schemas.game import GameSchema
from ..schemas.queries import AfterQuery
from ..schemas.requests import GuardSchema, UndoSchema

blp = Blueprint("log", __name__, Section.PLAY)

_EXAMPLE = [
    {"type": "change_game", "rules": {"piggyback": True}},
    {"type": "roll", "dice": [1, 1, 5, 2, 3, 4], "keep": [1, 1], "bank": True},
]


@blp.post(
    "/games/<id>/undo",
    access=SCORER,
    refusals=[
        refusals.NothingToUndo,
        refusals.RematchStarted,
        refusals.GameFinished,
        refusals.NotYourTurn,
    ],
)
@blp.arguments(UndoSchema, example={})
@blp.response(200, GameSchema)
def undo(body: Body, id: str) -> Response:
    """Take back what `undoable` shows

    Repeat it to go further back, even after the game has ended.
    """
    return submit(id, moves.Undo, body)


@blp.post("/games/<id>/redo", access=SCORER, refusals=[refusals.NothingToRedo])
@blp.arguments(GuardSchema, example={})
@blp.response(200, GameSchema)
def redo(body: Body, id: str) -> Response:
    """Put back what `redoable` shows

    It works until anything other than an undo or a redo is entered.
    """
    return submit(id, moves.Redo, body)


@blp.post("/games/<id>/moves", access=SCORER, refusals=refusals.OF_MOVES, section=Section.TABLE)
@blp.arguments(MovesSchema, example={"moves": _EXAMPLE})
@blp.response(200, GameSchema)
def enter_moves(body: Body, id: str) -> Response:
    """Enter several moves at once

    For a phone that has played on without the server. Each move is written as in an export, and
    becomes an entry of its own. All are stored, or none: a refusal gives the move's `index`.
    """
    try:
        return submit_all(id, body["moves"], guards(body))
    except refusals.Refusal as refusal:
        if refusal.index is not None:
            refusal.facts["index"] = refusal.index
        raise


@blp.get("/games/<id>/events", access=ANYONE, section=Section.HISTORY)
@blp.arguments(AfterQuery, location="query")
@blp.response(200, EventListSchema)
def list_events(query: Body, id: str) -> Body:
    """List the log

    Everything that was entered, undone entries too. `after` is a version.
    """
    found = store().read.log(store().read.game(id), query["after"], query["limit"] + 1)
    return page(found, query, lambda timed: timed.version)
