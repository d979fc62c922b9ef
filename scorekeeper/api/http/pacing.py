"""While several addresses use the server, each has only a couple of requests at work at once.

A hundred cheap requests at once would slow the other tables as much as one costly request does.
Nothing is refused here: the rest only wait for their own address's turn.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from weakref import WeakValueDictionary

from flask import g

from .context import per_app, settings
from .limits import address

AT_ONCE = 2
LONGEST_WAIT = 2  # seconds; after that, those ahead are more likely stuck than at work
ALONE_AFTER = 30  # seconds with no request from another address


class _Callers:
    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._latest: str | None = None
        self._shared_until = 0.0
        self._lock = threading.Lock()

    def turns_of(self, caller: str) -> threading.Semaphore | None:
        """None for a caller that has the server to itself."""
        with self._lock:
            if self._latest not in (None, caller):
                self._shared_until = time.monotonic() + ALONE_AFTER
            self._latest = caller
            if time.monotonic() > self._shared_until:
                return None
            return self._turns.setdefault(caller, threading.Semaphore(AT_ONCE))


@contextmanager
def paced() -> Iterator[None]:
    with ExitStack() as g.pace:
        if settings().rate_limit and not g.get("costly"):
            turns = per_app(_Callers).turns_of(address())
            if turns and turns.acquire(timeout=LONGEST_WAIT):
                g.pace.callback(turns.release)
        yield


def step_aside() -> None:
    """Let the address's other requests go on, since this one is about to wait for something."""
    if "pace" in g:
        g.pace.close()
