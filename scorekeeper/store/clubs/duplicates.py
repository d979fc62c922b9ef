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


def fingerprint_of(log: Log, club: str, began_at: str) -> Fingerprint:
    keys = _name_keys(log.game)
    turns = [
        (keys[line.player], line.change)
        for line in log.sheet()
        if isinstance(line, FinishedTurn) and line.outcome is not Outcome.FORFEITED
    ]
    return Fingerprint(club, began_at, sorted(keys.values()), turns)


def is_counted(connection: Connection, play: Fingerprint) -> bool:
    if not play.turns:
        return False  # such a game has no results
    first, _ = play.turns[0]
    alike = select(results.c.game).where(
        results.c.club == play.club,
        results.c.name_key == first,
        results.c.change == sum(change for player, change in play.turns if player == first),
    )
    query = PRESENT.where(games.c.number.in_(alike), games.c.created_at == play.began_at)
    for row in connection.execute(query.limit(MOST_COMPARED)).all():
        record = to_record(connection, row)
        keys = _name_keys(record.game)
        played = select(sheet.c.player, sheet.c.change).order_by(sheet.c.line)
        lines = connection.execute(played.where(sheet.c.game == record.number, sheet.c.turns > 0))
        turns = [(keys.get(player), change) for player, change in lines]
        if (sorted(keys.values()), turns) == (play.players, play.turns):
            return True
    return False


def _name_keys(game: Game) -> dict[int, str]:
    return {player.id: name_key(player.name) for player in game.players}
