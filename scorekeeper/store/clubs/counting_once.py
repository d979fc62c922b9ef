"""Leaving a game out of the leaderboard when a merge or an archive has brought it in twice."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection, select

from ...farkle.moves import ChangeGame
from ...farkle.refusals import Refusal
from ..games.records import NoSuchGame, load
from ..games.writer import Guards, TimedMove
from ..store import Store
from ..tables import games, results
from .duplicates import Duplicates, stored_fingerprint
from .renames import People

# An old result is stored at noon in UTC. This covers its day and night in any time zone.
SAME_DAY = timedelta(hours=30)

_PEOPLE = People(results)


class _Counted(NamedTuple):
    id: str
    began: datetime
    is_old_result: bool
    totals: tuple[tuple[str, int], ...]  # each person's


def leave_out(store: Store, game_ids: Iterable[str]) -> None:
    for game_id in game_ids:
        with suppress(Refusal):  # it has been deleted meanwhile, or its log is full
            store.write.submit(game_id, [TimedMove(ChangeGame(counted=False))], Guards())


def drop_equal_games(store: Store, own: dict[str, str], arrived: dict[str, str]) -> None:
    """Leaves out each game that arrived and equals one of the club's own.

    An equal old result is deleted, since it holds nothing more and would list its upload twice.
    """
    duplicates, starts = Duplicates(store.database, own), set(own.values())
    for game_id in (game_id for game_id, began_at in arrived.items() if began_at in starts):
        with suppress(NoSuchGame):  # it has been deleted meanwhile
            with store.database.reading() as connection:
                record = load(connection, game_id)
                play = stored_fingerprint(connection, record)
            if duplicates.pair(play):
                if record.game.totals_only:
                    store.write.delete_many([game_id])
                else:
                    leave_out(store, [game_id])


def results_of_played_games(store: Store, club: str, arrived: Collection[str]) -> list[str]:
    """The old results that repeat a game which was scored in the app, one for each such game.

    Of the two, one is among the games that have `arrived`, and the other is not.
    """
    with store.database.reading() as connection:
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
