"""Players who come and go, and a table that stops or plays again."""

from typing import Any

from flask import Response

from ..farkle import moves
from ..farkle import refusals as no
from .access import REMATCHER
from .blueprint import Blueprint
from .schemas import requests as bodies
from .schemas.game import GameSchema
from .writes import game_write, submit

blp = Blueprint("Table", __name__, description="Join, sit out, stop early and play again.")

Body = dict[str, Any]


@game_write(
    blp,
    "POST /games/<id>/players",
    bodies.NewPlayerSchema,
    {"name": "Cleo"},
    no.NameTaken,
    no.TooManyPlayers,
    no.TargetReached,
    no.GameFinished,
)
def join(body: Body, id: str) -> Response:
    """Join late, in the last seat"""
    return submit(id, moves.Join, body)


@game_write(
    blp,
    "PATCH /games/<id>/players/<int:player>",
    bodies.PlayerChangeSchema,
    {"name": "Åse Marie"},
    no.NameTaken,
    no.TooFewPlayers,
    no.TargetReached,
    no.GameFinished,
)
def change_player(body: Body, id: str, player: int) -> Response:
    """Rename, sit out or come back"""
    return submit(id, moves.ChangePlayer, body, player=player)


@game_write(blp, "POST /games/<id>/finish", bodies.GuardSchema, {}, no.GameFinished)
def finish(body: Body, id: str) -> Response:
    """End the game early"""
    return submit(id, moves.Finish, body)


@game_write(
    blp,
    "POST /games/<id>/rematch",
    bodies.GuardSchema,
    {},
    no.GameNotFinished,
    no.TooFewPlayers,
    access=REMATCHER.counting("games"),
    status=201,
)
@blp.alt_response(200, schema=GameSchema, description="The rematch that exists.", success=True)
def rematch(body: Body, id: str) -> Response:
    """Play again

    A new game with the same rules and active players, and the second seat first.
    """
    return submit(id, moves.Rematch, body)
