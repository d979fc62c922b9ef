"""The table: piggybacks, players who come and go, adjustments, stopping and playing again."""

from flask import Response

from ...farkle import moves, refusals
from ..auth.access import ANYONE, REMATCHER, SCORER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.replies import answer
from ..http.spec import Section
from ..http.writes import Body, body_of_delete, guards, submit
from ..schemas.game import GameSchema
from ..schemas.queries import CursorQuery
from ..schemas.requests import (
    GuardSchema,
    NewAdjustmentSchema,
    NewMoveSchema,
    NewPlayerSchema,
    PlayerChangeSchema,
    RematchSchema,
)
from ..schemas.turns import AdjustmentListSchema

blp = Blueprint("table", __name__, Section.TABLE)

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


@blp.post(
    "/games/<id>/players",
    access=SCORER,
    refusals=[refusals.NameTaken, refusals.TooManyPlayers, *_TOO_LATE],
)
@blp.arguments(NewPlayerSchema, example={"name": "Cleo"})
@blp.response(200, GameSchema)
def join(body: Body, id: str) -> Response:
    """Join late, in the last seat

    The newcomer starts with 0 points. Nobody can join once the target has been reached.
    """
    return submit(id, moves.Join, body)


@blp.patch(
    "/games/<id>/players/<int:player>",
    access=SCORER,
    refusals=[refusals.NameTaken, refusals.TooFewPlayers, *_TOO_LATE],
)
@blp.arguments(PlayerChangeSchema, example={"name": "Åse Marie"})
@blp.response(200, GameSchema)
def change_player(body: Body, id: str, player: int) -> Response:
    """Rename, sit out or come back

    A player who sits out keeps their total, and forfeits a turn that they had begun.
    """
    return submit(id, moves.ChangePlayer, body, player=player)


@blp.delete(
    "/games/<id>/players/<int:player>",
    access=SCORER,
    refusals=[refusals.HasPlayed, refusals.TooFewPlayers, *_TOO_LATE],
)
@blp.doc(parameters=[_THE_NEWCOMER])
@blp.response(200, GameSchema)
def remove_player(id: str, player: int) -> Response:
    """Remove a player who has not begun a turn

    Their adjustments go too. A player who has had a turn can sit out instead.
    """
    return submit(id, moves.RemovePlayer, body_of_delete(), player=player)


@blp.post(
    "/games/<id>/adjustments",
    access=SCORER,
    refusals=[refusals.WouldEndGame, refusals.GameFinished],
)
@blp.arguments(NewAdjustmentSchema, example={"player": 2, "points": 500, "note": "Head start"})
@blp.response(200, GameSchema)
def adjust(body: Body, id: str) -> Response:
    """Add to a total, or take from it

    For a head start, a fine, or a house rule that is not among the options.
    """
    return submit(id, moves.Adjust, body)


@blp.get("/games/<id>/adjustments", access=ANYONE)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, AdjustmentListSchema)
def list_adjustments(query: Body, id: str) -> Body:
    """List the adjustments that have not been undone

    They come in the order of the sheet, each with the number of the turn before it.
    """
    record = store().read.game(id)
    found = store().read.adjustments(record, query.get("cursor", 0), query["limit"] + 1)
    return page(list(found), query, lambda at: at, found.get)


@blp.post("/games/<id>/finish", access=SCORER, refusals=[refusals.GameFinished])
@blp.arguments(GuardSchema, example={})
@blp.response(200, GameSchema)
def finish(body: Body, id: str) -> Response:
    """End the game early

    A turn in progress is forfeited, and the highest total wins. Undo reopens the game.
    """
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
