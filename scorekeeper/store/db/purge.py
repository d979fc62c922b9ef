"""Clearing deleted rows out of SQLite's files.

`secure_delete` overwrites a deleted row, but two kinds of copy remain. The WAL holds the row's page
as it was, until the WAL is emptied. And a row that SQLite once moved to another page can leave a
copy in the unused part of the old one, until the file is rebuilt.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from threading import Lock, Timer

from sqlalchemy import exc

from ..database import Unavailable
from . import disk

RETRY_SECONDS = 2
MOST_TO_REBUILD = 256 * 2**20  # bytes in use, even when asked to be thorough
REST = 50  # writers wait during a rebuild, so after one there is none for this many times as long


class Purge:
    def __init__(self, alone: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        self._alone = alone
        self._owes_thorough = False
        self._next_rebuild = 0.0
        self._retry: Timer | None = None
        self._scheduling = Lock()

    def run(self, thorough: bool = False) -> None:
        """Does what can be done now, and comes back for the rest."""
        if thorough:
            self._owes_thorough = True
        with (
            suppress(Unavailable, OSError, sqlite3.Error, exc.SQLAlchemyError),
            self._alone() as sqlite,
        ):
            # A long read, such as a backup, keeps the WAL from being emptied.
            if disk.empty_wal(sqlite) and self._rebuild(sqlite):
                return
        with self._scheduling:
            self.cancel()
            self._retry = Timer(RETRY_SECONDS, self.run)
            self._retry.daemon = True
            self._retry.start()

    def cancel(self) -> None:
        if self._retry:
            self._retry.cancel()

    def _rebuild(self, sqlite: sqlite3.Connection) -> bool:
        """False if it has to be tried again."""
        most = MOST_TO_REBUILD if self._owes_thorough else disk.QUICK_TO_REBUILD
        if disk.bytes_in_use(sqlite) >= most:
            return True
        if (began := time.monotonic()) < self._next_rebuild:
            return False
        self._owes_thorough = False
        emptied = disk.rebuild(sqlite)
        self._next_rebuild = began + REST * (time.monotonic() - began)
        return emptied
