"""Players who come and go, and a table that stops or plays again."""

from typing import Any

from flask import Response

from ...farkle import moves, refusals
from ..http.access import REMATCHER, SCORER
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..http.writes import submit
from ..schemas import requests as bodies
from ..schemas.game import GameSchema

blp = Blueprint("players", __name__, Section.TABLE)

Body = dict[str, Any]


@blp.post(
    "/games/<id>/players",
    access=SCORER,
    refusals=[
        refusals.NameTaken,
        refusals.TooManyPlayers,
        refusals.TargetReached,
        refusals.GameFinished,
    ],
)
@blp.arguments(bodies.NewPlayerSchema, example={"name": "Cleo"})
@blp.response(200, GameSchema)
def join(body: Body, id: str) -> Response:
    """Join late, in the last seat"""
    return submit(id, moves.Join, body)


@blp.patch(
    "/games/<id>/players/<int:player>",
    access=SCORER,
    refusals=[
        refusals.NameTaken,
        refusals.TooFewPlayers,
        refusals.TargetReached,
        refusals.GameFinished,
    ],
)
@blp.arguments(bodies.PlayerChangeSchema, example={"name": "Åse Marie"})
@blp.response(200, GameSchema)
def change_player(body: Body, id: str, player: int) -> Response:
    """Rename, sit out or come back"""
    return submit(id, moves.ChangePlayer, body, player=player)


@blp.post("/games/<id>/finish", access=SCORER, refusals=[refusals.GameFinished])
@blp.arguments(bodies.GuardSchema, example={})
@blp.response(200, GameSchema)
def finish(body: Body, id: str) -> Response:
    """End the game early"""
    return submit(id, moves.Finish, body)


@blp.post(
    "/games/<id>/rematch",
    access=REMATCHER.counting("games"),
    refusals=[refusals.GameNotFinished, refusals.TooFewPlayers],
)
@blp.arguments(bodies.GuardSchema, example={})
@blp.response(201, GameSchema)
@blp.alt_response(200, schema=GameSchema, description="The rematch that exists.", success=True)
def rematch(body: Body, id: str) -> Response:
    """Play again

    A new game with the same rules and active players, and the second seat first.
    """
    return submit(id, moves.Rematch, body)
