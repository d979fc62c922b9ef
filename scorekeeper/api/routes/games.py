"""Starting, reading, following, changing and deleting a game."""

from flask import Response

from ...farkle import moves, refusals
from ...farkle.history import Log
from ...farkle.state import seat
from ...store.clock import clamped
from ...store.games.writer import Draft
from ..auth.access import (
    ANYONE,
    DELETER,
    EMPTY_VERSION,
    GAME_MAKER,
    SCORER,
    caller_manages,
    callers_club,
)
from ..context import store
from ..http.blueprint import Blueprint
from ..http.operations import header
from ..http.replies import cache_headers, caller_holds, show
from ..http.spec import Section
from ..http.streams import stream_of
from ..http.writes import Body, body_of_delete, create, guards, submit
from ..schemas.game import GameDeletedSchema, GameSchema
from ..schemas.requests import GameChangeSchema, NewGameSchema

blp = Blueprint("games", __name__, Section.PLAY)

_STREAM_EVENT = {
    "title": "StreamEvent",
    "oneOf": [GameSchema, GameDeletedSchema],
    "x-swift-identifiable": False,  # or the Swift generator asks for an `id` that only a game has
}


@blp.post("/games", access=GAME_MAKER.counting("games"))
@blp.arguments(NewGameSchema, example={"players": ["Åse", "Bo"]})
@blp.response(201, GameSchema)
def create_game(body: Body) -> Response:
    """Start a game

    With a key the game belongs to that key's club. Without one it is open: whoever has its id
    may score it. A server with a sign-up key makes no open games.
    """
    log = Log.begin(
        body["rules"], seat(body["players"]), body.get("name"), body.get("counted", True)
    )
    return create(Draft(log, callers_club(), [clamped("", body.get("at"))]))


@blp.get("/games/<id>", access=ANYONE)
@blp.doc(parameters=[header("If-None-Match", "The ETag of the game that you hold.")])
@blp.response(200, GameSchema)
@blp.alt_response(304, description="The game has not changed.", success=True)
def get_game(id: str) -> Response:
    """Read a game

    The reply is the game as it is now. To poll, send its ETag in `If-None-Match`.
    """
    record = store().read.game(id)
    if caller_holds(record):
        return Response(status=304, headers=cache_headers(record))
    return show(record)


@blp.get("/games/<id>/stream", access=ANYONE, errors=[429], section=Section.LIVE)
@blp.response(200, _STREAM_EVENT, content_type="text/event-stream")
def stream_game(id: str) -> Response:
    """Follow a game by Server-Sent Events

    Each `event: game` has the version as its `id` and the game as its `data`: first the present
    state, then each change. `event: deleted` has a `GameDeleted` as its data, and ends the stream.
    Swagger UI cannot show a reply that never ends, so try it with `curl -N`.
    """
    return stream_of(id)


@blp.patch(
    "/games/<id>",
    access=SCORER,
    refusals=[
        *(refusals.TurnInProgress, refusals.TargetReached, refusals.GameFinished),
        *(refusals.WouldEndGame, refusals.TooManyPlayers, refusals.WrongSeats),
    ],
)
@blp.arguments(GameChangeSchema, example={"name": "Cabin", "rules": {"target": 5000}})
@blp.response(200, GameSchema)
def change_game(body: Body, id: str) -> Response:
    """Change the name, the rules or the seats

    Rules and seats change between turns. Earlier turns stay as they were scored.
    """
    return submit(id, moves.ChangeGame, body)


@blp.delete("/games/<id>", access=DELETER, section=Section.GAMES)
@blp.response(204)
def delete_game(id: str) -> Response:
    """Delete a game for good

    In a club this takes the owner's key, except that whoever scores a game may delete it before
    anything is entered in it. A link to a deleted game leads on to its rematch.
    """
    held_to = guards(body_of_delete())
    if not caller_manages():  # a move may have come in since access was checked
        held_to = held_to._replace(expected_version=EMPTY_VERSION)
    store().write.delete(id, held_to)
    return Response(status=204)
