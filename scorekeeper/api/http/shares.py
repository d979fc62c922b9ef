"""Costly work takes turns, so that it leaves room for the tables that are only playing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from .problems import unavailable

LONGEST_WAIT = 30  # seconds

_turn = threading.RLock()


@contextmanager
def costly() -> Iterator[None]:
    """Wrap work that grows with a game or a body. It may be nested, but not inside a write."""
    if not _turn.acquire(timeout=LONGEST_WAIT):
        raise unavailable("The server is busy with long games. Try again in a moment.", 5)
    try:
        yield
    finally:
        _turn.release()
