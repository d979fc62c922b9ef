"""Sharing the interpreter between requests. Nothing is refused here.

A hundred cheap requests at once would slow the other tables as much as a costly one does. So on a
server that others use too, an address that has several under way sends the rest through a gate.
"""

import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from weakref import WeakValueDictionary

from flask import g

from ..context import app_singleton
from .rates import address

AT_ONCE = 2  # for each address without waiting, and for all of them through the gate
STUCK_AFTER = 0.25  # seconds in which none has passed the gate; one is then let past it
ALONE_AFTER = 30  # seconds with no request from another address

# A move gives up the interpreter at each call to the database, and beside long work it waits
# this long to get it back, every time. But each waiting thread wakes this often too.
USUAL_INTERVAL, SHORT_INTERVAL = sys.getswitchinterval(), 0.0002
MOST_ADDRESSES_FOR_SHORT = 16


class _Pacer:
    def __init__(self) -> None:
        self.at_long_work: set[int] = set()  # threads
        self._under_way: Counter[str] = Counter()
        self._latest: str | None = None
        self._shared_until = 0.0
        self._queues: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._gate = threading.Semaphore(AT_ONCE)
        self._passed_at = 0.0
        self._lock = threading.Lock()

    @contextmanager
    def under_way(self, caller: str) -> Iterator[bool]:
        """Gives whether the request must go through the gate."""
        with self._lock:
            if self._latest not in (None, caller):
                self._shared_until = time.monotonic() + ALONE_AFTER
            self._latest = caller
            self._under_way[caller] += 1
            short = self.at_long_work and len(self._under_way) <= MOST_ADDRESSES_FOR_SHORT
            sys.setswitchinterval(SHORT_INTERVAL if short else USUAL_INTERVAL)
            shared = bool(self.at_long_work) or time.monotonic() < self._shared_until
            is_one_of_many = shared and self._under_way[caller] > AT_ONCE
        try:
            yield is_one_of_many
        finally:
            with self._lock:
                self._under_way[caller] -= 1
                if not self._under_way[caller]:
                    del self._under_way[caller]

    def pass_gate(self, caller: str, held: ExitStack) -> None:
        with self._lock:
            # It queues behind its own first, so that addresses take turns at the gate.
            own = self._queues.setdefault(caller, threading.Semaphore(AT_ONCE))
        for place in own, self._gate:
            if not self._wait_for(place):
                return
            held.callback(place.release)
        self._passed_at = time.monotonic()

    def _wait_for(self, place: threading.Semaphore) -> bool:
        while not place.acquire(timeout=STUCK_AFTER):
            with self._lock:
                if time.monotonic() > self._passed_at + STUCK_AFTER:
                    self._passed_at = time.monotonic()
                    return False
        return True


@contextmanager
def paced() -> Iterator[None]:
    pacer, caller = app_singleton(_Pacer), address()
    with pacer.under_way(caller) as is_one_of_many, ExitStack() as g.gate:
        if is_one_of_many and not is_set_aside():
            pacer.pass_gate(caller, g.gate)
        yield


@contextmanager
def set_aside() -> Iterator[None]:
    """For long work, which gives up its place at the gate, and is often interrupted."""
    if "gate" in g:
        g.gate.close()
    at_long_work = app_singleton(_Pacer).at_long_work
    at_long_work.add(threading.get_ident())
    sys.setswitchinterval(SHORT_INTERVAL)
    try:
        yield
    finally:
        at_long_work.remove(threading.get_ident())


def is_set_aside() -> bool:
    return threading.get_ident() in app_singleton(_Pacer).at_long_work
