"""Starting, reading, following, changing and deleting a game."""

from flask import Response

from ...farkle import moves, refusals
from ...farkle.history import Log
from ...farkle.state import seat
from ...store.clock import clamped
from ...store.games.writer import Draft
from ..auth.access import ANYONE, DELETER, GAME_MAKER, SCORER, callers_club
from ..context import store
from ..http.blueprint import Blueprint
from ..http.operations import header
from ..http.replies import cache_headers, caller_holds, show
from ..http.spec import Section
from ..http.streams import stream_of
from ..http.writes import Body, body_of_delete, create, guards, submit
from ..schemas.game import GameSchema
from ..schemas.requests import GameChangeSchema, NewGameSchema

blp = Blueprint("games", __name__, Section.PLAY)


@blp.post("/games", access=GAME_MAKER.counting("games"))
@blp.arguments(NewGameSchema, example={"players": ["Åse", "Bo"]})
@blp.response(201, GameSchema)
def create_game(body: Body) -> Response:
    """Start a game

    With a key the game belongs to that key's club. Without one it is open: whoever has its id
    may score it.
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
    """Read a game"""
    record = store().read.game(id)
    if caller_holds(record):
        return Response(status=304, headers=cache_headers(record))
    return show(record)


@blp.get("/games/<id>/stream", access=ANYONE, errors=[429], section=Section.LIVE)
@blp.response(200, GameSchema, content_type="text/event-stream")
def stream_game(id: str) -> Response:
    """Follow a game by Server-Sent Events

    Each `event: game` has the version as its `id` and the game as its `data`: first the present
    state, then each change. `event: deleted` ends the stream. Swagger UI cannot show a reply that
    never ends, so try it with `curl -N`.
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
    """Delete a game for good"""
    store().write.delete(id, guards(body_of_delete()))
    return Response(status=204)
