"""A table that stops, or plays again."""

from flask import Response

from ...farkle import moves, refusals
from ..http.access import REMATCHER, SCORER
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.replies import answer
from ..http.spec import Section
from ..http.writes import Body, guards, submit
from ..schemas.game import GameSchema
from ..schemas.requests import GuardSchema, RematchSchema

blp = Blueprint("endings", __name__, Section.TABLE)


@blp.post("/games/<id>/finish", access=SCORER, refusals=[refusals.GameFinished])
@blp.arguments(GuardSchema, example={})
@blp.response(200, GameSchema)
def finish(body: Body, id: str) -> Response:
    """End the game early"""
    return submit(id, moves.Finish, body)


@blp.post(
    "/games/<id>/rematch",
    access=REMATCHER.counting("games"),
    refusals=[
        *(refusals.GameNotFinished, refusals.RematchStarted, refusals.SittingOut),
        *(refusals.TooFewPlayers, refusals.TooManyPlayers),
    ],
)
@blp.arguments(RematchSchema, example={"first": 2})
@blp.response(201, GameSchema)
@blp.alt_response(200, schema=GameSchema, description="The rematch that exists.", success=True)
def rematch(body: Body, id: str) -> Response:
    """Play again

    A new game with the active players, under the rules that this one ended with.
    """
    held_to = guards(body)
    return answer(store().write.rematch(id, held_to, **body), new_to_caller=True)
