"""The two ways in which a club ends: it is merged into another, or it is erased.

Both write with every other writer kept out, since a move in any of the club's games may add rows
that name the club.
"""

from sqlalchemy import Connection, exists, select

from ..games import links
from ..games.receipts import club_scope
from ..store import Store
from ..tables import (
    clubs,
    ended_clubs,
    games,
    keys,
    receipts,
    renames,
    results,
    rule_sets,
    seats,
)
from . import counting_once
from .archives import HeldGames
from .existence import check_exists
from .renames import adopt_renames, renames_of
from .rule_sets import adopt_rule_sets, named_rules_of

ERASED_AT_A_TIME = 5  # games in one write, which other tables' moves may have to wait for


def merge(store: Store, source: str, club: str) -> None:
    """Moves all that `source` holds into `club` in one transaction, and ends `source`."""
    with store.write.changing() as changes:
        connection = changes.connection
        check_exists(connection, source)
        check_exists(connection, club)
        held, moved = (HeldGames(connection, id).by_origin for id in (club, source))
        adopt_renames(connection, club, renames_of(connection, source))
        adopt_rule_sets(connection, club, named_rules_of(connection, source))
        for table in games, results, seats:
            connection.execute(table.update().where(table.c.club == source), {"club": club})
        scoring_links = keys.c.club == source, keys.c.game.is_not(None)
        connection.execute(keys.update().where(*scoring_links), {"club": club})
        _move_receipts(connection, source, club)
        _delete_club(connection, source)
        copies = [(held[origin], moved[origin]) for origin in held.keys() & moved.keys()]
        counting_once.after_merge(changes, club, {game.id for game in moved.values()}, copies)


def erase(store: Store, club: str) -> None:
    """The owner's key goes last, so that an erasure which is cut short can be asked for again."""
    with store.database.writing(club) as connection:
        connection.execute(keys.delete().where(keys.c.club == club, ~keys.c.owner))
    # The oldest go first, so that no game is left with a link to a rematch that is gone.
    oldest = select(games.c.id).where(games.c.club == club).order_by(games.c.created_at)
    while True:
        with store.write.changing() as changes:
            ids = changes.connection.scalars(oldest.limit(ERASED_AT_A_TIME)).all()
            if not ids:
                _delete_club(changes.connection, club)
                break
            for game_id in ids:
                links.redirect(changes.connection, game_id, None)
                changes.drop(game_id)
    store.database.purge_deleted(thorough=True)


def _move_receipts(connection: Connection, source: str, club: str) -> None:
    """A game whose start is retried after the merge must not be started twice."""
    other = receipts.alias()
    taken = exists().where(other.c.scope == club_scope(club), other.c.key == receipts.c.key)
    moved = receipts.update().where(receipts.c.scope == club_scope(source), ~taken)
    connection.execute(moved, {"scope": club_scope(club)})


def _delete_club(connection: Connection, club: str) -> None:
    owner = select(keys.c.club, keys.c.digest).where(keys.c.club == club, keys.c.owner)
    connection.execute(ended_clubs.insert().from_select(["id", "owner_digest"], owner))
    connection.execute(receipts.delete().where(receipts.c.scope == club_scope(club)))
    for table in keys, renames, rule_sets:
        connection.execute(table.delete().where(table.c.club == club))
    connection.execute(clubs.delete().where(clubs.c.id == club))
