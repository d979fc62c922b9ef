"""The worker's process. It reads pickled orders from its input, and writes a report for each."""

import _thread
import mmap
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue

from ..farkle.refusals import Refusal
from .jobs import Order, OutOfTime, Report, Unanswered

MOST_MEMORY = 400 * 2**20  # bytes, beyond what the process has when it is ready
CHECK_INTERVAL = 0.05  # seconds between looks at the clocks, during a job


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    orders: SimpleQueue[Order] = SimpleQueue()
    import_module("..farkle.odds.advice", __package__)  # on an old processor, numpy fails here
    threading.Thread(target=_receive, args=[orders], daemon=True).start()
    _limit_memory()
    _send(Report("ready", 0))
    while True:
        _send(_carry_out(orders.get()))


def _receive(orders: SimpleQueue[Order]) -> None:
    """The input ends when the server does, even by kill -9, and then so does this process."""
    try:
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _send(report: Report) -> None:
    try:
        pickle.dump(report, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)  # the server has ended


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        data_pages = int(Path("/proc/self/statm").read_text().split()[5])
        most = data_pages * mmap.PAGESIZE + MOST_MEMORY
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > most:
            resource.setrlimit(resource.RLIMIT_DATA, (most, hard))


def _carry_out(order: Order) -> Report:
    """A job that runs over is interrupted, which keeps the tables that earlier jobs have made."""
    began, deadline = time.process_time(), time.monotonic() + order.seconds
    done = threading.Event()

    def end_if_over(*_: object) -> None:
        if done.is_set():
            return
        if time.process_time() - began > order.processor_seconds:
            done.set()
            raise OutOfTime
        if time.monotonic() > deadline:
            done.set()
            raise Unanswered

    def tick() -> None:
        """Python runs a signal's handler in the main thread, in the middle of the job."""
        while not done.wait(CHECK_INTERVAL):
            _thread.interrupt_main()

    outcome: object
    try:
        try:
            signal.signal(signal.SIGINT, end_if_over)
            threading.Thread(target=tick, daemon=True).start()
            outcome = order.job(order.subject)
        finally:
            done.set()
    except (Refusal, OutOfTime, Unanswered) as error:
        outcome = error
    except MemoryError:
        outcome = MemoryError()  # numpy's own kind would make the server load numpy
    except Exception:
        outcome = RuntimeError(f"A fault in the odds worker:\n{traceback.format_exc()}")
    return Report(outcome, time.process_time() - began)


main()
