"""Sharing the interpreter between requests. Nothing is refused here.

While several addresses use the server, each has only a couple of requests at work at once, since
a hundred cheap requests would slow the other tables as much as a costly one does.
"""

import sys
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

# A move gives up the interpreter at each call to the database, and beside a busy thread it waits
# this long to get it back, every time. The short one costs some throughput.
USUAL_INTERVAL, SHORT_INTERVAL = sys.getswitchinterval(), 0.0002


class _Callers:
    def __init__(self) -> None:
        self.at_long_work: set[int] = set()  # threads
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
    callers = per_app(_Callers)
    turns = callers.turns_of(address())
    sys.setswitchinterval(SHORT_INTERVAL if turns or callers.at_long_work else USUAL_INTERVAL)
    with ExitStack() as g.pace:
        waits = settings().rate_limit and not is_set_aside()
        if turns and waits and turns.acquire(timeout=LONGEST_WAIT):
            g.pace.callback(turns.release)
        yield


@contextmanager
def set_aside() -> Iterator[None]:
    """For long work, which lets its address's other requests go on, and is often interrupted."""
    if "pace" in g:
        g.pace.close()
    at_long_work = per_app(_Callers).at_long_work
    at_long_work.add(threading.get_ident())
    sys.setswitchinterval(SHORT_INTERVAL)
    try:
        yield
    finally:
        at_long_work.remove(threading.get_ident())


def is_set_aside() -> bool:
    return threading.get_ident() in per_app(_Callers).at_long_work
