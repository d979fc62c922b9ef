"""SQLite: one file, one writer, every commit synced."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import Event

from sqlalchemy import URL, Connection, event

from .database import PATIENCE, Database, Unusable, make_engine
from .prepared import driver
from .stamps import new_id
from .write_lock import WriteLock

POLL_SECONDS = 0.05
MIGRATION_PATIENCE = 60


class SQLite(Database):
    def __init__(self, url: URL) -> None:
        if url.database in (None, "", ":memory:"):
            raise Unusable("An SQLite URL needs a file, as in sqlite:///games.db.")
        self.path = Path(str(url.database)).expanduser().resolve()
        self.place = str(self.path)
        self.engine = make_engine(
            url.set(database=self.place), connect_args={"timeout": PATIENCE}, paramstyle="named"
        )
        event.listen(self.engine, "connect", _set_pragmas)
        self._lock = WriteLock(Path(f"{self.path}.lock"))
        self._writer: Connection | None = None

    def writing(self, subject: str) -> AbstractContextManager[Connection]:
        return self._as_writer("BEGIN IMMEDIATE")

    def migrating(self) -> AbstractContextManager[Connection]:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._as_writer("PRAGMA journal_mode = WAL", MIGRATION_PATIENCE):
            pass
        return self._as_writer("BEGIN IMMEDIATE", MIGRATION_PATIENCE)

    def lock(self, connection: Connection, subject: str) -> None:
        """The one writer holds the whole file already."""

    def announce(self, connection: Connection, game_id: str, version: int) -> None:
        """Other servers see the commit itself, in `changes`."""

    def changes(self, stop: Event) -> Iterator[None]:
        seen = None
        while not stop.wait(POLL_SECONDS):
            # On the writer's connection this moves only when another process has committed.
            with self._as_writer("BEGIN") as connection:
                version = connection.exec_driver_sql("PRAGMA data_version").scalar()
            if version != seen:
                seen = version
                yield None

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
        if self._writer:
            self._writer.close()
            self._writer = None
        super().close()
        self._lock.close()

    @contextmanager
    def _as_writer(self, begin: str, patience: float = PATIENCE) -> Iterator[Connection]:
        try:
            with self._lock.held(patience):
                # Writers share one connection, whose page cache no other commit then empties.
                connection = self._writer = self._writer or self.engine.connect()
                transaction = driver(connection)
                try:
                    transaction.execute(begin).close()
                    yield connection
                    transaction.commit()
                except BaseException:
                    transaction.rollback()
                    raise
        except Exception as error:
            self._raise_if_outage(error)
            raise


def _set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it
    connection.execute("PRAGMA foreign_keys = ON")
