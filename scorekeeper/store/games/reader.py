"""Every read of games. None of them waits for a writer, and none judges a move again."""

from collections.abc import Iterator

from ...farkle.history import Entry, Log
from ...farkle.sheet import FinishedTurn, Line, Lines, with_all_rolls
from ...farkle.state import Game, Step
from ...farkle.stats import Tally
from ..database import Database
from ..tables import games
from . import sheet_rows
from .log import StoredPast, TimedEvent, timed_events
from .records import PRESENT, NoSuchGame, Record, load, load_versions, to_record


class Reader:
    def __init__(self, database: Database) -> None:
        self._database = database

    def game(self, game_id: str) -> Record:
        with self._database.reading() as connection:
            return load(connection, game_id)

    def version(self, game_id: str) -> int:
        return self.game(game_id).game.version

    def beginning(self, record: Record) -> Game:
        with self._database.reading() as connection:
            for first in load_versions(connection, record.id, 1, 1):
                return first.game
        raise NoSuchGame

    def entry(self, record: Record, version: int) -> Entry:
        with self._database.reading() as connection:
            return StoredPast(connection, record).entry(version)

    def log(self, record: Record, after: int = 0, limit: int | None = None) -> list[TimedEvent]:
        with self._database.reading() as connection:
            return timed_events(connection, record, after, limit or record.game.version)

    def steps(self, record: Record) -> list[Step]:
        """The moves that have not been undone, oldest first, as they were when made."""
        with self._database.reading() as connection:
            return list(Log(record.game, StoredPast(connection, record)).steps())[::-1]

    def turns(self, game_id: str, after: int, limit: int) -> list[FinishedTurn]:
        with self._database.reading() as connection:
            return sheet_rows.turns(connection, game_id, after, limit)

    def with_all_rolls(self, record: Record, turns: list[FinishedTurn]) -> list[FinishedTurn]:
        with self._database.reading() as connection:
            past = StoredPast(connection, record)
            return [
                with_all_rolls(turn, lambda version: past.entry(version).game) for turn in turns
            ]

    def adjustments(self, record: Record, after: int, limit: int) -> Lines:
        with self._database.reading() as connection:
            return sheet_rows.adjustments(connection, record, after, limit)

    def sheet(self, record: Record) -> Iterator[Line]:
        with self._database.reading() as connection:
            return sheet_rows.whole(connection, record)

    def tallies(self, record: Record) -> dict[int, Tally]:
        with self._database.reading() as connection:
            return sheet_rows.tallies(connection, record)

    def newest(self, limit: int, before: int | None, club: str | None = None) -> list[Record]:
        """Games, newest first; with no club, those of the whole server."""
        query = PRESENT.order_by(games.c.number.desc()).limit(limit)
        if club:
            query = query.where(games.c.club == club)
        if before is not None:
            query = query.where(games.c.number < before)
        with self._database.reading() as connection:
            return [to_record(connection, row) for row in connection.execute(query).all()]

    def every_game(self) -> Iterator[Record]:
        before = None
        while page := self.newest(500, before):
            yield from page
            before = page[-1].number
