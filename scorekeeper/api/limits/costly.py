"""Costly work runs one job at a time and has a budget, so that it leaves room for play.

Small jobs and large ones have a lock each, so an ordinary game never waits for a very long one.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import g, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from ...store.games.records import NoSuchGame
from ..context import app_singleton, settings, store
from ..problems import unavailable
from .rates import address, seconds_until_reset, too_much

SMALL_GAME = 2000  # entries; an evening's game has some hundreds
LONGEST_WAIT = 30  # seconds, for a large job; a small one waits until it is its turn
BUDGET = RateLimitItemPerMinute(20_000)  # milliseconds of processor time


class _Jobs:
    def __init__(self) -> None:
        self._small, self._large = threading.Lock(), threading.Lock()
        self._spent = FixedWindowRateLimiter(MemoryStorage())

    @contextmanager
    def locked(self, large: bool) -> Iterator[None]:
        lock = self._large if large else self._small
        if not lock.acquire(timeout=LONGEST_WAIT if large else -1):
            raise unavailable("This server is busy with costly work. Try again soon.", 5)
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def charged_to(self, payer: str) -> Iterator[None]:
        """A job of any size is let in while some budget is left, so any export can come in."""
        if settings().rate_limit and not self._spent.test(BUDGET, payer):
            wait = seconds_until_reset(self._spent, BUDGET, payer)
            raise too_much(f"Too much costly work from this address. Wait {wait} seconds.", wait)
        began = time.thread_time()
        try:
            yield
        finally:
            self._spent.hit(BUDGET, payer, cost=math.ceil((time.thread_time() - began) * 1000))


@contextmanager
def costly(large: bool = False) -> Iterator[None]:
    """Wrap work that grows with a game or a body. It is charged whether or not it succeeds.

    A long game makes a job large; say so if something else does. It may be nested, but must not be
    entered while holding a connection to the database.
    """
    if g.get("at_costly_work"):
        yield
        return
    jobs, game_id = app_singleton(_Jobs), (request.view_args or {}).get("id")
    large = large or _is_long(game_id)
    # Tables share an address, so each pays for its own small jobs, and for each kind apart.
    payer = address() if large else f"{address()} {request.endpoint} {game_id}"
    with jobs.locked(large), jobs.charged_to(payer):
        g.at_costly_work = True
        try:
            yield
        finally:
            g.at_costly_work = False


def _is_long(game_id: str | None) -> bool:
    with suppress(NoSuchGame):  # which the view finds out for itself
        return game_id is not None and store().read.version(game_id) > SMALL_GAME
    return False
