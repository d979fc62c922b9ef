"""SQLite: one file, one writer, every commit synced."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock

from sqlalchemy import URL, Connection, Table, event, exc

from ..database import (
    LOCK_TIMEOUT,
    Database,
    Unavailable,
    Unusable,
    driver,
    first_line,
    make_engine,
)
from ..ids import new_id
from . import disk
from .file_lock import FileLock
from .write_queue import WriteQueue

POLL_SECONDS = 0.05
MIGRATION_TIMEOUT = 600
QUICK_TO_COMPACT = 32 * 2**20


class SQLite(Database):
    def __init__(self, url: URL) -> None:
        if url.database in (None, "", ":memory:"):
            raise Unusable("An SQLite URL needs a file, as in sqlite:///games.db.")
        self.path = Path(str(url.database)).expanduser().resolve()
        self.place = str(self.path)
        if sqlite3.sqlite_version_info < (3, 33):
            raise Unusable(
                f"This Python has SQLite {sqlite3.sqlite_version}, and 3.33 or later is needed. "
                "Use a newer Python, or PostgreSQL."
            )
        url = url.set(database=self.place)
        self.engine = make_engine(url, connect_args={"timeout": LOCK_TIMEOUT})
        # Many rows go in one statement. Beside a busy thread each statement waits for the
        # interpreter, and a writer would do that with the write lock held.
        self.engine.dialect.use_insertmanyvalues_wo_returning = True
        event.listen(self.engine, "connect", _set_pragmas)
        self._queue: WriteQueue | None = None
        self._opening = Lock()

    @contextmanager
    def writing(self, subject: str, timeout: float = LOCK_TIMEOUT) -> Iterator[Connection]:
        try:
            with self._writers().turn(timeout) as connection:
                yield connection
        except Exception as error:
            self._raise_if_outage(error)
            raise

    def migrating(self) -> AbstractContextManager[Connection]:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._locked(MIGRATION_TIMEOUT):
            self._make_private()
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                disk.empty_wal(driver(connection))  # a crash may have left it large
        return self.writing("migrations", MIGRATION_TIMEOUT)

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    def lock(self, connection: Connection, subject: str) -> None:
        """The one writer holds the whole file already."""

    def announce(self, connection: Connection, game_id: str, version: int) -> None:
        """Other servers see the commit itself, in `changes`."""

    def changes(self, stop: Event) -> Iterator[None]:
        seen = None
        while not stop.wait(POLL_SECONDS):
            version = self._writers().data_version()
            if version != seen:
                seen = version
                yield None

    def compact(self) -> None:
        # It needs room for a second copy. Without that, the space is used again by later games.
        with suppress(Unavailable), self._locked(LOCK_TIMEOUT), self.reading() as connection:
            try:
                connection.exec_driver_sql("VACUUM")
            finally:
                disk.empty_wal(driver(connection))

    def tidy(self) -> None:
        """Take the WAL into the file, and give back the space of deleted games if that is quick."""
        if self.path.stat().st_size < QUICK_TO_COMPACT:
            self.compact()
        with self._locked(LOCK_TIMEOUT), self.reading() as connection:
            disk.empty_wal(driver(connection))

    def damage(self) -> str | None:
        with self.reading() as connection:
            try:
                found = str(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
                orphan = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
            except exc.DatabaseError as error:
                return first_line(error)
        if found != "ok":
            return found.splitlines()[-1]
        return f"a row of {orphan[0]} belongs to a missing row of {orphan[2]}" if orphan else None

    def resume_numbering(self, connection: Connection, table: Table) -> None:
        """SQLite goes on from the highest number by itself."""

    def backup(self, target: Path) -> None:
        """Copy one moment of the database. The copy appears whole or not at all."""
        partial = target.with_name(f"{target.name}.{new_id(8)}.partial")
        try:
            with self.reading() as connection:
                partial.touch(mode=0o600)
                connection.exec_driver_sql("VACUUM INTO ?", (str(partial.resolve()),))
                with partial.open("r+b") as copy:
                    os.fsync(copy.fileno())
                partial.rename(target)
        finally:
            partial.unlink(missing_ok=True)

    def close(self) -> None:
        if self._queue:
            self._queue.close()
            self._queue = None
        super().close()
        # The last connection to close takes the WAL into the database. Leave nothing else behind.
        if self._beside(".lock").exists() and not self._beside("-wal").exists():
            with suppress(Unavailable, OSError), self._locked(0) as lock:
                lock.remove()

    def _make_private(self) -> None:
        if not self.path.exists():
            self.path.touch(mode=0o600)  # and SQLite gives its other files the same mode
        for file in self.path, self._beside("-wal"), self._beside("-shm"):
            with suppress(OSError):  # it may be missing, or belong to another user
                file.chmod(file.stat().st_mode & 0o700)

    @contextmanager
    def _locked(self, timeout: float) -> Iterator[FileLock]:
        with closing(FileLock(self._beside(".lock"))) as lock:
            lock.acquire(time.monotonic() + timeout)
            yield lock

    def _writers(self) -> WriteQueue:
        with self._opening:
            if not self._queue:
                self._queue = WriteQueue(self.engine.connect(), FileLock(self._beside(".lock")))
            return self._queue

    def _beside(self, ending: str) -> Path:
        return Path(f"{self.path}{ending}")


def _set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # a deleted game is overwritten
    connection.execute(f"PRAGMA journal_size_limit = {8 * 2**20}")  # the WAL shrinks again
