"""Costly work runs one job at a time and has a budget, so that it leaves room for play.

Small jobs, large jobs and clubs' archives have a lock each, so that a short job never waits for a
very long one.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import g, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute

from ...store.games.records import NoSuchGame
from ..context import app_singleton, settings, store
from ..problems import unavailable
from .counts import Counts
from .rates import address, too_much

SMALL_GAME = 2000  # entries; an evening's game has some hundreds
LONGEST_WAIT = 30  # seconds, for a large job; a small one waits until it is its turn
BUDGET = RateLimitItemPerMinute(20_000)  # milliseconds of processor time
ARCHIVE_BUDGET = RateLimitItemPerHour(60 * BUDGET.amount)  # one archive can take over a minute


class _Jobs:
    def __init__(self) -> None:
        self._locks = {size: threading.Lock() for size in ("small", "large", "archive")}
        self._spent = Counts()

    @contextmanager
    def locked(self, size: str) -> Iterator[None]:
        lock = self._locks[size]
        if not lock.acquire(timeout=-1 if size == "small" else LONGEST_WAIT):
            raise unavailable("This server is busy with costly work. Try again soon.", 5)
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def charged_to(self, payer: str, budget: RateLimitItem) -> Iterator[None]:
        """A job of any size is let in while some budget is left, so any export can come in."""
        if settings().rate_limit and (wait := self._spent.seconds_to_wait(budget, payer)):
            raise too_much(f"Too much costly work from this address. Wait {wait} seconds.", wait)
        began = time.thread_time()
        try:
            yield
        finally:
            self._spent.add(budget, payer, math.ceil((time.thread_time() - began) * 1000))


@contextmanager
def costly(large: bool = False, archive: bool = False) -> Iterator[None]:
    """Wrap work that grows with a game or a body. It is charged whether or not it succeeds.

    A long game makes a job large; say so if something else does. It may be nested, but must not be
    entered while holding a connection to the database.
    """
    if g.get("at_costly_work"):
        yield
        return
    jobs, game_id = app_singleton(_Jobs), (request.view_args or {}).get("id")
    size = "archive" if archive else "large" if large or _is_long(game_id) else "small"
    # Tables share an address, so each pays for its own small jobs, and for each kind apart.
    payer = f"{address()} {request.endpoint} {game_id}" if size == "small" else address()
    with jobs.locked(size), jobs.charged_to(payer, ARCHIVE_BUDGET if archive else BUDGET):
        g.at_costly_work = True
        try:
            yield
        finally:
            g.at_costly_work = False


def _is_long(game_id: str | None) -> bool:
    with suppress(NoSuchGame):  # which the view finds out for itself
        return game_id is not None and store().read.version(game_id) > SMALL_GAME
    return False
