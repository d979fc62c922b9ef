"""A game as it changes, by Server-Sent Events."""

from collections.abc import Iterator
from contextlib import ExitStack

from flask import Response, request

from ...store.games.records import NoSuchGame
from ...store.live.listeners import Listener
from ..context import app_singleton, settings, store
from ..limits.capacity import Capacity
from ..problems import unavailable
from .replies import game_json

HEARTBEAT_SECONDS = 15  # keeps proxies from hanging up, and finds listeners that have left

_POLL = "Poll GET /games/{id} instead."


def stream_of(game_id: str) -> Response:
    if not request.environ["wsgi.multithread"]:
        raise unavailable(f"A stream would hold this server's only thread. {_POLL}", 3600)
    feed = store().feed
    unbuffered = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    with ExitStack() as held:
        held.enter_context(app_singleton(_capacity).take())
        listener = feed.listen(game_id)
        held.callback(feed.leave, listener)
        response = Response(_events(listener), headers=unbuffered, mimetype="text/event-stream")
        response.call_on_close(held.pop_all().close)
    return response


def _capacity() -> Capacity:
    return Capacity(settings().max_streams, "streams", _POLL, HEARTBEAT_SECONDS)


def _events(listener: Listener) -> Iterator[bytes]:
    try:
        while True:
            if record := listener.wait(HEARTBEAT_SECONDS):
                head = b"event: game\nid: %d\nretry: 2000\ndata: " % record.game.version
                yield head + game_json(record) + b"\n"
            else:
                yield b": still here\n\n"
    except NoSuchGame:
        yield b'event: deleted\ndata: {"deleted": true}\n\n'
