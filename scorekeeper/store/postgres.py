"""PostgreSQL: any number of servers, a lock per game, and LISTEN/NOTIFY between them."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any

from sqlalchemy import URL, Connection, event, text

from .database import LOCK_TIMEOUT, Database, Unusable, driver, make_engine

_LOCK = text("SELECT pg_advisory_xact_lock(hashtextextended(:subject, 0))")
_NOTIFY = text("SELECT pg_notify('scorekeeper', :change)")


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        self.place = url.set(query={}).render_as_string(hide_password=True)
        # Keepalives end a connection to a host that has vanished without a word.
        defaults = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "15000"}
        url = url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
        try:
            self.engine = make_engine(url, pool_pre_ping=True, client_encoding="utf8")
        except ImportError:
            raise Unusable(
                "PostgreSQL needs the postgres extra: pip install '.[postgres]'"
            ) from None
        event.listen(self.engine, "connect", _set_timeouts)

    @contextmanager
    def writing(self, subject: str) -> Iterator[Connection]:
        with self._transaction() as connection:
            self.lock(connection, subject)
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self._transaction() as connection:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            self.lock(connection, "migrations")
            yield connection

    def lock(self, connection: Connection, subject: str) -> None:
        connection.execute(_LOCK, {"subject": subject})

    def announce(self, connection: Connection, game_id: str, version: int) -> None:
        connection.execute(_NOTIFY, {"change": f"{game_id} {version}"})

    def changes(self, stop: Event) -> Iterator[tuple[str, int] | None]:
        with self.reading() as connection:
            connection.exec_driver_sql("LISTEN scorekeeper")
            listener = driver(connection)
            try:
                yield None
                while not stop.is_set():
                    for notice in listener.notifies(timeout=0.25):
                        game_id, version = notice.payload.split()
                        yield game_id, int(version)
            finally:
                connection.invalidate()  # back in the pool it would go on collecting notices

    def compact(self) -> None:
        """Autovacuum does this."""

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self.reading() as connection:
            # Whatever the cluster's default, a statement must see what the lock waited for.
            connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED")
            yield connection
            connection.commit()


def _set_timeouts(connection: Any, _: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_TIMEOUT}s'")
    # A server that freezes in mid-move must not hold its game's lock for ever.
    connection.execute("SET idle_in_transaction_session_timeout = '30s'")
