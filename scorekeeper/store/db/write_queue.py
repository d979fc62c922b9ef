"""SQLite's writers, one at a time, on one connection.

Writes that are queued together share one transaction, each under its own savepoint, and so one
sync of the disk. None of them returns, not even with a refusal, before that commit is synced.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection

from ..database import Unavailable, driver
from . import disk
from .file_lock import FileLock

MOST_IN_A_COMMIT = 16
LONGEST_WAIT = 30  # seconds to wait behind this process's own writes, such as a long import


class _Commit:
    def __init__(self) -> None:
        self.writes = 0
        self.failure: str | None = None
        self.over = threading.Event()


class WriteQueue:
    def __init__(self, connection: Connection, file_lock: FileLock) -> None:
        self._connection = connection
        self._sqlite: sqlite3.Connection = driver(connection)
        self._path = Path(str(connection.engine.url.database))
        self._file_lock = file_lock
        self._lock = threading.Lock()
        self._waiting: set[int] = set()
        self._open: _Commit | None = None
        self._last_kept_out = 0.0

    @contextmanager
    def turn(self, timeout: float) -> Iterator[Connection]:
        """`timeout` is for the wait while another process holds the database."""
        commit = self._join(timeout)
        savepoint = f"write_{commit.writes}"
        try:
            self._sqlite.execute(f"SAVEPOINT {savepoint}")
            yield self._connection
        except BaseException:
            self._take_back(commit, savepoint)
            raise
        finally:
            self._leave(commit)

    def data_version(self) -> int:
        """On the writers' connection this moves only when another process has committed."""
        with self._lock:
            return int(self._sqlite.execute("PRAGMA data_version").fetchone()[0])

    @contextmanager
    def between_commits(self, timeout: float) -> Iterator[sqlite3.Connection]:
        """The connection outside any transaction, with the writers of every process kept out."""
        with self._lock:
            if self._open:
                self._end(self._open)
            self._file_lock.acquire(time.monotonic() + timeout)
            try:
                yield self._sqlite
            finally:
                self._file_lock.release()

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            self._file_lock.close()

    def _join(self, timeout: float) -> _Commit:
        deadline, me = time.monotonic() + timeout, threading.get_ident()
        self._waiting.add(me)
        in_time = self._lock.acquire(timeout=max(timeout, LONGEST_WAIT))
        self._waiting.remove(me)
        if not in_time:
            raise Unavailable("database is locked")
        try:
            commit = self._open = self._open or self._begin(deadline)
        except BaseException:
            self._lock.release()
            raise
        commit.writes += 1
        return commit

    def _begin(self, deadline: float) -> _Commit:
        # When another process keeps one writer out, those queued behind it give up with it.
        if self._last_kept_out > deadline:
            raise Unavailable("database is locked")
        try:
            with ExitStack() as on_failure:
                self._file_lock.acquire(deadline)
                on_failure.callback(self._file_lock.release)
                self._sqlite.execute("BEGIN IMMEDIATE")
                on_failure.pop_all()
        except (Unavailable, sqlite3.Error):
            self._last_kept_out = time.monotonic()
            raise
        return _Commit()

    def _take_back(self, commit: _Commit, savepoint: str) -> None:
        try:
            self._sqlite.execute(f"ROLLBACK TO {savepoint}")
        except sqlite3.Error:
            # After an error such as a full disk, SQLite has dropped the whole transaction.
            commit.failure = "a write failed: the disk may be full"

    def _leave(self, commit: _Commit) -> None:
        try:
            if commit.failure or commit.writes >= MOST_IN_A_COMMIT or not self._waiting:
                self._end(commit)
        finally:
            self._lock.release()
        # A later writer makes the commit, unless it gave up just as it was being counted on.
        if not commit.over.wait(0.1):
            with self._lock:
                if self._open is commit:
                    self._end(commit)
        if commit.failure:
            raise Unavailable(commit.failure)

    def _end(self, commit: _Commit) -> None:
        try:
            if not commit.failure:
                disk.commit(self._sqlite, self._path)
        except (sqlite3.Error, OSError) as error:
            commit.failure = str(error)
        finally:
            with suppress(sqlite3.Error):
                self._sqlite.rollback()  # does nothing after a commit that went well
            if commit.failure:
                disk.empty_wal(self._sqlite)
            self._open = None
            commit.over.set()
            self._file_lock.release()
