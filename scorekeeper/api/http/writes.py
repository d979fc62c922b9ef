"""What every write to a game shares: its guards, and the way to the store."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any

from flask import Response, g, request

from ...farkle.moves import Move
from ...store.games.receipts import IdempotencyKey
from ...store.games.writer import Draft, Guards, LongChange, TimedMove
from ..context import store
from ..limits.costly import costly
from ..problems import invalid
from ..schemas.fields import Fault
from ..schemas.requests import GuardSchema
from .bodies import Parser
from .replies import OF_TEXT, answer, as_sent

LONGEST_KEY = 255
SHORTEST_CREATION_KEY = 16  # a replay reveals the game's id, so this key must be hard to guess

Body = dict[str, Any]

_GUARD = GuardSchema()


def create(draft: Draft) -> Response:
    return answer(store().write.create(draft, idempotency_key(SHORTEST_CREATION_KEY)))


def submit(game_id: str, kind: Callable[..., Move], body: Body, **path: int) -> Response:
    """Makes a move of the body's fields and those from the path."""
    held_to = guards(body)
    return submit_all(game_id, [TimedMove(kind(**body, **path))], held_to)


def submit_all(game_id: str, moves: Sequence[TimedMove], guards: Guards) -> Response:
    try:
        written = store().write.submit(game_id, moves, guards)
    except LongChange:
        with costly():
            written = store().write.submit_long(game_id, moves, guards)
    return answer(written)


def guards(body: Body) -> Guards:
    """Takes `expected_version` out of the body."""
    etags = None
    if "HTTP_IF_MATCH" in request.environ and not request.if_match.star_tag:
        etags = {etag.removesuffix(OF_TEXT) for etag in as_sent(request.if_match)}
    return Guards(idempotency_key(), body.pop("expected_version", None), etags)


def body_of_delete() -> Body:
    """Reads a body if one was sent. The spec declares none, since client generators dislike it."""
    body: Body = Parser().parse(_GUARD, request)
    return body


def idempotency_key(shortest: int = 1) -> IdempotencyKey | None:
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    if not (shortest <= len(key) <= LONGEST_KEY and key.isascii() and key.isprintable()):
        detail = f"This header takes {shortest} to {LONGEST_KEY} printable ASCII characters."
        raise invalid({"Idempotency-Key": Fault(detail, "invalid_header")})
    asked = json.dumps([request.method, request.path, g.get("body")], sort_keys=True)
    return IdempotencyKey(key, hashlib.sha256(asked.encode()).hexdigest()[:32])
