"""Keeping links to a game alive through an evening's rematches and deletions."""

from sqlalchemy import Connection, literal, select

from ..tables import deleted_games, grants, keys
from .records import Record


def pass_on_keys(connection: Connection, game: Record, rematch: Record) -> None:
    """A rematch is scored by the game's one-game keys, and by those of a rematch it replaces."""
    number = literal(rematch.number)
    own = select(grants.c.key, number).where(grants.c.game == game.number)
    replaced = select(deleted_games.c.id).where(deleted_games.c.instead == game.id)
    stranded = select(keys.c.number, number).where(
        keys.c.club == game.club, keys.c.game.in_(replaced)
    )
    connection.execute(grants.insert().from_select(["key", "game"], own.union(stranded)))


def redirect(connection: Connection, deleted: str, instead: str | None) -> None:
    """Lead a deleted game's id, and every id that led to it, to another game or to none."""
    led_here = deleted_games.c.instead == deleted
    if instead:
        connection.execute(deleted_games.update().where(led_here), {"instead": instead})
        connection.execute(deleted_games.insert(), {"id": deleted, "instead": instead})
    else:
        connection.execute(deleted_games.delete().where(led_here))
