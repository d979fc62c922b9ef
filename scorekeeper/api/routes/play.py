"""Starting a game and playing its turns."""

from typing import Any

from flask import Response, request

from ...farkle import moves, refusals
from ...farkle.history import Log
from ...farkle.state import seat
from ...store.writer import Draft
from ..http.access import ANYONE, GAME_MAKER, SCORER, callers_club
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.replies import answer, cache_headers, game_response
from ..http.spec import Section
from ..http.writes import (
    SHORTEST_CREATION_KEY,
    idempotency_key,
    submit,
)
from ..schemas import requests as bodies
from ..schemas.game import GameSchema

blp = Blueprint("play", __name__, Section.PLAY)

Body = dict[str, Any]

_ANY_MOVE = (refusals.GameFinished, refusals.NotYourTurn)
_KEEP = (
    refusals.WrongDiceCount,
    refusals.KeepNotInRoll,
    refusals.KeepDoesNotScore,
    refusals.KeepRequired,
)
_BANK = (refusals.MustRoll, refusals.BelowMinimum)
_IF_NONE_MATCH = {
    "in": "header",
    "name": "If-None-Match",
    "description": "The ETag of the version that you hold.",
    "schema": {"type": "string"},
}


@blp.post("/games", access=GAME_MAKER.counting("games"))
@blp.arguments(bodies.NewGameSchema, example={"players": ["Åse", "Bo"]})
@blp.response(201, GameSchema)
def create_game(body: Body) -> Response:
    """Start a game

    With a key the game belongs to that key's club. Without one it is open: whoever has its id
    may score it.
    """
    draft = Draft(Log(body["rules"], seat(body["players"])), body.get("name"), callers_club())
    return answer(store().write.create(draft, idempotency_key(SHORTEST_CREATION_KEY)))


@blp.get("/games/<id>", access=ANYONE)
@blp.doc(parameters=[_IF_NONE_MATCH])
@blp.response(200, GameSchema)
@blp.alt_response(304, description="The game has not changed.", success=True)
def get_game(id: str) -> Response:
    """Read a game"""
    record = store().read.game(id)
    if request.if_none_match.contains_weak(str(record.game.version)):
        return Response(status=304, headers=cache_headers(record.game.version))
    return game_response(record)


@blp.post("/games/<id>/rolls", access=SCORER, refusals=[*_KEEP, *_BANK, *_ANY_MOVE])
@blp.arguments(bodies.NewRollSchema, example={"dice": [1, 1, 5, 2, 3, 4]})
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
    refusals=[*_KEEP, refusals.RollRequired, refusals.DiceRequired, *_BANK, *_ANY_MOVE],
)
@blp.arguments(bodies.NewKeepSchema, example={"dice": [1, 1]})
@blp.response(200, GameSchema)
def keep(body: Body, id: str) -> Response:
    """Keep dice from the roll"""
    return submit(id, moves.DeclareKeep if body.pop("without_roll", False) else moves.Keep, body)


@blp.post(
    "/games/<id>/banks",
    access=SCORER,
    refusals=[refusals.KeepRequired, refusals.RollRequired, *_BANK, *_ANY_MOVE],
)
@blp.arguments(bodies.NewMoveSchema, example={})
@blp.response(200, GameSchema)
def bank(body: Body, id: str) -> Response:
    """Bank the turn"""
    return submit(id, moves.Bank, body)


@blp.post(
    "/games/<id>/farkles",
    access=SCORER,
    refusals=[refusals.KeepRequired, refusals.DiceRequired, *_ANY_MOVE],
)
@blp.arguments(bodies.NewMoveSchema, example={})
@blp.response(200, GameSchema)
def declare_farkle(body: Body, id: str) -> Response:
    """Declare a farkle without typing its dice"""
    return submit(id, moves.DeclareFarkle, body)


@blp.post(
    "/games/<id>/turns",
    access=SCORER,
    refusals=[refusals.TurnInProgress, refusals.BelowMinimum, refusals.DiceRequired, *_ANY_MOVE],
)
@blp.arguments(bodies.NewTurnSchema, example={"points": 350})
@blp.response(200, GameSchema)
def declare_turn(body: Body, id: str) -> Response:
    """Enter a whole turn, as on paper"""
    return submit(id, moves.DeclareTurn, body)


@blp.put(
    "/games/<id>/turns/<int:number>",
    access=SCORER,
    refusals=[refusals.CorrectionConflict, refusals.BelowMinimum, refusals.RematchStarted],
)
@blp.arguments(bodies.CorrectionSchema, example={"points": 250})
@blp.response(200, GameSchema)
def correct_turn(body: Body, id: str, number: int) -> Response:
    """Correct a finished turn

    All that came after it is judged again, so the status and the winners may change.
    """
    return submit(id, moves.Correct, body, turn=number)


@blp.post(
    "/games/<id>/undo",
    access=SCORER,
    refusals=[refusals.NothingToUndo, refusals.RematchStarted, *_ANY_MOVE],
)
@blp.arguments(bodies.UndoSchema, example={})
@blp.response(200, GameSchema)
def undo(body: Body, id: str) -> Response:
    """Take back what `undoable` shows"""
    return submit(id, moves.Undo, body)
