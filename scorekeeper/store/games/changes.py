"""What one transaction does to stored games. Listeners are told of it after the commit."""

from contextlib import suppress

from sqlalchemy import Connection, bindparam, select

from ...farkle.history import Log
from ...farkle.moves import Move, Rematch, RematchDeleted
from ...farkle.refusals import GameTooLong
from ..clock import clamped
from ..clubs import results, seats
from ..database import Database
from ..live.feed import DELETED
from ..tables import games
from . import links, receipts
from .log import NewRows, StoredPast
from .records import NoSuchGame, Record, load

_UPDATE = games.update().where(games.c.number == bindparam("game"))
_DELETE = games.delete().where(games.c.id == bindparam("id"))


class Changes:
    """The caller holds the lock on each game that it passes in."""

    def __init__(self, database: Database, connection: Connection) -> None:
        self._database, self.connection = database, connection
        self.changed: dict[str, Record] = {}  # the latest version, by the game's id
        self.deleted: list[str] = []

    def append(self, record: Record, rows: NewRows) -> Record:
        """Stores moves that have been judged."""
        connection = self.connection
        before, record = record.game, rows.insert(connection, record)
        game = record.game
        if game.status is not before.status:
            connection.execute(_UPDATE, {"game": record.number, "status": game.status.value})
        if seats.names(game) != seats.names(before):
            seats.save(connection, record)
        if not (before.turn and game.turn):
            results.save(connection, record)
        self._database.announce(connection, record.id, game.version)
        self.changed[record.id] = record
        return record

    def enter(self, record: Record, move: Move, at: str | None = None) -> Record:
        """Judges one move, and stores it."""
        log = Log(record.game, StoredPast(self.connection, record))
        log.enter(move)
        return self.append(record, NewRows(log, [clamped(record.updated_at, at)]))

    def delete(self, record: Record) -> None:
        self._take_out_of_evening(record)
        self.drop(record.id)

    def drop(self, game_id: str) -> None:
        """Deletes a game unread, and so leaves the rest of its evening as it is."""
        receipts.forget_scope(self.connection, game_id)
        self.connection.execute(_DELETE, {"id": game_id})
        self._database.announce(self.connection, game_id, DELETED)
        self.changed.pop(game_id, None)
        self.deleted.append(game_id)

    def _take_out_of_evening(self, record: Record) -> None:
        """Joins the game before this one to its rematch."""
        earlier, later = self._lock_earlier_game(record.id), record.game.rematch
        links.redirect(self.connection, record.id, later)
        if later:
            rematch = games.update().where(games.c.id == later)
            self.connection.execute(rematch, {"rematch_of": earlier.id if earlier else None})
        if earlier:
            earlier = self.enter(earlier, RematchDeleted())
        if earlier and later:
            with suppress(GameTooLong):
                self.enter(earlier, Rematch(later))

    def _lock_earlier_game(self, game_id: str) -> Record | None:
        """Games are always locked newer first, so this cannot deadlock."""
        query, locked = select(games.c.rematch_of).where(games.c.id == game_id), None
        # The one that was waited for may have been deleted meanwhile.
        while (earlier := self.connection.scalar(query)) and earlier != locked:
            self._database.lock(self.connection, earlier)
            locked = earlier
        with suppress(NoSuchGame):
            return load(self.connection, earlier) if earlier else None
        return None
