"""Where a link to a game leads: to that game and its rematches, and never to an earlier game."""

from sqlalchemy import Connection, bindparam, func, select

from ..tables import deleted_games, games, keys

# The game whose id is given as the parameter `game`, and the games before it in its evening.
_own = select(games.c.id, games.c.rematch_of).where(games.c.id == bindparam("game"))
_so_far = _own.cte("so_far", recursive=True)
_so_far = _so_far.union_all(
    select(games.c.id, games.c.rematch_of).join(_so_far, games.c.id == _so_far.c.rematch_of)
)
_successor = select(deleted_games.c.instead).where(deleted_games.c.id == keys.c.game)

# A condition on a row of `keys`: that it is a one-game key which scores that game.
KEY_SCORES_GAME = func.coalesce(_successor.scalar_subquery(), keys.c.game).in_(select(_so_far.c.id))


def redirect(connection: Connection, deleted: str, rematch: str | None) -> None:
    """Leads a deleted game's id, and every id that led to it, to its rematch if it has one."""
    led_here = deleted_games.c.instead == deleted
    if rematch:
        connection.execute(deleted_games.update().where(led_here), {"instead": rematch})
        connection.execute(deleted_games.insert(), {"id": deleted, "instead": rematch})
    else:
        connection.execute(deleted_games.delete().where(led_here))
