"""Noticing that an SQLite file has been taken from under the server.

SQLite goes on writing to a file that was removed or replaced, where nobody will find what it wrote.
If the file is overwritten in place, SQLite mixes the pages of two databases.

Such a file keeps its inode, so it is told by its generation: two numbers in its header, which reach
the file with each checkpoint. SQLite raises the first, `schema_version`, whenever it rebuilds or
replaces the contents. Writers raise the second, `user_version`, once after each checkpoint. So the
generation in the file never falls, and is never ahead of the one that a connection sees.
"""

import os
import sqlite3
import struct
import sys
from pathlib import Path
from random import randrange
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary, finalize

from ..database import Unavailable

_WAL_FLAG_AT, _WAL_FLAG = 18, b"\x02"  # in the header; no backup has it
_GENERATION = struct.Struct(">40xi16xi")


class FileTaken(Unavailable):
    """The file, or its WAL, is no longer the one that was opened."""


class FileOverwritten(Unavailable):
    """The file no longer holds the pages that the WAL belongs to."""


class _Generation(NamedTuple):
    schema_version: int
    user_version: int


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path, self._wal_path = path, Path(f"{path}-wal")
        self._header: _Header | None = None
        self._wal: int | None = None
        self._generation: _Generation | None = None
        self._is_overwritten = False
        self._has_failed = False

    def check(self, sqlite: sqlite3.Connection | None = None) -> None:
        """The first call, with a connection open, notes which files are in use."""
        if sys.platform != "win32":  # which lets nobody remove an open file
            try:
                self._compare(sqlite)
            except Unavailable:
                self._has_failed = True
                raise
            self._has_failed = False

    def check_and_mark(self, sqlite: sqlite3.Connection) -> None:
        """For the end of a write, so that the checkpoint which takes it in is a new generation."""
        self.check(sqlite)
        if self._header:
            number = self._header.generation().user_version
            if number == _generation_of(sqlite).user_version:
                # A random start tells one database from another.
                sqlite.execute(f"PRAGMA user_version = {(number or randrange(2**30)) + 1}")

    def note_generation(self) -> None:
        """For when there may have been a checkpoint."""
        if self._header and self._generation:
            self._generation = max(self._generation, self._header.generation())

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

    def _compare(self, sqlite: sqlite3.Connection | None) -> None:
        inode = _inode(self._path)
        if inode is None or (self._header and self._header.inode != inode):
            raise FileTaken(_advice(self._path))
        header = self._header = self._header or _header_of(self._path, inode)
        if header.says_wal():
            wal = _inode(self._wal_path)
            if self._wal not in (None, wal):
                raise FileTaken(_advice(self._wal_path))
            self._wal = wal
            # They are read in this order, since a checkpoint may come between any two.
            earlier, found = self._generation, header.generation()
            if found < (earlier or found) or (sqlite and found > _generation_of(sqlite)):
                self._is_overwritten = True  # and no later checkpoint mends that
            self._generation = found
        if self._is_overwritten or (self._wal and not header.says_wal()):
            raise FileOverwritten(
                f"{self._path} was overwritten while in use. That damages it, so use "
                "`scorekeeper restore` to put a backup in place, and then restart the server."
            )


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

    def generation(self) -> _Generation:
        start = os.pread(self._file, _GENERATION.size, 0)
        return _Generation(*_GENERATION.unpack(start.ljust(_GENERATION.size, b"\0")))


_headers: WeakValueDictionary[tuple[Path, int], _Header] = WeakValueDictionary()
_headers_lock = Lock()


def _header_of(path: Path, inode: int) -> _Header:
    with _headers_lock:
        header = _headers[path, inode] = _headers.get((path, inode)) or _Header(path, inode)
        return header


def _generation_of(sqlite: sqlite3.Connection) -> _Generation:
    (row,) = sqlite.execute("SELECT * FROM pragma_schema_version, pragma_user_version").fetchall()
    return _Generation(*row)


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


def _advice(path: Path) -> str:
    return (
        f"{path} was removed or replaced while in use. Restart the server, "
        "after `scorekeeper restore` if you mean to go back to a backup."
    )
