"""Showing on standard error how far a long job has come."""

import sys
import time
from contextlib import AbstractContextManager


class Progress(AbstractContextManager["Progress"]):
    """Call it with what is done, and the total. A job of under a second shows nothing."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._due = time.monotonic() + 1
        self._shown = False

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due or (self._shown and done == total):
            # A terminal gets one line that changes, and a log a line now and then.
            end, pause = ("\r", 0.2) if sys.stderr.isatty() else ("\n", 5)
            print(f"{self._label}: {done:,} of {total:,}", end=end, file=sys.stderr, flush=True)
            self._due, self._shown = time.monotonic() + pause, True

    def __exit__(self, *_: object) -> None:
        if self._shown and sys.stderr.isatty():
            print(file=sys.stderr)
