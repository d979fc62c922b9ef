"""Starting a turn from the one before."""

from flask import Response

from ...farkle import moves, refusals
from ..http.access import SCORER
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..http.writes import Body, submit
from ..schemas.game import GameSchema
from ..schemas.requests import NewMoveSchema

blp = Blueprint("piggybacks", __name__, Section.TABLE)


@blp.post(
    "/games/<id>/piggybacks",
    access=SCORER,
    refusals=[refusals.NoOffer, refusals.GameFinished, refusals.NotYourTurn],
)
@blp.arguments(NewMoveSchema, example={})
@blp.response(200, GameSchema)
def piggyback(body: Body, id: str) -> Response:
    """Take over the points and dice that `turn.offer` shows

    Under the rule `piggyback`, which the example of several moves turns on. The earlier player
    keeps their points.
    """
    return submit(id, moves.Piggyback, body)
