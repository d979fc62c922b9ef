"""Noticing that an SQLite file has been taken from under the server.

SQLite goes on writing to a file that was removed or replaced, where nobody will find what it wrote.
"""

import os
import sys
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary, finalize

from ..database import Unavailable

_WAL_FLAG_AT, _WAL_FLAG = 18, b"\x02"  # in the header; no backup has it


class FileTaken(Unavailable):
    """The file, or its WAL, is no longer the one that was opened."""


class FileOverwritten(Unavailable):
    """A backup has taken the place of the file that the WAL belongs to."""


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path, self._wal_path = path, Path(f"{path}-wal")
        self._header: _Header | None = None
        self._wal: int | None = None
        self._has_failed = False

    def check(self) -> None:
        """The first call, with a connection open, notes which files are in use."""
        if sys.platform != "win32":  # which lets nobody remove an open file
            try:
                self._compare()
            except Unavailable:
                self._has_failed = True
                raise
            self._has_failed = False

    def check_unconnected(self) -> None:
        """For when no connection may be open, so that the WAL cannot be noted yet."""
        if self._wal or (inode := _inode(self._path)) is None:
            self.check()
        elif sys.platform != "win32" and _has_content(self._wal_path) and _has_content(self._path):
            self._header = _header_of(self._path, inode)
            if not self._header.says_wal():
                raise FileOverwritten(
                    f"{self._wal_path} is left from the file that was here before, and would "
                    "damage this one. Use `scorekeeper restore` to put a backup in place."
                )

    def check_after_a_failure(self) -> None:
        """For reads, which are too many to check until there is a reason."""
        if self._has_failed:
            self.check()

    def _compare(self) -> None:
        inode = _inode(self._path)
        if inode is None or (self._header and self._header.inode != inode):
            raise FileTaken(_advice(self._path, "removed or replaced"))
        header = self._header = self._header or _header_of(self._path, inode)
        if header.says_wal():
            wal = _inode(self._wal_path)
            if self._wal not in (None, wal):
                raise FileTaken(_advice(self._wal_path, "removed or replaced"))
            self._wal = wal
        elif self._wal:
            raise FileOverwritten(_advice(self._path, "overwritten"))


class _Header:
    """Reads the start of a file, past SQLite's cache.

    To close any descriptor of a file drops all of the process's locks on it, including SQLite's.
    So the watchers of one file share a descriptor, which is closed when the last of them has gone.
    """

    def __init__(self, path: Path, inode: int) -> None:
        self.inode = inode
        self._file = os.open(path, os.O_RDONLY)
        finalize(self, os.close, self._file).atexit = False

    def says_wal(self) -> bool:
        return os.pread(self._file, 1, _WAL_FLAG_AT) == _WAL_FLAG


_headers: WeakValueDictionary[tuple[Path, int], _Header] = WeakValueDictionary()
_headers_lock = Lock()


def _header_of(path: Path, inode: int) -> _Header:
    with _headers_lock:
        header = _headers[path, inode] = _headers.get((path, inode)) or _Header(path, inode)
        return header


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _has_content(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError:
        return False


def _advice(path: Path, what: str) -> str:
    return (
        f"{path} was {what} while in use. Restart the server, "
        "after `scorekeeper restore` if you mean to go back to a backup."
    )
