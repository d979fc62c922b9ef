"""A connection to PostgreSQL on which every wait has an end. Importing it needs psycopg."""

import time
from collections.abc import Generator
from typing import Any

import psycopg

from ..database import LOCK_TIMEOUT

SILENCE = LOCK_TIMEOUT + 1  # seconds


class TimedConnection(psycopg.Connection[Any]):
    """A frozen server still acknowledges packets, so no setting of libpq would notice it."""

    longest_silence: float = SILENCE

    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        return super().wait(self._timed(gen), *arguments, **options)

    def _timed(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg sends in whether the socket is ready, ten times a second."""
        heard = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() > heard + self.longest_silence:
                    self.pgconn.finish()
                    raise psycopg.OperationalError("PostgreSQL does not answer")
                wanted = steps.send(ready)
        except StopIteration as end:
            return end.value
