"""Starting a game and playing its turns."""

from typing import Any

from flask import Response, request

from ...farkle import moves, refusals
from ...farkle.history import Log
from ...farkle.state import seat
from ...store.writer import Draft
from ..http.access import ANYONE, GAME_MAKER, callers_club
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.replies import answer, cache_headers, game_response
from ..http.writes import (
    SHORTEST_CREATION_KEY,
    game_write,
    key_header,
    submit,
    ticket,
)
from ..schemas import requests as bodies
from ..schemas.game import GameSchema

blp = Blueprint("Play", __name__, description="Start a game, and enter what the dice show.")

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


@blp.operation(
    "POST /games",
    GAME_MAKER.counting("games"),
    GameSchema,
    status=201,
    body=bodies.NewGameSchema,
    example={"players": ["Åse", "Bo"]},
    headers=[key_header(SHORTEST_CREATION_KEY)],
)
def create_game(body: Body) -> Response:
    """Start a game

    With a key the game belongs to that key's club. Without one it is open: whoever has its id
    may score it.
    """
    draft = Draft(Log(body["rules"], seat(body["players"])), body.get("name"), callers_club())
    return answer(store().write.create(draft, ticket(SHORTEST_CREATION_KEY)))


@blp.operation("GET /games/<id>", ANYONE, GameSchema, headers=[_IF_NONE_MATCH])
@blp.alt_response(304, description="The game has not changed.", success=True)
def get_game(id: str) -> Response:
    """Read a game"""
    record = store().read.game(id)
    if request.if_none_match.contains_weak(str(record.game.version)):
        return Response(status=304, headers=cache_headers(record.game.version))
    return game_response(record)


@game_write(
    blp,
    "POST /games/<id>/rolls",
    bodies.NewRollSchema,
    {"dice": [1, 1, 5, 2, 3, 4]},
    *_KEEP,
    *_BANK,
    *_ANY_MOVE,
)
def roll(body: Body, id: str) -> Response:
    """Enter a roll

    Alone, the roll waits for its keep and the reply lists `turn.keep_options`. A farkle ends the
    turn by itself.
    """
    return submit(id, moves.Roll, body)


@game_write(
    blp,
    "POST /games/<id>/keeps",
    bodies.NewKeepSchema,
    {"dice": [1, 1]},
    *_KEEP,
    refusals.RollRequired,
    refusals.DiceRequired,
    *_BANK,
    *_ANY_MOVE,
)
def keep(body: Body, id: str) -> Response:
    """Keep dice from the roll"""
    return submit(id, moves.DeclareKeep if body.pop("without_roll", False) else moves.Keep, body)


@game_write(
    blp,
    "POST /games/<id>/banks",
    bodies.NewMoveSchema,
    {},
    refusals.KeepRequired,
    refusals.RollRequired,
    *_BANK,
    *_ANY_MOVE,
)
def bank(body: Body, id: str) -> Response:
    """Bank the turn"""
    return submit(id, moves.Bank, body)


@game_write(
    blp,
    "POST /games/<id>/farkles",
    bodies.NewMoveSchema,
    {},
    refusals.KeepRequired,
    refusals.DiceRequired,
    *_ANY_MOVE,
)
def declare_farkle(body: Body, id: str) -> Response:
    """Declare a farkle without typing its dice"""
    return submit(id, moves.DeclareFarkle, body)


@game_write(
    blp,
    "POST /games/<id>/turns",
    bodies.NewTurnSchema,
    {"points": 350},
    refusals.TurnInProgress,
    refusals.BelowMinimum,
    refusals.DiceRequired,
    *_ANY_MOVE,
)
def declare_turn(body: Body, id: str) -> Response:
    """Enter a whole turn, as on paper"""
    return submit(id, moves.DeclareTurn, body)


@game_write(
    blp,
    "PUT /games/<id>/turns/<int:number>",
    bodies.CorrectionSchema,
    {"points": 250},
    refusals.CorrectionConflict,
    refusals.BelowMinimum,
    refusals.RematchStarted,
)
def correct_turn(body: Body, id: str, number: int) -> Response:
    """Correct a finished turn

    All that came after it is judged again, so the status and the winners may change.
    """
    return submit(id, moves.Correct, body, turn=number)


@game_write(
    blp,
    "POST /games/<id>/undo",
    bodies.UndoSchema,
    {},
    refusals.NothingToUndo,
    refusals.RematchStarted,
    *_ANY_MOVE,
)
def undo(body: Body, id: str) -> Response:
    """Take back what `undoable` shows"""
    return submit(id, moves.Undo, body)
