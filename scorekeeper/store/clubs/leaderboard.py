"""A club's games taken together: the leaderboard, the results, the players and their rivals."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Row,
    Select,
    Table,
    case,
    cast,
    exists,
    func,
    select,
    tuple_,
)

from ...farkle.stats import Tally
from ..clock import now, stamp
from ..database import Database
from ..games.records import PRESENT, Record, to_record
from ..games.sheet_rows import summed
from ..tables import games, results, seats
from .renames import People


class Selection(NamedTuple):
    """Some of a club's games: by when they began, and by who played."""

    club: str
    since: datetime | None = None
    until: datetime | None = None
    player: str | None = None


class Bookmark(NamedTuple):
    """A place among games that are listed newest first. It holds even if its game is deleted."""

    began_at: str
    game: int  # the number
    rows_given: int = 0  # of that game's results

    def __str__(self) -> str:
        return "_".join(map(str, self))


class LeaderboardRow(NamedTuple):
    name: str
    games: int
    wins: int
    points: int
    average_rank: float
    tally: Tally

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


class KnownPlayer(NamedTuple):
    name: str
    games: int
    last_game_at: str


class Rival(NamedTuple):
    name: str
    games: int
    ahead: int
    behind: int
    level: int


STAMP_WIDTH = len(now())
ROWS_AT_A_TIME = 2000

# By when they began, since old results are stored long after newer games.
_NEWEST_FIRST = games.c.created_at.desc(), games.c.number.desc()
_PEOPLE = {table: People(table) for table in (results, seats)}


class Leaderboard:
    def __init__(self, database: Database) -> None:
        self._database = database

    def standings(self, chosen: Selection, skip: int, limit: int | None) -> list[LeaderboardRow]:
        """Most wins first, then fewest games, then the best places."""
        wins, points, ranks = (
            cast(func.sum(column), BigInteger) for column in results.c["wins", "total", "rank"]
        )
        query = _by_person(results, chosen, wins, points, ranks, *summed(results))
        query = query.order_by(wins.desc(), func.count(), ranks, _PEOPLE[results].key)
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

    def rivals(self, chosen: Selection, skip: int, limit: int) -> list[Rival]:
        """Whom the chosen player has met, most games first."""
        theirs = results.c
        own = _each_seat(results, chosen, theirs.game, theirs.name_key, theirs.rank).subquery()
        records = own.c.rank < theirs.rank, own.c.rank > theirs.rank, own.c.rank == theirs.rank
        query = (
            _by_person(results, Selection(chosen.club), *map(func.count().filter, records))
            .join(own, (own.c.game == theirs.game) & (own.c.name_key != theirs.name_key))
            .order_by(func.count().desc(), _PEOPLE[results].key)
        )
        rows = self._rows(query.offset(skip).limit(limit))
        return [Rival(latest[STAMP_WIDTH:], *counts) for latest, *counts in rows]

    def results(self, chosen: Selection, start: Bookmark | None, limit: int) -> Sequence[Row[Any]]:
        """Newest game first, and its players by rank."""
        c = results.c
        query = _each_seat(
            results,
            chosen,
            games.c.number,
            games.c.id.label("game"),
            c.game_name,
            games.c.created_at.label("began_at"),
            games.c.day,
            _PEOPLE[results].name.label("name"),
            c.rank,
            c.total,
            c.wins.label("won"),
        )
        query = query.where(*_from(start))
        return self._rows(query.order_by(*_NEWEST_FIRST, c.rank, c.name_key).limit(limit))

    def every_result(self, chosen: Selection) -> Iterator[Row[Any]]:
        """As `results`, with only a few games in memory at a time."""
        rows = self.results(chosen, None, ROWS_AT_A_TIME)
        while len(rows) == ROWS_AT_A_TIME:
            cut_short = Bookmark(rows[-1].began_at, rows[-1].number)
            yield from (row for row in rows if row.number != cut_short.game)
            rows = self.results(chosen, cut_short, ROWS_AT_A_TIME)
        yield from rows

    def games(
        self, chosen: Selection, statuses: Sequence[str], start: Bookmark | None, limit: int
    ) -> list[Record]:
        """Newest first."""
        only = [games.c.club == chosen.club, *_began_within(chosen)]
        only += _from(start)
        if statuses:
            only.append(games.c.status.in_(statuses))
        if chosen.player:
            people = _PEOPLE[seats]
            called = seats.c.game == games.c.number, people.called(chosen.club, chosen.player)
            only.append(exists().select_from(people.rows).where(*called))
        query = PRESENT.where(*only).order_by(*_NEWEST_FIRST).limit(limit)
        with self._database.reading() as connection:
            return [to_record(connection, row) for row in connection.execute(query).all()]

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


def _from(start: Bookmark | None) -> list[ColumnElement[bool]]:
    """The bookmark's game, and older ones."""
    return [tuple_(games.c.created_at, games.c.number) <= start[:2]] if start else []


def _began_within(chosen: Selection) -> list[ColumnElement[bool]]:
    began, only = games.c.created_at, []
    # The plain comparisons are there for the index.
    if chosen.since:
        only += [began >= min(_stamps(chosen.since)), began >= _for_each_game(chosen.since)]
    if chosen.until:
        only += [began < max(_stamps(chosen.until)), began < _for_each_game(chosen.until)]
    return only


def _for_each_game(end: datetime) -> ColumnElement[str]:
    """A game with a day but no time is at noon on that day, in the offset that `end` has."""
    moment, on_the_clock = _stamps(end)
    return case((games.c.day.is_(None), moment), else_=on_the_clock)


def _stamps(end: datetime) -> tuple[str, str]:
    return stamp(end), stamp(end.replace(tzinfo=UTC))
