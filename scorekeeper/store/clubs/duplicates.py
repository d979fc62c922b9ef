"""Recognising a game that the club already counts, when it is imported."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from ...farkle.history import Log
from ...farkle.names import name_key
from ...farkle.sheet import FinishedTurn
from ...farkle.state import Game, Outcome
from ..games.records import PRESENT, Record, to_record
from ..tables import games, results, sheet

# `is_counted` runs under the write lock, so it compares no more than this many games.
MOST_COMPARED = 20


class AlreadyCounted(Exception):
    pass


class Fingerprint(NamedTuple):
    """What two copies of a game have in common, whatever was undone or corrected on the way."""

    club: str | None
    began_at: str
    players: tuple[str, ...]
    turns: tuple[tuple[str | None, int], ...]  # who played, and how their total changed
    totals: tuple[tuple[str, int], ...]  # of an old result, which has no turns


def fingerprint_of(log: Log, club: str, began_at: str) -> Fingerprint:
    turns = [
        (line.player, line.change)
        for line in log.sheet()
        if isinstance(line, FinishedTurn) and line.outcome is not Outcome.FORFEITED
    ]
    return _fingerprint(club, began_at, log.game, turns)


def _stored_fingerprint(connection: Connection, record: Record) -> Fingerprint:
    played = select(sheet.c.player, sheet.c.change).order_by(sheet.c.line)
    lines = connection.execute(played.where(sheet.c.game == record.number, sheet.c.turns > 0))
    return _fingerprint(record.club, record.created_at, record.game, lines.all())


def is_counted(connection: Connection, play: Fingerprint) -> bool:
    if play.turns:
        first, _ = play.turns[0]
        scored = results.c.change == sum(change for who, change in play.turns if who == first)
    elif play.totals:
        first, total = play.totals[0]
        scored = results.c.total == total
    else:
        return False  # such a game has no results
    alike = select(results.c.game).where(
        results.c.club == play.club, results.c.name_key == first, scored
    )
    query = PRESENT.where(games.c.number.in_(alike), games.c.created_at == play.began_at)
    return any(
        _stored_fingerprint(connection, to_record(connection, row)) == play
        for row in connection.execute(query.limit(MOST_COMPARED)).all()
    )


def _fingerprint(
    club: str | None, began_at: str, game: Game, turns: Iterable[tuple[int, int]]
) -> Fingerprint:
    names = {player.id: name_key(player.name) for player in game.players}
    totals = [(names[player.id], player.total) for player in game.players if game.totals_only]
    return Fingerprint(
        club,
        began_at,
        tuple(sorted(names.values())),
        tuple((names.get(player), change) for player, change in turns),
        tuple(sorted(totals)),
    )
