"""Storing a long game, or many lines, a piece at a time, so that others can write in between.

Until its last write the game has no club, nobody knows its id, and no list shows it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any, cast

from sqlalchemy import Connection, Executable, select

from ..database import Database, Unavailable
from ..stamps import now
from ..tables import games

PIECE = 250  # rows
ABANDONED_AFTER = timedelta(minutes=10)

_STATUS = "staged"
IS_WHOLE = games.c.status != _STATUS


class _Piecemeal:
    """Stands in for a connection, and gives each piece of a statement's rows a write of its own."""

    def __init__(self, database: Database, game_id: str) -> None:
        self._database, self._game_id = database, game_id

    def execute(self, statement: Executable, rows: dict[str, Any] | list[dict[str, Any]]) -> None:
        rows = rows if isinstance(rows, list) else [rows]
        for first in range(0, len(rows), PIECE):
            with self._database.writing(self._game_id) as connection:
                connection.execute(statement, rows[first : first + PIECE])


@contextmanager
def staged(database: Database, game_id: str) -> Iterator[tuple[int, Connection]]:
    """A new game's number, and a way to write its rows. They go unless it is given a status."""
    _drop_abandoned(database)
    row = {"id": game_id, "rules": "", "status": _STATUS, "created_at": now()}
    with database.writing(game_id) as connection:
        inserted: Any = connection.execute(games.insert(), row).inserted_primary_key
    try:
        yield inserted.number, cast(Connection, _Piecemeal(database, game_id))
    finally:
        with suppress(Unavailable):
            _drop(database, game_id)


def _drop_abandoned(database: Database) -> None:
    """What a server had staged when it was stopped."""
    old = games.c.created_at < now(-ABANDONED_AFTER)
    with database.reading() as connection:
        abandoned = connection.scalars(select(games.c.id).where(~IS_WHOLE, old)).all()
    for game_id in abandoned:
        _drop(database, game_id)


def _drop(database: Database, game_id: str) -> None:
    with database.writing(game_id) as connection:
        connection.execute(games.delete().where(games.c.id == game_id, ~IS_WHOLE))
