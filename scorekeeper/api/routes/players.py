"""Players who come and go."""

from flask import Response

from ...farkle import moves, refusals
from ..http.access import SCORER
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..http.writes import Body, body_of_delete, submit
from ..schemas.game import GameSchema
from ..schemas.requests import NewPlayerSchema, PlayerChangeSchema

blp = Blueprint("players", __name__, Section.TABLE)

_TOO_LATE = (refusals.TargetReached, refusals.GameFinished)
_THE_NEWCOMER = {
    "in": "path",
    "name": "player",
    "required": True,
    "description": "The player's id.",
    "example": 3,
    "schema": {"type": "integer"},
}


@blp.post(
    "/games/<id>/players",
    access=SCORER,
    refusals=[refusals.NameTaken, refusals.TooManyPlayers, *_TOO_LATE],
)
@blp.arguments(NewPlayerSchema, example={"name": "Cleo"})
@blp.response(200, GameSchema)
def join(body: Body, id: str) -> Response:
    """Join late, in the last seat"""
    return submit(id, moves.Join, body)


@blp.patch(
    "/games/<id>/players/<int:player>",
    access=SCORER,
    refusals=[refusals.NameTaken, refusals.TooFewPlayers, *_TOO_LATE],
)
@blp.arguments(PlayerChangeSchema, example={"name": "Åse Marie"})
@blp.response(200, GameSchema)
def change_player(body: Body, id: str, player: int) -> Response:
    """Rename, sit out or come back"""
    return submit(id, moves.ChangePlayer, body, player=player)


@blp.delete(
    "/games/<id>/players/<int:player>",
    access=SCORER,
    refusals=[refusals.HasPlayed, refusals.TooFewPlayers, *_TOO_LATE],
)
@blp.doc(parameters=[_THE_NEWCOMER])
@blp.response(200, GameSchema)
def remove_player(id: str, player: int) -> Response:
    """Remove a player who has not begun a turn"""
    return submit(id, moves.RemovePlayer, body_of_delete(), player=player)
