"""Hanging up on a client that has stopped sending or reading. Granian would wait for ever."""

import os
import socket
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

STALL_SECONDS = 15


class BodyTimeout:
    """Makes each read of a body raise TimeoutError if it takes too long."""

    def __init__(self, app: WSGIApplication, threads: int) -> None:
        self._app = app
        self._readers = ThreadPoolExecutor(threads, "body")

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        body = environ["wsgi.input"] = _TimedBody(environ["wsgi.input"], self._readers)
        reply = self._app(environ, start)
        return _hang_up_after(b"".join(reply)) if body.stalled else reply


class _TimedBody:
    def __init__(self, body: InputStream, readers: ThreadPoolExecutor) -> None:
        self._body, self._readers = body, readers
        self.stalled = False

    def read(self, size: int) -> bytes:
        # Granian's read cannot be interrupted, so another thread waits in it.
        try:
            return self._readers.submit(self._body.read, size).result(STALL_SECONDS)
        except TimeoutError:
            self.stalled = True
            raise


def _hang_up_after(reply: bytes) -> Iterator[bytes]:
    """Only a reply that is cut short makes granian close the connection, and so end the read."""
    yield reply[:-1]  # all but its last newline
    time.sleep(0.2)  # or it closes before it has sent anything


def drop_clients_that_do_not_read() -> None:
    """Have Linux close a connection on which nothing gets through. Returns when that is set."""
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        # Granian opens its socket once the app has loaded. Each connection inherits the option.
        while not any(_set_timeout(int(file)) for file in os.listdir("/proc/self/fd")):
            time.sleep(0.02)


def _set_timeout(file: int) -> bool:
    # Never through a copy of the descriptor: to close one would drop SQLite's locks on its file.
    with suppress(OSError):
        found = socket.socket(fileno=file)
        try:
            if found.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_SECONDS * 1000)
                return True
        finally:
            found.detach()
    return False
