"""A game as it changes, by Server-Sent Events."""

from collections.abc import Iterator
from contextlib import ExitStack

from flask import Response, request

from ...store.games.records import NoSuchGame
from ...store.live.listeners import Listener
from ..auth.access import ANYONE
from ..context import app_singleton, settings, store
from ..http.blueprint import Blueprint
from ..http.replies import game_json
from ..http.spec import Section
from ..limits.slots import Slots
from ..problems import unavailable
from ..schemas.game import GameSchema

HEARTBEAT_SECONDS = 15  # keeps proxies from hanging up, and finds listeners that have left

_POLL = "Poll GET /games/{id} instead."

blp = Blueprint("streams", __name__, Section.LIVE)


@blp.get("/games/<id>/stream", access=ANYONE)
@blp.response(200, GameSchema, content_type="text/event-stream")
def stream_game(id: str) -> Response:
    """Follow a game by Server-Sent Events

    Each `event: game` has the version as its `id` and the game as its `data`: first the present
    state, then each change. `event: deleted` ends the stream. Swagger UI cannot show a reply that
    never ends, so try it with `curl -N`.
    """
    if not request.environ["wsgi.multithread"]:
        raise unavailable(f"A stream would hold this server's only thread. {_POLL}", 3600)
    feed = store().feed
    unbuffered = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    with ExitStack() as held:
        held.enter_context(app_singleton(_slots).take())
        listener = feed.listen(id)
        held.callback(feed.leave, listener)
        response = Response(_events(listener), headers=unbuffered, mimetype="text/event-stream")
        response.call_on_close(held.pop_all().close)
    return response


def _slots() -> Slots:
    return Slots(settings().max_streams, "streams", _POLL, HEARTBEAT_SECONDS)


def _events(listener: Listener) -> Iterator[bytes]:
    try:
        while True:
            if record := listener.wait(HEARTBEAT_SECONDS):
                head = b"event: game\nid: %d\nretry: 2000\ndata: " % record.game.version
                yield head + game_json(record) + b"\n"
            else:
                yield b": still here\n\n"
    except NoSuchGame:
        yield b"event: deleted\ndata: {}\n\n"
