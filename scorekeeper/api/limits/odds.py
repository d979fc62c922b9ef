"""Sharing out the odds, by the processor time that each game's odds really take.

There are two workers. Every game begins with the quick one, where it has a small allowance of
time. A job that overdraws it is interrupted and goes to the slow worker, as do that game's later
jobs of the same kind. A job that overdraws there too is refused, and is not tried again.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from ...farkle.odds.refusals import OddsTooCostly
from ...odds_worker.jobs import OutOfTime, Report, Unanswered
from ...odds_worker.worker import Worker
from ...store.games.records import Record
from ..context import app_singleton
from ..problems import unavailable
from .capacity import Capacity

Subject = TypeVar("Subject")
Answer = TypeVar("Answer")

ALLOWANCE = 2.0  # processor seconds with the quick worker; a preset's first chances take under one
REFILL = 0.1  # what a game's allowance gains in a second
LONGEST_JOB = 20.0  # processor seconds with the slow worker
LONGEST_WAIT = 30.0  # seconds, for a whole request
MOST_WAITING = 32  # requests in each queue

log = logging.getLogger(__name__)

# The workers belong to the process, which may hold several apps.
quick_worker, slow_worker = Worker(), Worker()
_LOCKS = {queue: threading.Lock() for queue in ("untried", "quick", "slow")}


@dataclass
class _Account:
    """What one kind of job has cost for one game."""

    tried: bool = False
    slow: bool = False
    too_costly: bool = False
    wasted: float = 0  # by the slow worker since its last answer, on jobs that were ended as late
    spent: float = 0  # of the allowance, as it was at `spent_at`
    spent_at: float = field(default_factory=time.monotonic)

    def allowance(self) -> float:
        refilled = REFILL * (time.monotonic() - self.spent_at)
        return ALLOWANCE - max(0, self.spent - refilled)

    def charge(self, seconds: float) -> None:
        self.spent, self.spent_at = ALLOWANCE - self.allowance() + seconds, time.monotonic()
        self.tried = True


@lru_cache(maxsize=8192)
def _account(*_key: object) -> _Account:
    return _Account()


def new_deadline() -> float:
    return time.monotonic() + LONGEST_WAIT


def work_out(
    record: Record, job: Callable[[Subject], Answer], subject: Subject, deadline: float
) -> Answer:
    """Has a worker do a job for that game, or refuses the request."""
    # Other rules cost differently, and so does the final round.
    account = _account(record.id, record.game.rules, record.game.status, job)
    try:
        report = _try_quickly(account, job, subject, deadline)
        report = report or _try_slowly(account, job, subject, deadline)
        if isinstance(report.outcome, Exception):
            raise report.outcome
    except Unanswered:
        raise unavailable("The odds are not ready. Ask again in a moment.", 1) from None
    answer: Answer = report.outcome
    return answer


def _try_quickly(
    account: _Account, job: Callable[[Any], Any], subject: object, deadline: float
) -> Report | None:
    """None if the job is one for the slow worker."""
    if account.slow:
        return None
    with ExitStack() as turns:
        # Games of unknown cost come one at a time, so the others never wait for a crowd of them.
        if not account.tried:
            turns.enter_context(_turn_in("untried", deadline))
        turns.enter_context(_turn_in("quick", deadline))
        if account.slow:  # as another request has found meanwhile
            return None
        report = quick_worker.run(job, subject, account.allowance(), deadline)
        account.charge(report.processor_seconds)
        account.slow = _ran_over(report) or account.allowance() <= 0
        return None if _ran_over(report) else report


def _try_slowly(
    account: _Account, job: Callable[[Any], Any], subject: object, deadline: float
) -> Report:
    if account.too_costly:
        raise OddsTooCostly
    with _turn_in("slow", deadline):
        if account.too_costly:  # as another request has found meanwhile
            raise OddsTooCostly
        report = slow_worker.run(job, subject, LONGEST_JOB, deadline)
        # On a busy machine a request's time is up first, again and again.
        was_late = isinstance(report.outcome, Unanswered)
        account.wasted = account.wasted + report.processor_seconds if was_late else 0
        if _ran_over(report) or account.wasted > 2 * LONGEST_JOB:
            account.too_costly = True
            log.warning("A game's odds took too much time or memory, and were given up.")
            raise OddsTooCostly
        return report


def _ran_over(report: Report) -> bool:
    return isinstance(report.outcome, OutOfTime | MemoryError)


@contextmanager
def _turn_in(queue: str, deadline: float) -> Iterator[None]:
    with app_singleton(_places)[queue].take():
        if not _LOCKS[queue].acquire(timeout=max(0, deadline - time.monotonic())):
            raise Unanswered
        try:
            yield
        finally:
            _LOCKS[queue].release()


def _places() -> dict[str, Capacity]:
    return {
        name: Capacity(MOST_WAITING, "requests for odds", "Ask again soon.", 1) for name in _LOCKS
    }
