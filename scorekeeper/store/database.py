"""What the store needs from a database: transactions, and news of other servers' writes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, exc

LOCK_TIMEOUT = 3  # seconds to wait for a lock or a connection before giving up


class Unavailable(Exception):
    """The database cannot be used just now."""


class Unusable(Exception):
    """The database cannot be used until a person acts. The message is one line."""


class Database(ABC):
    place: str  # where the data is, fit to print
    name: str  # without the folder or the host; backups are named after it
    engine: Engine

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection on which each statement sees what is committed."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except Exception as error:
            self._raise_if_outage(error)
            raise

    @abstractmethod
    def writing(self, subject: str) -> AbstractContextManager[Connection]:
        """A transaction that keeps out every other writer of the subject, such as a game's id."""

    @abstractmethod
    def writing_alone(self) -> AbstractContextManager[Connection]:
        """A transaction that keeps out every other writer, whatever its subject."""

    @abstractmethod
    def migrating(self) -> AbstractContextManager[Connection]:
        """A transaction that waits for any other server's migration."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[Connection]:
        """A connection for long reading, which sees one moment of the database throughout."""

    @abstractmethod
    def lock(self, connection: Connection, subject: str) -> None:
        """Keep out the writers of one more subject for the rest of a transaction."""

    @abstractmethod
    def lock_everything(self, connection: Connection) -> None:
        """Keep out every other writer for the rest of a transaction."""

    @abstractmethod
    def announce(self, connection: Connection, game_id: str, version: int) -> None:
        """Have the commit tell other servers that the game has changed."""

    @abstractmethod
    def changes(self, stop: Event) -> Iterator[tuple[str, int] | None]:
        """The id and version of each game that another server writes, until `stop` is set.

        None means that any game may have changed. It always comes first.
        """

    @abstractmethod
    def check_in_place(self) -> None:
        """Raise Unavailable if what is open is no longer the database that `place` names."""

    @abstractmethod
    def purge_deleted(self, thorough: bool = False) -> None:
        """Clear deleted rows out of the database's files, where the database allows that.

        Call it after the deletion is committed, outside any transaction. It never raises.
        With `thorough` it may keep other writers waiting for some seconds.
        """

    @abstractmethod
    def compact(self) -> None:
        """Give unused space back to the disk. It may take long, and is never needed."""

    @abstractmethod
    def damage(self) -> str | None:
        """What is wrong with the database's own files, if anything is."""

    @abstractmethod
    def resume_numbering(self, connection: Connection, table: Table) -> None:
        """Number new rows after those that were inserted with their own numbers."""

    def close(self) -> None:
        """Let go of every connection. Later use opens new ones."""
        self.engine.dispose()

    def _raise_if_outage(self, error: BaseException) -> None:
        """Tell a database that is locked, full or gone from a fault in this program."""
        cause, dbapi = getattr(error, "orig", error), self.engine.dialect.loaded_dbapi
        faults = dbapi.IntegrityError, dbapi.ProgrammingError, dbapi.DataError
        outages = dbapi.Error, exc.TimeoutError, OSError
        if isinstance(cause, outages) and not isinstance(cause, faults):
            raise Unavailable(first_line(error)) from error


def make_engine(url: URL, **options: object) -> Engine:
    # Transactions are begun by hand, so that a plain read costs one statement.
    return create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=16,
        max_overflow=0,  # or a busy server would open and close connections all the time
        pool_timeout=LOCK_TIMEOUT,
        pool_use_lifo=True,
        **options,
    )


def driver(connection: Connection) -> Any:
    """The sqlite3 or psycopg connection underneath."""
    return connection.connection.dbapi_connection


def first_line(error: BaseException) -> str:
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]
