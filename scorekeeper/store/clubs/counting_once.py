"""Leaving a game out of the leaderboard when a merge, archive or import has brought it in twice."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Row, select

from ...farkle.moves import ChangeGame
from ...farkle.refusals import Refusal
from ..games.changes import Changes
from ..games.records import load
from ..store import Store
from ..tables import games
from .counted import Counted, CountedGames, Twins

Pair = tuple[Row[Any], Row[Any]]  # of games, each with its `id` and its stored `origin`


def after_merge(
    changes: Changes, club: str, arrived: Container[str], copies: Iterable[Pair]
) -> None:
    """`copies` are pairs of one game, which an archive once took from one club to the other."""
    connection = changes.connection
    counted = CountedGames(connection, club).read(connection)
    own = Twins(game for game in counted if game.id not in arrived)
    rematches = select(games.c.id, games.c.rematch_of).where(games.c.rematch_of.is_not(None))
    linked = set(chain(*connection.execute(rematches.where(games.c.club == club))))
    paired = set()
    for game in counted:
        if game.id in arrived and (twin := own.pair(game, game.is_old_result)):
            paired |= {game.id, twin.id}
            # A second old result holds nothing more, and would list its upload twice.
            if game.is_old_result and game.id not in linked:
                changes.drop(game.id)
            else:
                _leave_out(changes, game.id)
    for pair in copies:
        if paired.isdisjoint(copy.id for copy in pair):
            _leave_out_the_staler(changes, pair)
    for game_id in _results_of_played_games([it for it in counted if it.id not in paired], arrived):
        _leave_out(changes, game_id)


def after_arrival(
    store: Store, club: str, arrived: Container[str], *where: ColumnElement[bool]
) -> None:
    """For the stored games of an archive or an import. `where` narrows the games to compare."""
    with store.database.reading() as connection:
        counted = CountedGames(connection, club).read(connection, *where)
    for game_id in _results_of_played_games(counted, arrived):
        with store.write.changing(game_id) as changes:
            _leave_out(changes, game_id)


def _results_of_played_games(counted: list[Counted], arrived: Container[str]) -> Iterator[str]:
    """The old results that repeat a game which was scored in the app, one for each such game.

    Of the two, one is among the games that have `arrived`, and the other is not.
    """
    for side in True, False:
        played = Twins(game for game in counted if (game.id in arrived) is not side)
        for game in counted:
            if game.is_old_result and (game.id in arrived) is side and played.pair(game, False):
                yield game.id


def _leave_out_the_staler(changes: Changes, pair: Pair) -> None:
    """If neither has changed since, the original counts, as a table may still be playing it."""
    records = {copy: load(changes.connection, copy.id) for copy in pair}
    if all(record.game.counted for record in records.values()):
        _leave_out(changes, min(pair, key=lambda it: (records[it].updated_at, not it.origin)).id)


def _leave_out(changes: Changes, game_id: str) -> None:
    with suppress(Refusal):  # it has been deleted meanwhile, or its log is full
        changes.enter(load(changes.connection, game_id), ChangeGame(counted=False))
