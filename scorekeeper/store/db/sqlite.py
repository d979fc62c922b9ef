"""SQLite: one file, which has one writer at a time and is synced at every commit."""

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
from . import disk
from .file_lock import FileLock
from .file_watch import FileTaken, FileWatch
from .purge import Purge
from .write_queue import WriteQueue

POLL_SECONDS = 0.05
MIGRATION_TIMEOUT = 600


class SQLite(Database):
    def __init__(self, url: URL) -> None:
        if url.database in (None, "", ":memory:"):
            raise Unusable("An SQLite URL needs a file, as in sqlite:///games.db.")
        self.path = Path(str(url.database)).expanduser().resolve()
        self.place, self.name = str(self.path), self.path.stem
        if sqlite3.sqlite_version_info < (3, 33):
            raise Unusable(
                f"This Python has SQLite {sqlite3.sqlite_version}, and 3.33 or later is needed. "
                "Use a newer Python, or PostgreSQL."
            )
        url = url.set(database=self.place)
        self.engine = make_engine(url, connect_args={"timeout": LOCK_TIMEOUT})
        # Insert many rows with one statement. When another thread is busy, each statement has to
        # wait for the interpreter, and a writer would do that waiting with the write lock held.
        self.engine.dialect.use_insertmanyvalues_wo_returning = True
        # A new connection would make an empty file, or pair another file with this one's WAL.
        event.listen(self.engine, "do_connect", lambda *_: self._watch.check_unconnected())
        event.listen(self.engine, "connect", _set_pragmas)
        event.listen(self.engine, "connect", lambda *_: self._watch.check())
        self._watch = FileWatch(self.path)
        self._has_rescued = False
        self._purge = Purge(self._between_commits)
        self._queue: WriteQueue | None = None
        self._opening = Lock()

    @classmethod
    def at(cls, path: Path) -> "SQLite":
        return cls(URL.create("sqlite", database=str(path)))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self._watch.check_after_a_failure()
        with super().reading() as connection:
            yield connection

    @contextmanager
    def writing(self, subject: str, timeout: float = LOCK_TIMEOUT) -> Iterator[Connection]:
        try:
            with self._rescuing():
                self._watch.check_after_a_failure()
                with self._writers().turn(timeout) as connection:
                    yield connection
                    self._watch.check_and_mark(driver(connection))
                self._watch.note_generation()
        except Exception as error:
            self._raise_if_outage(error)
            raise

    def writing_alone(self) -> AbstractContextManager[Connection]:
        return self.writing("everything")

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

    def lock_everything(self, connection: Connection) -> None:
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

    def check_in_place(self) -> None:
        with self._rescuing(), self.reading() as connection:
            self._watch.check(driver(connection))

    def lies_beside_another_wal(self) -> bool:
        """Whether the file, which has no WAL, has taken the place of one that had."""
        with self.reading() as connection:
            mode = connection.exec_driver_sql("PRAGMA journal_mode").scalar()
        return mode != "wal" and self._beside("-wal").exists()

    def purge_deleted(self, thorough: bool = False) -> None:
        self._purge.run(thorough)

    def compact(self) -> None:
        with suppress(Unavailable, OSError), self._between_commits() as sqlite:
            disk.rebuild(sqlite)

    def tidy(self) -> None:
        """Take the WAL into the file, and give back the space of deleted games if that is quick."""
        with self._between_commits() as sqlite:
            if disk.bytes_in_use(sqlite) < disk.QUICK_TO_REBUILD:
                disk.rebuild(sqlite)
            else:
                disk.empty_wal(sqlite)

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

    def copy_to(self, file: Path) -> None:
        """Write one moment of the database to a new file."""
        with self.reading() as connection:
            file.touch(mode=0o600, exist_ok=False)
            connection.exec_driver_sql("VACUUM INTO ?", (str(file.resolve()),))

    def move_to(self, file: Path) -> None:
        """Move the files out of the way just as they are, however damaged."""
        self.close()
        with self._locked(MIGRATION_TIMEOUT):
            for ending in "", "-wal", "-journal":
                with suppress(FileNotFoundError):
                    self._beside(ending).rename(f"{file}{ending}")
            self._beside("-shm").unlink(missing_ok=True)

    def close(self) -> None:
        self._purge.cancel()
        if self._queue:
            self._queue.close()
            self._queue = None
        super().close()
        self._watch = FileWatch(self.path)
        # The last connection to close takes the WAL into the database. Leave nothing else behind.
        if self._beside(".lock").exists() and not self._beside("-wal").exists():
            with suppress(Unavailable, OSError), self._locked(0) as lock:
                lock.remove()

    def _raise_if_outage(self, error: BaseException) -> None:
        try:
            super()._raise_if_outage(error)
        except Unavailable:
            self._watch.check_unconnected()  # it names the cause better than SQLite does
            raise

    @contextmanager
    def _rescuing(self) -> Iterator[None]:
        """If the file turns out to be taken, empty the WAL into it, wherever it is now.

        The file then has every answered move, and the WAL cannot damage one that took its place.
        It is done only once, since another process may go on to use the WAL.
        """
        try:
            yield
        except FileTaken:
            if self._queue and not self._has_rescued:
                self._has_rescued = True
                alone = self._queue.between_commits(LOCK_TIMEOUT)
                with suppress(Unavailable, OSError), alone as sqlite:
                    disk.empty_wal(sqlite)
            raise

    @contextmanager
    def _between_commits(self) -> Iterator[sqlite3.Connection]:
        self.check_in_place()
        with self._writers().between_commits(LOCK_TIMEOUT) as sqlite:
            yield sqlite
        self._watch.note_generation()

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
