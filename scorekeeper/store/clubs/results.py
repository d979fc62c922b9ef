"""The results of finished club games, kept so that a leaderboard reads no log."""

from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Connection

from ...farkle.names import name_key
from ...farkle.state import Game
from ...farkle.stats import Tally
from ..games import sheet_rows
from ..games.records import Record
from ..tables import results

Result = dict[str, Any]


def results_of(game: Game, tallies: dict[int, Tally]) -> list[Result]:
    """A row for each player who has played."""
    ranks = game.ranks
    return [
        {"name_key": name_key(p.name), "name": p.name, "rank": ranks[p.id], "total": p.total}
        | {"game_name": game.name, "wins": int(ranks[p.id] == 1), **asdict(tallies[p.id])}
        for p in game.players
        if p.played
    ]


def counts(record: Record) -> bool:
    return bool(record.club) and record.game.counted and not record.game.turn


def save(connection: Connection, record: Record) -> None:
    if record.club:
        connection.execute(results.delete().where(results.c.game == record.number))
    if not counts(record):
        return
    game = record.game
    tallies = (
        sheet_rows.tallies(connection, record) if game.lines else dict.fromkeys(game.seats, Tally())
    )
    if rows := results_of(game, tallies):
        own = {"club": record.club, "game": record.number}
        connection.execute(results.insert(), [row | own for row in rows])
