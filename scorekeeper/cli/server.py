"""Running the app under granian."""

import ctypes
import gc
import logging
import multiprocessing
import os
import platform
import signal
import socket
import sys
import sysconfig
import threading
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any
from wsgiref.types import WSGIApplication

import click
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.common import AbstractServer

from ..settings import BadSetting, Settings
from .greeting import greet
from .request_log import TIME_FORMAT, RequestLog
from .stalls import BodyTimeout, drop_clients_that_do_not_read

# Each stream holds a thread. The spare threads serve all other requests, and there are more of them
# than the requests that are allowed to wait for a body or for odds.
SPARE_THREADS = 512
SPARE_CONNECTIONS = 4096
IDLE_SECONDS = 30
LONGEST_HEAD = 32 * 1024  # bytes in a request's line and headers
# A move releases the interpreter at each call to the database. If another thread is busy, the move
# then waits this many seconds to get it back, so the interval is shorter than Python's default.
SWITCH_INTERVAL = 0.001


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    address = _free_address(host, port)
    allow_open_files(settings.max_streams + SPARE_CONNECTIONS + 256)
    server = Granian(
        "scorekeeper",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,  # otherwise a connection that says nothing is never closed
        http1_settings=HTTP1Settings(
            header_read_timeout=IDLE_SECONDS * 1000, max_buffer_size=LONGEST_HEAD
        ),
        workers=workers,
        blocking_threads=settings.max_streams + SPARE_THREADS,
        backpressure=settings.max_streams + SPARE_CONNECTIONS,
        workers_kill_timeout=1,  # streams never end by themselves
        log_level=LogLevels.error,
    )
    _stop_when_told(server)
    reports, reporter = multiprocessing.Pipe(duplex=False)
    failures: list[click.ClickException] = []

    def follow_workers() -> None:
        """Each worker reports the database that it has opened, or why it cannot start."""
        with suppress(EOFError):  # the command is ending
            report = reports.recv()
            if isinstance(report, str):
                greet(address, port, report)
            while isinstance(report, str):
                report = reports.recv()
            failures.append(report)
            signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=follow_workers, daemon=True).start()
    server.serve(target_loader=partial(_start_worker, settings, reporter), wrap_loader=False)
    if failures:
        raise failures[0]
    from .database import leave_one_file

    leave_one_file(settings.database_url)
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        os._exit(0)  # here the workers are threads, and Python would wait for their streams to end


class _WakefulEvent(threading.Event):
    def wait(self, timeout: float | None = None) -> bool:
        """Python handles a signal only when the main thread wakes, and Windows does not wake it."""
        while not super().wait(0.25):
            pass
        return True


def _stop_when_told(server: AbstractServer[Any]) -> None:
    server.main_loop_interrupt = _WakefulEvent()
    if sys.platform != "win32":
        # A terminal that closes sends SIGHUP, on which granian would start new workers.
        nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

        @server.on_startup
        def stop_on_hangup() -> None:
            stop = signal.getsignal(signal.SIGTERM)
            signal.signal(signal.SIGHUP, signal.SIG_IGN if nohup else stop)


def _start_worker(settings: Settings, reporter: Connection) -> WSGIApplication:
    _give_memory_back()
    sys.setswitchinterval(SWITCH_INTERVAL)
    # These are imported here, so that only the workers hold the app in memory.
    from ..app import create_app
    from ..store.database import Unusable

    # After kill -9 of the command, a worker left behind would keep the port.
    threading.Thread(target=_end_with_parent, daemon=True).start()

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", TIME_FORMAT))
    logging.getLogger("scorekeeper").addHandler(handler)
    try:
        app = create_app(settings)
    except (BadSetting, Unusable) as error:
        failure = click.ClickException(str(error))
        if multiprocessing.parent_process():  # on free-threaded Python there is none
            reporter.send(failure)
            _end_with_parent()  # granian would print an error of its own if this exited first
        raise failure from None
    reporter.send(app.extensions["store"].database.place)
    gc.freeze()  # what has been loaded is never garbage, and walking it would stall a request
    threading.Thread(target=drop_clients_that_do_not_read, daemon=True).start()
    return RequestLog(BodyTimeout(app.wsgi_app, SPARE_THREADS))


def _end_with_parent() -> None:
    """End this process when its parent has ended, even by kill -9."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _give_memory_back() -> None:
    """By default glibc lets each thread keep the most that it ever used, such as for an import."""
    if platform.libc_ver()[0] == "glibc":
        mmap_threshold, arena_max = -3, -8
        ctypes.CDLL(None).mallopt(arena_max, 1)
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**20)


def _free_address(host: str, port: int) -> str:
    """The host as an IP address, if the port is free. Granian would share one that is in use."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        with socket.socket(family) as probe:
            if sys.platform != "win32":  # a port that was in use a moment ago is free
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        cause = os.strerror(error.errno) if type(error) is OSError and error.errno else error
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --host or --port."
        ) from None
    return str(address[0])


def allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
