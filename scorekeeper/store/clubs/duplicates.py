"""Recognising an import of a game that the club already counts."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from ...farkle.history import Log
from ...farkle.names import name_key
from ...farkle.sheet import FinishedTurn
from ...farkle.state import Game, Outcome
from ..games.records import PRESENT, to_record
from ..tables import games, results, sheet

# Of games with one starting time and one player's score. This runs under the write lock.
MOST_COMPARED = 20


class AlreadyCounted(Exception):
    pass


class Fingerprint(NamedTuple):
    """What two copies of a game have in common, whatever was undone or corrected on the way."""

    club: str
    began_at: str
    players: list[str]
    turns: list[tuple[str, int]]  # who played, and how the total changed
    totals: dict[str, int]  # of a game that has only those


def fingerprint_of(log: Log, club: str, began_at: str) -> Fingerprint:
    keys = _name_keys(log.game)
    turns = [
        (keys[line.player], line.change)
        for line in log.sheet()
        if isinstance(line, FinishedTurn) and line.outcome is not Outcome.FORFEITED
    ]
    return Fingerprint(club, began_at, sorted(keys.values()), turns, _declared(log.game))


def is_counted(connection: Connection, play: Fingerprint) -> bool:
    if play.turns:
        first, _ = play.turns[0]
        scored = results.c.change == sum(change for who, change in play.turns if who == first)
    elif play.totals:
        first = play.players[0]
        scored = results.c.total == play.totals[first]
    else:
        return False  # such a game has no results
    alike = select(results.c.game).where(
        results.c.club == play.club, results.c.name_key == first, scored
    )
    query = PRESENT.where(games.c.number.in_(alike), games.c.created_at == play.began_at)
    for row in connection.execute(query.limit(MOST_COMPARED)).all():
        record = to_record(connection, row)
        keys = _name_keys(record.game)
        played = select(sheet.c.player, sheet.c.change).order_by(sheet.c.line)
        lines = connection.execute(played.where(sheet.c.game == record.number, sheet.c.turns > 0))
        turns = [(keys.get(player), change) for player, change in lines]
        found = sorted(keys.values()), turns, _declared(record.game)
        if found == (play.players, play.turns, play.totals):
            return True
    return False


def _name_keys(game: Game) -> dict[int, str]:
    return {player.id: name_key(player.name) for player in game.players}


def _declared(game: Game) -> dict[str, int]:
    return {name_key(player.name): player.total for player in game.players if game.totals_only}
