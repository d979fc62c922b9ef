"""A club's games taken together: the leaderboard, the results and the players."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Row, Select, Table, cast, exists, func, select

from ...farkle.stats import Tally
from ..database import Database
from ..games.reader import Reader
from ..games.records import Record
from ..games.sheet import summed
from ..stamps import now
from ..tables import games, results, seats
from .renames import People


class Selection(NamedTuple):
    """Some of a club's games: by when they began, and by who played."""

    club: str
    since: str | None = None
    until: str | None = None
    player: str | None = None


class LeaderboardRow(NamedTuple):
    name: str
    games: int
    wins: int
    points: int
    average_rank: float
    tally: Tally


class KnownPlayer(NamedTuple):
    name: str
    games: int
    last_game_at: str


STAMP_WIDTH = len(now())
_PEOPLE = {table: People(table) for table in (results, seats)}


class Leaderboard:
    def __init__(self, database: Database, read: Reader) -> None:
        self._database = database
        self._read = read

    def standings(self, chosen: Selection, skip: int, limit: int | None) -> list[LeaderboardRow]:
        """Most wins first, then fewest games."""
        sums = (cast(func.sum(column), BigInteger) for column in results.c["wins", "total", "rank"])
        query = _by_person(results, chosen, *sums, *summed(results))
        query = query.order_by(func.sum(results.c.wins).desc(), func.count(), _PEOPLE[results].key)
        rows = self._rows(query.offset(skip).limit(limit))
        return [
            LeaderboardRow(latest[STAMP_WIDTH:], count, wins, points, ranks / count, Tally(*tally))
            for latest, count, wins, points, ranks, *tally in rows
        ]

    def players(self, club: str, skip: int, limit: int) -> list[KnownPlayer]:
        """Whoever has sat at one of the club's games, those who did so last first."""
        query = _by_person(seats, Selection(club))
        query = query.order_by(func.max(games.c.created_at).desc(), _PEOPLE[seats].key)
        return [
            KnownPlayer(latest[STAMP_WIDTH:], count, latest[:STAMP_WIDTH])
            for latest, count in self._rows(query.offset(skip).limit(limit))
        ]

    def results(
        self, chosen: Selection, from_game: int | None, limit: int | None
    ) -> Sequence[Row[Any]]:
        """Newest game first, and its players by rank."""
        c = results.c
        query = _each_seat(
            results,
            chosen,
            games.c.number,
            games.c.id.label("game"),
            c.game_name,
            games.c.created_at.label("began_at"),
            _PEOPLE[results].name.label("name"),
            c.rank,
            c.total,
            c.wins.label("won"),
        )
        if from_game is not None:
            query = query.where(games.c.number <= from_game)
        query = query.order_by(games.c.number.desc(), c.rank, c.name_key)
        return self._rows(query.limit(limit))

    def games(
        self, chosen: Selection, status: str | None, before: int | None, limit: int
    ) -> list[Record]:
        """Newest first."""
        only = _began_within(chosen)
        if status:
            only.append(games.c.status == status)
        if chosen.player:
            people = _PEOPLE[seats]
            called = seats.c.game == games.c.number, people.called(chosen.club, chosen.player)
            only.append(exists().select_from(people.rows).where(*called))
        return self._read.newest(limit, before, chosen.club, *only)

    def _rows(self, query: Select[Any]) -> Sequence[Any]:
        with self._database.reading() as connection:
            return connection.execute(query).all()


def _by_person(table: Table, chosen: Selection, *figures: ColumnElement[Any]) -> Select[Any]:
    people = _PEOPLE[table]
    # Times are of one width, so this is when each last played, followed by that spelling.
    latest = func.max(games.c.created_at + people.name)
    query = _each_seat(table, chosen, latest, func.count(), *figures)
    return query.where(table.c.club == chosen.club).group_by(people.key)


def _each_seat(table: Table, chosen: Selection, *columns: ColumnElement[Any]) -> Select[Any]:
    people = _PEOPLE[table]
    query = select(*columns).select_from(people.rows.join(games, games.c.number == table.c.game))
    if chosen.player:
        query = query.where(people.called(chosen.club, chosen.player))
    return query.where(games.c.club == chosen.club, *_began_within(chosen))


def _began_within(chosen: Selection) -> list[ColumnElement[bool]]:
    since = [games.c.created_at >= chosen.since] if chosen.since else []
    return since + ([games.c.created_at < chosen.until] if chosen.until else [])
