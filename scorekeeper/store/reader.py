"""Every read of games. None of them waits for a writer."""

from collections.abc import Iterator

from sqlalchemy import bindparam, func, select

from ..farkle.sheet import FinishedTurn, finished_turns
from . import results
from .database import Database
from .prepared import Prepared
from .records import (
    LATEST_VERSION,
    PRESENT,
    Logged,
    NoSuchGame,
    Record,
    StoredPast,
    load,
    load_log,
    to_record,
)
from .tables import games

_VERSION = Prepared(select(LATEST_VERSION).select_from(games).where(games.c.id == bindparam("id")))


class Reader:
    def __init__(self, database: Database) -> None:
        self._database = database

    def game(self, game_id: str) -> Record:
        with self._database.reading() as connection:
            return load(connection, game_id)

    def version(self, game_id: str) -> int:
        with self._database.reading() as connection:
            row = _VERSION.run(connection, {"id": game_id})
        if row is None:
            raise NoSuchGame
        return int(row[0])

    def log(self, record: Record, after: int = 0, limit: int | None = None) -> list[Logged]:
        with self._database.reading() as connection:
            return load_log(connection, record, after, limit or record.game.version)

    def turns(self, record: Record) -> list[FinishedTurn]:
        with self._database.reading() as connection:
            return finished_turns(record.game, StoredPast(connection, record))

    def newest(
        self, limit: int, before: int | None, club: str | None = None, status: str | None = None
    ) -> list[Record]:
        """Games, newest first; with no club, those of the whole server."""
        query = PRESENT.order_by(games.c.number.desc()).limit(limit)
        if club:
            query = query.where(games.c.club == club)
        if status:
            query = query.where(games.c.status == status)
        if before is not None:
            query = query.where(games.c.number < before)
        with self._database.reading() as connection:
            return [to_record(row) for row in connection.execute(query).all()]

    def every_game(self) -> Iterator[Record]:
        before = None
        while page := self.newest(500, before):
            yield from page
            before = page[-1].number

    def leaderboard(self, club: str, skip: int, limit: int) -> list[results.Standing]:
        with self._database.reading() as connection:
            return results.leaderboard(connection, club, skip, limit)

    def ping(self) -> None:
        with self._database.reading() as connection:
            connection.scalar(select(func.max(games.c.number)))
