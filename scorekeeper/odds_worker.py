"""Where odds are worked out, so that keeping score neither waits for them nor needs numpy.

Under `serve` that is a process of low priority, which imports this module and the engine alone.
An app that someone else runs may not start processes, and uses a thread.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from importlib import import_module
from typing import TypeVar

from .farkle.odds.options import Advice
from .farkle.odds.refusals import OddsUnavailable
from .farkle.odds.review import PlayedTurn, ReviewedTurn
from .farkle.state import Game

T = TypeVar("T")

LONGEST_WAIT = 30  # seconds, for one answer
REST = 600  # seconds before numpy is tried again
PART = 0.1  # seconds of a review, after which other tables get their turn


class Unanswered(Exception):
    """The worker died, or took too long. It is worth asking again."""


class Worker:
    """Does one job at a time, in order. It starts with the first, and is replaced if it dies."""

    def __init__(self) -> None:
        self.is_process = False
        self._executor: Executor | None = None
        self._resting_until = 0.0
        self._lock = threading.Lock()

    def run(self, job: Callable[..., T], *arguments: object) -> T:
        executor = self._started()
        try:
            answer = executor.submit(job, *arguments)
            return answer.result(LONGEST_WAIT)
        except TimeoutError:
            answer.cancel()
            raise Unanswered from None
        except BrokenExecutor:
            with self._lock:
                if self._executor is executor:
                    self._executor = None
            raise Unanswered from None

    def _started(self) -> Executor:
        with self._lock:
            if not self._executor and time.monotonic() >= self._resting_until:
                executor = _new_process() if self.is_process else ThreadPoolExecutor(1, "odds")
                # On a processor that is too old this raises, or kills the worker.
                if executor.submit(_load_numpy).exception():
                    executor.shutdown()
                    self._resting_until = time.monotonic() + REST
                else:
                    self._executor = executor
            if not self._executor:
                raise OddsUnavailable
            return self._executor


# Extreme rules can take tens of seconds, which no other table should wait for.
usual, for_slow_rules = Worker(), Worker()


def use_processes() -> None:
    """For `serve`, in each process that answers requests."""
    # After a kill, multiprocessing would complain on the terminal of what it clears away.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    usual.is_process = for_slow_rules.is_process = True


def _new_process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up_process)


def _set_up_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback
    threading.Thread(target=end_with_parent, daemon=True).start()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more would only take the tables' cores
    if sys.platform != "win32":
        os.nice(10)


def end_with_parent() -> None:
    """Even a parent that was killed with -9."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _load_numpy() -> None:
    import_module("numpy")


# The jobs. Each imports what needs numpy, so that only the worker loads it.


def advice(game: Game, to_win: bool) -> Advice:
    from .farkle.odds.advice import advise

    return advise(game, to_win)


def chances(game: Game) -> dict[int, float]:
    from .farkle.odds.chances import win_chances

    return win_chances(game)


def part_of_review(turns: list[PlayedTurn]) -> list[ReviewedTurn]:
    """The first of these turns, and as many more as there is time for."""
    from .farkle.odds.advice import review_turn

    reviewed, ends = [], time.thread_time() + PART
    for turn in turns:
        reviewed.append(review_turn(turn))
        if time.thread_time() > ends:
            break
    return reviewed
