"""Keeping the writers of different processes apart.

SQLite releases before 3.51.3 can corrupt a WAL file when two connections write at once. The usual
file-lock libraries reopen the file on every use, which costs as much as the write does.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from ..database import Unavailable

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


class FileLock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = self._open()

    def acquire(self, deadline: float) -> None:
        while True:
            try:
                _take(self._file)
                if os.fstat(self._file).st_nlink:
                    return
                # Another process has removed the file, so to hold it keeps nobody out.
                removed, self._file = self._file, self._open()
                os.close(removed)
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise Unavailable("database is locked by another process") from None
                time.sleep(0.001)

    def release(self) -> None:
        _give(self._file)

    def close(self) -> None:
        os.close(self._file)

    def remove(self) -> None:
        """Remove the file, while holding the lock. Windows leaves a file that is open."""
        with suppress(OSError):
            self._path.unlink()

    def _open(self) -> int:
        return os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o644)
