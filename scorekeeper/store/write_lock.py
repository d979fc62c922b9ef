"""One writer at a time on an SQLite file, across threads and processes.

Writers queue here because SQLite's own waiting is slow and unfair, and because releases before
3.51.3 can corrupt a WAL file when two connections write at once. The usual file-lock libraries
reopen the file on every use, which costs as much as the write; this keeps it open.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .database import Unavailable

if sys.platform == "win32":
    import msvcrt

    def _take(file: int) -> None:
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)

    def _give(file: int) -> None:
        msvcrt.locking(file, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _take(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _give(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_UN)


class WriteLock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: int | None = None
        self._threads = threading.Lock()

    @contextmanager
    def held(self, patience: float) -> Iterator[None]:
        deadline = time.monotonic() + patience
        if not self._threads.acquire(timeout=patience):
            raise Unavailable("database is locked")
        try:
            file = self._take_file(deadline)
            try:
                yield
            finally:
                _give(file)
        finally:
            self._threads.release()

    def close(self) -> None:
        with self._threads:
            if self._file is not None:
                os.close(self._file)
                self._file = None

    def _take_file(self, deadline: float) -> int:
        if self._file is None:
            self._file = os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o644)
        while True:
            try:
                _take(self._file)
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise Unavailable("database is locked by another process") from None
                time.sleep(0.001)
            else:
                return self._file
