"""Playing turns, listing them and correcting them."""

from flask import Response, g

from ...farkle import moves, refusals
from ...store.games.writer import TimedMove
from ..auth.access import ANYONE, SCORER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.line import line_of, move_of
from ..http.paging import page
from ..http.replies import show
from ..http.spec import Section
from ..http.writes import Body, guards, submit, submit_all
from ..limits.costly import costly
from ..schemas.game import GameSchema
from ..schemas.queries import AfterQuery
from ..schemas.requests import (
    CorrectionSchema,
    NewKeepSchema,
    NewMoveSchema,
    NewRollSchema,
    NewTurnSchema,
)
from ..schemas.sheet import TurnListSchema

blp = Blueprint("turns", __name__, Section.PLAY)

_ANY_MOVE = (refusals.GameFinished, refusals.NotYourTurn)
_BANK = (refusals.KeepRequired, refusals.MustRoll, refusals.BelowMinimum, *_ANY_MOVE)
_KEEP = (refusals.WrongDiceCount, refusals.KeepNotInRoll, refusals.KeepDoesNotScore, *_BANK)


@blp.post("/games/<id>/rolls", access=SCORER, refusals=_KEEP)
@blp.arguments(NewRollSchema, example={"dice": "115234"})
@blp.response(200, GameSchema)
def roll(body: Body, id: str) -> Response:
    """Enter a roll

    Alone, the roll waits for its keep and the reply lists `turn.keep_options`. A farkle ends the
    turn by itself.
    """
    return submit(id, moves.Roll, body)


@blp.post(
    "/games/<id>/keeps",
    access=SCORER,
    refusals=[refusals.RollRequired, refusals.DiceRequired, *_KEEP],
)
@blp.arguments(NewKeepSchema, example={"dice": "11"})
@blp.response(200, GameSchema)
def keep(body: Body, id: str) -> Response:
    """Keep dice from the roll"""
    return submit(id, moves.DeclareKeep if body.pop("without_roll", False) else moves.Keep, body)


@blp.post("/games/<id>/banks", access=SCORER, refusals=[refusals.RollRequired, *_BANK])
@blp.arguments(NewMoveSchema, example={})
@blp.response(200, GameSchema)
def bank(body: Body, id: str) -> Response:
    """Bank the turn"""
    return submit(id, moves.Bank, body)


@blp.post(
    "/games/<id>/farkles",
    access=SCORER,
    refusals=[refusals.KeepRequired, refusals.DiceRequired, *_ANY_MOVE],
)
@blp.arguments(NewMoveSchema, example={})
@blp.response(200, GameSchema)
def declare_farkle(body: Body, id: str) -> Response:
    """Declare a farkle without typing its dice"""
    return submit(id, moves.DeclareFarkle, body)


@blp.post(
    "/games/<id>/turns",
    access=SCORER,
    refusals=[refusals.TurnInProgress, refusals.BelowMinimum, refusals.DiceRequired, *_ANY_MOVE],
)
@blp.arguments(NewTurnSchema, example={"points": 350})
@blp.response(200, GameSchema)
def declare_turn(body: Body, id: str) -> Response:
    """Enter a whole turn, as on paper"""
    return submit(id, moves.DeclareTurn, body)


@blp.post(
    "/games/<id>/play",
    access=SCORER,
    refusals=[
        *(refusals.RollRequired, refusals.DiceRequired, refusals.TurnInProgress, refusals.NoOffer),
        *(refusals.NothingToUndo, refusals.NothingToRedo, refusals.RematchStarted),
        *(refusal for refusal in _KEEP if refusal is not refusals.NotYourTurn),
    ],
)
@blp.raw_body("application/json", example="115234 keep 11 bank")
@blp.response(200, {"type": "string"}, content_type="text/plain")
@blp.alt_response(200, schema=GameSchema, success=True)
def play(body: bytes, id: str) -> Response:
    """Play by typing a line

    `115234` is a roll, or the keep of a roll that waits. `115234 keep 11` is both, and `keep 15`
    sets dice aside. `bank` may follow any of those, or stand alone. `350` is a whole turn.
    There are also `farkle`, `undo`, `redo` and `piggyback`, and an empty line shows the game.

    The body is that line, in quotes or not, under any content type. The reply is text unless JSON
    is asked for.
    """
    g.body = line = line_of(body)
    if not line:
        return show(store().read.game(id))
    return submit_all(id, [TimedMove(move_of(line))], guards({}))


@blp.get("/games/<id>/turns", access=ANYONE, errors=[429], section=Section.HISTORY)
@blp.arguments(AfterQuery, location="query")
@blp.response(200, TurnListSchema)
def list_turns(query: Body, id: str) -> Body:
    """List the finished turns

    They are shown as they are after undos and corrections. `after` is a turn's number.
    """
    found = store().read.turns(id, query["after"], query["limit"] + 1)
    if any(turn.earlier_rolls for turn in found):
        with costly():  # a turn can have thousands of rolls
            found = store().read.with_all_rolls(store().read.game(id), found)
    return page(found, query, lambda turn: turn.number)


@blp.put(
    "/games/<id>/turns/<int:number>",
    access=SCORER,
    refusals=[
        refusals.CorrectionConflict,
        refusals.BelowMinimum,
        refusals.RematchStarted,
        refusals.NameTaken,
    ],
)
@blp.arguments(CorrectionSchema, example={"points": 250})
@blp.response(200, GameSchema)
def correct_turn(body: Body, id: str, number: int) -> Response:
    """Correct a finished turn

    All that came after it is judged again, so the status and the winners may change.
    """
    return submit(id, moves.Correct, body, turn=number)
