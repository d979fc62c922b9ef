"""The few statements that every move or poll runs, compiled once."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection


class Prepared:
    """A Core statement that goes straight to the driver, as Core's result handling costs more
    than the statement. So it may hold no literal values, and only columns that need no conversion.
    """

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._sql: dict[str, str] = {}

    def run(self, connection: Connection, values: dict[str, Any]) -> Sequence[Any] | None:
        """The one row that the statement gives, if it gives any."""
        dialect = connection.dialect
        if dialect.name not in self._sql:
            self._sql[dialect.name] = str(self._statement.compile(dialect=dialect))
        cursor = driver(connection).execute(self._sql[dialect.name], values)
        rows = cursor.fetchall() if cursor.description else None
        return rows[0] if rows else None


def driver(connection: Connection) -> Any:
    return connection.connection.dbapi_connection
