"""Leaving a game out of the leaderboard when a merge or an archive has brought it in twice."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain, groupby
from typing import NamedTuple

from sqlalchemy import Connection, select

from ...farkle.moves import ChangeGame
from ...farkle.refusals import Refusal
from ..games.changes import Changes
from ..games.records import load
from ..tables import games, results
from .renames import People

# An old result is stored at noon in UTC. This covers its day and night in any time zone.
SAME_DAY = timedelta(hours=30)

_PEOPLE = People(results)


class _Counted(NamedTuple):
    id: str
    began: datetime
    is_old_result: bool
    totals: tuple[tuple[str, int], ...]  # each person's

    @property
    def play(self) -> tuple[object, ...]:
        """Equal for two copies of a game."""
        return self.began, self.is_old_result, self.totals


def leave_out(changes: Changes, game_id: str) -> None:
    with suppress(Refusal):  # it has been deleted meanwhile, or its log is full
        changes.enter(load(changes.connection, game_id), ChangeGame(counted=False))


def drop_equal_games(
    changes: Changes, club: str, own: Collection[str], arrived: Collection[str]
) -> None:
    """Leaves out each game that arrived with the start and the totals of one of the club's own.

    An equal old result is deleted, since it holds nothing more and would list its upload twice.
    """
    counted = list(_games_with_totals(changes.connection, club))
    unpaired = Counter(game.play for game in counted if game.id in own)
    rematches = select(games.c.id, games.c.rematch_of).where(games.c.rematch_of.is_not(None))
    linked = set(chain(*changes.connection.execute(rematches.where(games.c.club == club))))
    for game in counted:
        if game.id in arrived and unpaired[game.play]:
            unpaired[game.play] -= 1
            if game.is_old_result and game.id not in linked:
                changes.drop(game.id)
            else:
                leave_out(changes, game.id)


def results_of_played_games(
    connection: Connection, club: str, arrived: Collection[str]
) -> list[str]:
    """The old results that repeat a game which was scored in the app, one for each such game.

    Of the two, one is among the games that have `arrived`, and the other is not.
    """
    counted = list(_games_with_totals(connection, club))
    played = defaultdict(list)
    for game in counted:
        if not game.is_old_result:
            played[game.totals, game.id in arrived].append(game)
    repeats = []
    for result in (game for game in counted if game.is_old_result):
        alike = played[result.totals, result.id not in arrived]
        if same := next((it for it in alike if abs(it.began - result.began) <= SAME_DAY), None):
            alike.remove(same)
            repeats.append(result.id)
    return repeats


def _games_with_totals(connection: Connection, club: str) -> Iterator[_Counted]:
    query = (
        select(games.c.id, games.c.created_at, results.c.turns, _PEOPLE.key, results.c.total)
        .select_from(_PEOPLE.rows.join(games, games.c.number == results.c.game))
        .where(results.c.club == club)
        .order_by(games.c.number)
    )
    for (game_id, began_at, has_turns), rows in groupby(
        connection.execute(query), lambda row: (row.id, row.created_at, row.turns > 0)
    ):
        totals = tuple(sorted((person, total) for *_, person, total in rows))
        yield _Counted(game_id, datetime.fromisoformat(began_at), not has_turns, totals)
