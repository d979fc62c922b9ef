"""Playing turns, listing them and correcting them."""

from flask import Response, request

from ...farkle import moves, refusals
from ..auth.access import ANYONE, SCORER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.bodies import Parser
from ..http.paging import page
from ..http.spec import Section
from ..http.writes import Body, submit
from ..limits.costly import costly
from ..schemas.game import GameSchema
from ..schemas.queries import AfterQuery
from ..schemas.requests import (
    CorrectionSchema,
    NewKeepSchema,
    NewMoveSchema,
    NewRollSchema,
    NewTurnSchema,
    TurnRemovalQuery,
    TurnRemovalSchema,
)
from ..schemas.turns import TurnListSchema

blp = Blueprint("turns", __name__, Section.PLAY)

_ANY_MOVE = (refusals.GameFinished, refusals.NotYourTurn)
_BANK = (refusals.KeepRequired, refusals.MustRoll, refusals.BelowMinimum, *_ANY_MOVE)
_KEEP = (refusals.WrongDiceCount, refusals.KeepNotInRoll, refusals.KeepDoesNotScore, *_BANK)
_CORRECTION = (refusals.CorrectionConflict, refusals.NameTaken)
_REMOVAL = TurnRemovalSchema()


@blp.post("/games/<id>/rolls", access=SCORER, refusals=_KEEP)
@blp.arguments(NewRollSchema, example={"dice": [1, 1, 5, 2, 3, 4]})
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
@blp.arguments(NewKeepSchema, example={"dice": [1, 1]})
@blp.response(200, GameSchema)
def keep(body: Body, id: str) -> Response:
    """Keep dice from the roll

    The dice must all score, and `turn.keep_options` lists the keeps that do. With `without_roll`,
    a table that does not type whole rolls enters only the dice that were set aside.
    """
    return submit(id, moves.DeclareKeep if body.pop("without_roll", False) else moves.Keep, body)


@blp.post("/games/<id>/banks", access=SCORER, refusals=[refusals.RollRequired, *_BANK])
@blp.arguments(NewMoveSchema, example={})
@blp.response(200, GameSchema)
def bank(body: Body, id: str) -> Response:
    """Bank the turn

    The turn's points are added to the player's total, and the next player is up. A bank below the
    table's minimum is refused, and the turn goes on.
    """
    return submit(id, moves.Bank, body)


@blp.post(
    "/games/<id>/farkles",
    access=SCORER,
    refusals=[refusals.KeepRequired, refusals.DiceRequired, *_ANY_MOVE],
)
@blp.arguments(NewMoveSchema, example={})
@blp.response(200, GameSchema)
def declare_farkle(body: Body, id: str) -> Response:
    """Declare a farkle without typing its dice

    The turn's points are lost, any penalty is paid, and the next player is up.
    """
    return submit(id, moves.DeclareFarkle, body)


@blp.post(
    "/games/<id>/turns",
    access=SCORER,
    refusals=[
        *(refusals.TurnInProgress, refusals.BelowMinimum, refusals.DiceRequired),
        *(*_ANY_MOVE, *_CORRECTION),
    ],
)
@blp.arguments(NewTurnSchema, example={"points": 350})
@blp.response(200, GameSchema)
def declare_turn(body: Body, id: str) -> Response:
    """Enter a whole turn, as on paper

    With `before`, this is a turn that was forgotten, and it becomes the turn of that number. Each
    later turn keeps its dice and goes to whoever is then up. That is a correction: all that came
    after it is judged again, and one undo takes it back.
    """
    return submit(id, moves.InsertTurn if "before" in body else moves.DeclareTurn, body)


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
    refusals=[refusals.BelowMinimum, *_CORRECTION],
)
@blp.arguments(CorrectionSchema, example={"points": 250})
@blp.response(200, GameSchema)
def correct_turn(body: Body, id: str, number: int) -> Response:
    """Correct a finished turn

    All that came after it is judged again, so the status and the winners may change. A game
    whose rematch exists is never reopened: it stays finished, as if it had been ended early.
    """
    return submit(id, moves.Correct, body, turn=number)


@blp.delete("/games/<id>/turns/<int:number>", access=SCORER, refusals=_CORRECTION)
@blp.arguments(TurnRemovalQuery, location="query")
@blp.response(200, GameSchema)
def remove_turn(query: Body, id: str, number: int) -> Response:
    """Remove a turn that was entered by mistake

    Each later turn keeps its dice and goes to whoever is then up. This is a correction: all that
    came after it is judged again, and one undo takes it back. The options and `expected_version`
    may also be sent as a body.
    """
    body = Parser().parse(_REMOVAL, request)
    return submit(id, moves.RemoveTurn, query | body, turn=number)
