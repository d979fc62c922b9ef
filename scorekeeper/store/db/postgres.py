"""PostgreSQL: any number of servers, a lock per game, and LISTEN/NOTIFY between them."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import BoundedSemaphore, Event, Lock
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, Table, event, func, select, text

from ..database import LOCK_TIMEOUT, Database, Unavailable, Unusable, driver, make_engine

LONG_SILENCE = 600  # seconds that a migration or a copy may wait for one answer
RECHECK_SECONDS = 3

_TIMEOUTS = {
    "lock_timeout": LOCK_TIMEOUT,
    # A server that freezes in mid-move, or gives up on it, must not hold its game's lock for ever.
    "idle_in_transaction_session_timeout": 30,
    "statement_timeout": 30,
}
_LOCK = text("SELECT pg_advisory_xact_lock(hashtextextended(:subject, 0))")
# Every writer shares the lock (0, 0), so whoever holds it exclusively writes alone.
_LOCK_AS_A_WRITER = text(
    "SELECT pg_advisory_xact_lock_shared(0, 0), "
    "pg_advisory_xact_lock(hashtextextended(:subject, 0))"
)
_LOCK_OUT_WRITERS = text("SELECT pg_advisory_xact_lock(0, 0)")
_NOTIFY = text("SELECT pg_notify('scorekeeper', :change)")


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        self.place = url.set(query={}).render_as_string(hide_password=True)
        self.name = url.database or "scorekeeper"
        # Keepalives end a connection to a host that has vanished without a word.
        defaults = {"connect_timeout": "4", "keepalives_idle": "10", "tcp_user_timeout": "15000"}
        url = url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
        try:
            self.engine = make_engine(url, pool_pre_ping=True, client_encoding="utf8")
        except ImportError:
            raise Unusable(
                "PostgreSQL needs the postgres extra: pip install '.[postgres]'"
            ) from None
        event.listen(self.engine, "do_connect", _connect)
        self._queues: WeakValueDictionary[str, BoundedSemaphore] = WeakValueDictionary()
        self._queues_lock = Lock()

    @contextmanager
    def writing(self, subject: str) -> Iterator[Connection]:
        # Writers of one subject queue here, or a locked game would take every connection.
        with self._queues_lock:
            queue = self._queues.setdefault(subject, BoundedSemaphore())
        if not queue.acquire(timeout=LOCK_TIMEOUT):
            raise Unavailable("the game is locked")
        try:
            with self._transaction() as connection:
                connection.execute(_LOCK_AS_A_WRITER, {"subject": subject})
                yield connection
        finally:
            queue.release()

    @contextmanager
    def writing_alone(self) -> Iterator[Connection]:
        with self._transaction() as connection:
            self.lock_everything(connection)
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self._long_transaction("READ COMMITTED") as connection:
            self.lock(connection, "migrations")
            encoding = connection.scalar(text("SHOW server_encoding"))
            if encoding not in ("UTF8", "SQL_ASCII"):
                raise Unusable(f"The database at {self.place} is in {encoding}. It must be UTF8.")
            yield connection

    def snapshot(self) -> AbstractContextManager[Connection]:
        return self._long_transaction("REPEATABLE READ READ ONLY")

    def lock(self, connection: Connection, subject: str) -> None:
        connection.execute(_LOCK, {"subject": subject})

    def lock_everything(self, connection: Connection) -> None:
        connection.execute(_LOCK_OUT_WRITERS)

    def announce(self, connection: Connection, game_id: str, version: int) -> None:
        connection.execute(_NOTIFY, {"change": f"{game_id} {version}"})

    def changes(self, stop: Event) -> Iterator[tuple[str, int] | None]:
        with self.reading() as connection:
            connection.exec_driver_sql("LISTEN scorekeeper")
            listener = driver(connection)
            try:
                recheck = 0.0
                while not stop.is_set():
                    # Look at every game now and then, since a restore sends no notice, and a
                    # connection that has frozen would never bring one.
                    if time.monotonic() > recheck:
                        connection.exec_driver_sql("SELECT 1")
                        yield None
                        recheck = time.monotonic() + RECHECK_SECONDS
                    for notice in listener.notifies(timeout=0.25):
                        game_id, version = notice.payload.split()
                        yield game_id, int(version)
            finally:
                connection.invalidate()  # back in the pool it would go on collecting notices

    def check_in_place(self) -> None:
        """PostgreSQL ends the connections to a database that it drops."""

    def purge_deleted(self, thorough: bool = False) -> None:
        """Autovacuum clears the tables in time, and only PostgreSQL can recycle its own WAL."""

    def compact(self) -> None:
        """Autovacuum does this."""

    def damage(self) -> None:
        """PostgreSQL looks after its own files."""

    def resume_numbering(self, connection: Connection, table: Table) -> None:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))

    @contextmanager
    def _transaction(self, isolation: str = "READ COMMITTED") -> Iterator[Connection]:
        with self.reading() as connection:
            # Whatever the cluster's default, a statement must see what the lock waited for.
            connection.exec_driver_sql(f"BEGIN ISOLATION LEVEL {isolation}")
            yield connection
            connection.commit()

    @contextmanager
    def _long_transaction(self, isolation: str) -> Iterator[Connection]:
        try:
            with self._transaction(isolation) as connection:
                driver(connection).longest_silence = LONG_SILENCE
                for timeout in _TIMEOUTS:
                    connection.exec_driver_sql(f"SET LOCAL {timeout} = '{LONG_SILENCE}s'")
                yield connection
        finally:
            self.engine.dispose()  # so that no request gets the connection with long timeouts


def _connect(_: object, __: object, arguments: Any, options: Any) -> Any:
    from .postgres_connection import TimedConnection

    connection = TimedConnection.connect(*arguments, **{**options, "autocommit": True})
    connection.execute("; ".join(f"SET {name} = '{s}s'" for name, s in _TIMEOUTS.items()))
    # An answered move must outlive a crash. Any setting but off waits for the disk.
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false) "
        "WHERE current_setting('synchronous_commit') = 'off'"
    )
    return connection
