"""SQLite: one file, one writer, every commit synced."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock

from sqlalchemy import URL, Connection, event

from .database import LOCK_TIMEOUT, Database, Unavailable, Unusable, make_engine
from .file_lock import FileLock
from .stamps import new_id
from .write_queue import WriteQueue

POLL_SECONDS = 0.05
MIGRATION_TIMEOUT = 60


class SQLite(Database):
    def __init__(self, url: URL) -> None:
        if url.database in (None, "", ":memory:"):
            raise Unusable("An SQLite URL needs a file, as in sqlite:///games.db.")
        self.path = Path(str(url.database)).expanduser().resolve()
        self.place = str(self.path)
        self.engine = make_engine(
            url.set(database=self.place), connect_args={"timeout": LOCK_TIMEOUT}, paramstyle="named"
        )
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
        with closing(self._file_lock()) as lock:
            lock.acquire(time.monotonic() + MIGRATION_TIMEOUT)
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
        return self.writing("migrations", MIGRATION_TIMEOUT)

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
        with suppress(Unavailable), closing(self._file_lock()) as lock:
            lock.acquire(time.monotonic() + LOCK_TIMEOUT)
            with self.reading() as connection:
                connection.exec_driver_sql("VACUUM")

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

    def _writers(self) -> WriteQueue:
        with self._opening:
            self._queue = self._queue or WriteQueue(self.engine.connect(), self._file_lock())
            return self._queue

    def _file_lock(self) -> FileLock:
        return FileLock(Path(f"{self.path}.lock"))


def _set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it
    connection.execute("PRAGMA foreign_keys = ON")
