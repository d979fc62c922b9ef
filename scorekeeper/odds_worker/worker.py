"""The server's side of a worker: it starts the process, gives it jobs, and replaces it."""

import atexit
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..farkle.odds.refusals import OddsUnavailable
from .jobs import Order, Report, Unanswered

GRACE = 5  # seconds past a job's deadline, after which a silent worker is taken to hang
REST = 60  # seconds before a worker that cannot start is tried again

log = logging.getLogger(__name__)


class Worker:
    """One process, which starts with its first job. It must be given one job at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._resting_until = 0.0
        atexit.register(self.stop)

    def run(
        self, job: Callable[[Any], Any], subject: object, processor_seconds: float, deadline: float
    ) -> Report:
        """The deadline is a time by `time.monotonic`."""
        if self._process and self._process.poll() is not None:
            log.warning("The odds worker ended with status %s, and is replaced.", self.stop())
        is_new = not self._process
        if is_new:
            self._start(deadline)
        order = Order(job, subject, processor_seconds, deadline - time.monotonic())
        report = self._ask(order, deadline)
        if not report:
            log.warning("The odds worker ended with status %s, and is replaced.", self.stop())
            raise Unanswered
        if isinstance(report.outcome, MemoryError):
            log.warning("The odds worker has used all its memory, and is replaced.")
            self.stop()
            if not is_new:  # earlier jobs may have filled it
                return self.run(job, subject, processor_seconds, deadline)
        return report

    def stop(self) -> int | None:
        """Ends the process, if there is one, and gives its exit status."""
        process, self._process = self._process, None
        if not process:
            return None
        with suppress(OSError), process:  # which closes the pipes, and waits
            process.kill()
        return process.wait()

    def _start(self, deadline: float) -> None:
        if time.monotonic() < self._resting_until:
            raise OddsUnavailable
        try:
            self._process = _new_process()
        except OSError as error:
            log.warning("The odds worker cannot be started: %s", error)
            raise Unanswered from None
        if self._ask(None, deadline):
            return
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE)  # Python closes its output a moment before it exits
        status = self.stop() or 0
        if status < 0 and -status not in (signal.SIGILL, signal.SIGSEGV, signal.SIGABRT):
            log.warning("The odds worker was ended by signal %s as it started.", -status)
            raise Unanswered
        log.error("The odds worker cannot start (status %s). Does numpy run here?", status)
        self._resting_until = time.monotonic() + REST
        raise OddsUnavailable

    def _ask(self, order: Order | None, deadline: float) -> Report | None:
        """Sends the order, if any, and waits for a report. None if the process has ended."""
        process = self._process
        assert process and process.stdin and process.stdout  # noqa: PT018

        def give_up() -> None:
            log.warning("The odds worker hangs, and is killed.")
            process.kill()

        watchdog = threading.Timer(deadline + GRACE - time.monotonic(), give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            if order:
                process.stdin.write(pickle.dumps(order))
                process.stdin.flush()
            report: Report = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        finally:
            watchdog.cancel()
        return report


def _new_process() -> subprocess.Popen[bytes]:
    """It finds its modules where the server did, and not by the current folder, which may be gone.

    multiprocessing is no help here: it would import the server's own main module again.
    """
    folders = [*filter(os.path.isabs, sys.path), str(Path(__file__).parents[2])]
    environment = {
        "OPENBLAS_NUM_THREADS": "1",  # more would only take the cores from the tables
        **os.environ,
        "PYTHONPATH": os.pathsep.join(folders),
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", str(__package__)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        process_group=0,  # so that Ctrl-C reaches only the server
    )
