"""A game as it changes, by Server-Sent Events."""

from collections.abc import Iterator
from functools import partial

from flask import Response

from ...store.feed import FeedFull, Listener
from ...store.records import NoSuchGame
from ..http.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.problems import unavailable
from ..http.replies import game_json
from ..http.spec import Section

HEARTBEAT_SECONDS = 15  # keeps proxies from hanging up, and finds listeners that have left

blp = Blueprint("streams", __name__, Section.LIVE)


@blp.get("/games/<id>/stream", access=ANYONE)
@blp.response(200, {"type": "string"}, content_type="text/event-stream")
def stream_game(id: str) -> Response:
    """Follow a game by Server-Sent Events

    Each `event: game` has the version as its `id` and the game as its `data`: first the present
    state, then each change. `event: deleted` ends the stream. Swagger UI cannot show a reply that
    never ends, so try it with `curl -N`.
    """
    feed = store().feed
    try:
        listener = feed.listen(id)
    except FeedFull:
        detail = "This server has all the streams it can hold. Poll GET /games/{id} for now."
        raise unavailable(detail, HEARTBEAT_SECONDS) from None
    unbuffered = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    response = Response(_events(listener), headers=unbuffered, mimetype="text/event-stream")
    response.call_on_close(partial(feed.leave, listener))
    return response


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
