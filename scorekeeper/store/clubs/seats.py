"""Who sits at each of a club's games, so that a name can be looked up without reading any game."""

from typing import Any

from sqlalchemy import Connection

from ...farkle.names import name_key
from ...farkle.state import Game
from ..games.records import Record
from ..tables import seats


def names(game: Game) -> list[str]:
    return [player.name for player in game.players]


def rows_of(record: Record) -> list[dict[str, Any]]:
    own = {"club": record.club, "game": record.number}
    seated = names(record.game) if record.club else []
    return [own | {"name_key": name_key(name), "name": name} for name in seated]


def save(connection: Connection, record: Record) -> None:
    if rows := rows_of(record):
        connection.execute(seats.delete().where(seats.c.game == record.number))
        connection.execute(seats.insert(), rows)
