"""The games on a club's leaderboard, reduced to what shows that two of them are the same."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from ...farkle.names import name_key
from ...farkle.old_games import day_of
from ...farkle.state import Game
from ...spreadsheets.cells import single_spaced
from ..clock import stamp
from ..tables import games, renames, results

# An old result may be stored at noon in UTC. This covers its day and night in any time zone.
SAME_DAY = timedelta(hours=30)

Totals = tuple[tuple[str, int], ...]  # each person's


class Counted(NamedTuple):
    began: datetime
    totals: Totals
    is_old_result: bool
    day: str | None  # of an old result whose time is not known
    id: str = ""
    number: int = 0


class CountedGames:
    """Reads a club's games, with merged names as one person."""

    def __init__(self, connection: Connection, club: str) -> None:
        merged = select(renames.c.from_key, renames.c.person_key).where(renames.c.club == club)
        self._people = {row.from_key: row.person_key for row in connection.execute(merged)}
        self._club = club

    def read(self, connection: Connection, *where: ColumnElement[bool]) -> list[Counted]:
        own = games.c["number", "id", "created_at", "day"]
        query = select(*own, *results.c["name_key", "total", "turns"]).join_from(games, results)
        rows = connection.execute(query.where(games.c.club == self._club, *where).order_by(own[0]))
        found = []
        for (number, id, began_at, day), group in groupby(rows, lambda row: row[:4]):
            seats = list(group)
            totals = self.totals((seat.name_key, seat.total) for seat in seats)
            is_old = not any(seat.turns for seat in seats)
            found.append(Counted(datetime.fromisoformat(began_at), totals, is_old, day, id, number))
        return found

    def describe(self, game: Game, began_at: str) -> Counted:
        """A finished game that is not stored yet, as `read` would give it."""
        totals = self.totals((name_key(p.name), p.total) for p in game.players if p.played)
        began = datetime.fromisoformat(began_at)
        return Counted(began, totals, game.totals_only, day_of(game, began_at))

    def totals(self, by_name_key: Iterable[tuple[str, int]]) -> Totals:
        people = ((self._people.get(name, name), total) for name, total in by_name_key)
        return tuple(sorted((single_spaced(person), total) for person, total in people))


class Twins:
    """Pairs incoming games with equal ones among those given, one for one.

    Equal games can be different games, as when two old results of one day end alike. So each of
    those given stands for only one that comes in.
    """

    def __init__(self, given: Iterable[Counted]) -> None:
        self._unpaired: defaultdict[tuple[Totals, bool], list[Counted]] = defaultdict(list)
        for game in sorted(given, key=lambda it: it.began):
            self._unpaired[game.totals, game.is_old_result].append(game)

    def pair(self, game: Counted, with_old_result: bool) -> Counted | None:
        """Takes the twin of that kind that began nearest in time, if one is left."""
        alike = self._unpaired[game.totals, with_old_result]
        later = bisect_left(alike, game.began, key=lambda it: it.began)
        near = [at for at in (later - 1, later) if 0 <= at < len(alike)]
        near = [at for at in near if _began_together(game, alike[at])]
        if not near:
            return None
        return alike.pop(min(near, key=lambda at: abs(alike[at].began - game.began)))


def began_near(began_at: str) -> ColumnElement[bool]:
    """Picks the games that could be twins of one which began then."""
    began = datetime.fromisoformat(began_at)
    # An imported game can have any time, even at either end of the calendar.
    earliest = began - min(SAME_DAY, began - datetime.min.replace(tzinfo=UTC))
    latest = began + min(SAME_DAY, datetime.max.replace(tzinfo=UTC) - began)
    return games.c.created_at.between(stamp(earliest), stamp(latest))


def _began_together(one: Counted, other: Counted) -> bool:
    """An old result's time is rough, and may have been read in another time zone."""
    is_exact = (one.day and other.day) or not (one.is_old_result or other.is_old_result)
    return one.began == other.began if is_exact else abs(one.began - other.began) <= SAME_DAY
