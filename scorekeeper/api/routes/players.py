"""Players who come and go, and a table that stops or plays again."""

from typing import Any

from flask import Response

from ...farkle import moves, refusals
from ..http.access import REMATCHER
from ..http.blueprint import Blueprint
from ..http.writes import game_write, submit
from ..schemas import requests as bodies
from ..schemas.game import GameSchema

blp = Blueprint("Table", __name__, description="Join, sit out, stop early and play again.")

Body = dict[str, Any]


@game_write(
    blp,
    "POST /games/<id>/players",
    bodies.NewPlayerSchema,
    {"name": "Cleo"},
    refusals.NameTaken,
    refusals.TooManyPlayers,
    refusals.TargetReached,
    refusals.GameFinished,
)
def join(body: Body, id: str) -> Response:
    """Join late, in the last seat"""
    return submit(id, moves.Join, body)


@game_write(
    blp,
    "PATCH /games/<id>/players/<int:player>",
    bodies.PlayerChangeSchema,
    {"name": "Åse Marie"},
    refusals.NameTaken,
    refusals.TooFewPlayers,
    refusals.TargetReached,
    refusals.GameFinished,
)
def change_player(body: Body, id: str, player: int) -> Response:
    """Rename, sit out or come back"""
    return submit(id, moves.ChangePlayer, body, player=player)


@game_write(blp, "POST /games/<id>/finish", bodies.GuardSchema, {}, refusals.GameFinished)
def finish(body: Body, id: str) -> Response:
    """End the game early"""
    return submit(id, moves.Finish, body)


@game_write(
    blp,
    "POST /games/<id>/rematch",
    bodies.GuardSchema,
    {},
    refusals.GameNotFinished,
    refusals.TooFewPlayers,
    access=REMATCHER.counting("games"),
    status=201,
)
@blp.alt_response(200, schema=GameSchema, description="The rematch that exists.", success=True)
def rematch(body: Body, id: str) -> Response:
    """Play again

    A new game with the same rules and active players, and the second seat first.
    """
    return submit(id, moves.Rematch, body)
