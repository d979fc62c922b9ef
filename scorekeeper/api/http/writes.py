"""What every write to a game shares: its guards, and the way to the store."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from flask import Response, g, request

from ...farkle.moves import Move
from ...store.receipts import IdempotencyKey
from ...store.writer import Guards
from ..schemas.fields import Fault
from .context import store
from .problems import invalid
from .replies import answer

LONGEST_KEY = 255
SHORTEST_CREATION_KEY = 16  # a replay reveals the game's id, so this key must be hard to guess


def idempotency_key(shortest: int = 1) -> IdempotencyKey | None:
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    if not (shortest <= len(key) <= LONGEST_KEY and key.isascii() and key.isprintable()):
        detail = f"This header takes {shortest} to {LONGEST_KEY} printable ASCII characters."
        raise invalid({"Idempotency-Key": Fault(detail, "invalid_header")})
    asked = json.dumps([request.method, request.path, g.body], sort_keys=True)
    return IdempotencyKey(key, hashlib.sha256(asked.encode()).hexdigest()[:32])


def submit(game_id: str, kind: Callable[..., Move], body: dict[str, Any], **path: int) -> Response:
    guards = Guards(idempotency_key(), body.pop("expected_version", None))
    return answer(store().write.submit(game_id, kind(**body, **path), guards))
