"""Receiving a request's body as bytes, within the limits on its size and on memory."""

import io

from flask import request

from ..context import app_singleton, hold_until_the_reply
from ..limits.capacity import Capacity
from ..problems import Problem

BODY_LIMIT = 64 * 1024
SMALL_BODY = 256 * 1024  # holds 500 moves, or the export of an evening's game
BLOCK = 64 * 1024  # the bytes that are read at a time

_RECEIVED = "scorekeeper.body"  # not in `g`, which an embedding app may keep across requests


def receive(most_bytes: int = BODY_LIMIT) -> bytes:
    """The whole raw body, read once. Check the key afterwards: it may be revoked meanwhile."""
    received: bytes | None = request.environ.get(_RECEIVED)
    if received is None:
        with app_singleton(_arriving_bodies).take():
            received = request.environ[_RECEIVED] = _read(most_bytes)
    return received


def _arriving_bodies() -> Capacity:
    return Capacity(256, "unfinished requests", "Try again in a moment.", 5)


def _blocks_of_uploads() -> Capacity:
    return Capacity(1024, "uploads", "Send one at a time.", 5)


def _read(most_bytes: int) -> bytes:
    # Flask's own limit is not used, because it silently cuts a chunked body short.
    chunked, promised = "HTTP_TRANSFER_ENCODING" in request.environ, request.content_length
    wanted = most_bytes + 1 if promised is None else min(promised, most_bytes + 1)
    data = io.BytesIO()
    try:
        while data.tell() < wanted and data.write(request.stream.read(BLOCK)):
            if data.tell() > SMALL_BODY:
                hold_until_the_reply(app_singleton(_blocks_of_uploads).take())
    except TimeoutError:
        raise Problem(408, "request_timeout", "The body stopped arriving. Send it again.") from None
    if data.tell() > most_bytes:
        detail = f"The body may be at most {most_bytes} bytes."
        raise Problem(413, "too_large", detail, limit=most_bytes)
    # When a connection breaks, Granian gives what had arrived as if that were all.
    if data.tell() < (promised or 0) or (chunked and not data.tell()):
        detail = "The body did not arrive whole. Send it again, as {} if it is empty JSON."
        raise Problem(400, "malformed_json", detail)
    return data.getvalue()
