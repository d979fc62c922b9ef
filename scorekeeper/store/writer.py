"""Every write to a game: lock, key, version, rules, append, commit, and only then the word."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, literal, select

from ..farkle.history import Log, enter
from ..farkle.moves import Move, Rematch, RematchDeleted
from ..farkle.refusals import StaleVersion
from ..farkle.replay import Entry
from ..farkle.table import seat_rematch
from . import codec, receipts, results
from .database import Database
from .feed import DELETED, Feed
from .prepared import Prepared
from .receipts import IdempotencyKey, Outcome
from .records import NoSuchGame, Record, StoredPast, load
from .stamps import new_id, now
from .tables import events, games, grants

_APPEND = Prepared(events.insert())
_UPDATE = games.update().where(games.c.number == bindparam("game"))


class Guards(NamedTuple):
    ticket: IdempotencyKey | None = None
    expected_version: int | None = None


class Draft:
    """A new game with its rows worked out, so that the write lock is held only to insert them."""

    def __init__(
        self, log: Log, name: str | None, club: str | None, times: Sequence[str] = ()
    ) -> None:
        times = times or [now()] * len(log.entries)
        self.id, self.name, self.club, self.game = new_id(), name, club, log.game
        self.rows = [_event_row(*pair) for pair in zip(log.entries, times, strict=True)]
        self.results = results.results_of(log.game, log.past) if club else []

    def insert(self, connection: Connection, rematch_of: str | None = None) -> Record:
        created_at, updated_at = self.rows[0]["at"], self.rows[-1]["at"]
        row = {
            "id": self.id,
            "club": self.club,
            "name": self.name,
            "rules": codec.encode(self.game.rules),
            "status": self.game.status,
            "rematch_of": rematch_of,
            "created_at": created_at,
        }
        inserted: Any = connection.execute(games.insert(), row).inserted_primary_key
        number = inserted.number
        connection.execute(events.insert(), [{**event, "game": number} for event in self.rows])
        if self.club and self.results:
            results.save(connection, self.club, number, self.results)
        return Record(number, self.id, self.club, self.name, created_at, updated_at, self.game)


class Writer:
    def __init__(self, database: Database, feed: Feed) -> None:
        self._database = database
        self._feed = feed

    def create(self, draft: Draft, ticket: IdempotencyKey | None = None) -> Outcome:
        scope = f"club:{draft.club or ''}"
        with self._database.writing(f"{scope} {ticket.key}" if ticket else draft.id) as connection:
            receipts.forget_expired(connection)
            if first := receipts.first_outcome(connection, scope, ticket):
                return first
            outcome = Outcome(draft.insert(connection), created=True)
            receipts.keep(connection, scope, ticket, outcome, receipts.CREATION_LIFETIME)
        return outcome

    def submit(self, game_id: str, move: Move, guards: Guards) -> Outcome:
        with self._database.writing(game_id) as connection:
            record = load(connection, game_id)
            if first := _check_guards(connection, record, guards):
                return first
            if isinstance(move, Rematch):
                record, outcome = self._rematch(connection, record)
            else:
                record = self._append(connection, record, move)
                outcome = Outcome(record)
            receipts.keep(connection, game_id, guards.ticket, outcome)
        self._feed.publish(record)
        return outcome

    def delete(self, game_id: str, guards: Guards) -> None:
        with self._database.writing(game_id) as connection:
            record = load(connection, game_id)
            _check_guards(connection, record, guards)
            earlier = self._unlink_from_earlier_game(connection, record)
            receipts.forget_scope(connection, game_id)
            connection.execute(games.delete().where(games.c.number == record.number))
            self._database.announce(connection, game_id, DELETED)
        self._feed.publish_deletion(game_id)
        if earlier:
            self._feed.publish(earlier)

    def _append(self, connection: Connection, record: Record, move: Move) -> Record:
        before, past, at = record.game, StoredPast(connection, record), now()
        entry = enter(before, move, past)
        game = entry.game
        _APPEND.run(connection, {**_event_row(entry, at), "game": record.number})
        if game.status != before.status:
            connection.execute(_UPDATE, {"game": record.number, "status": game.status})
        if record.club and not (before.turn and game.turn):
            results.save(connection, record.club, record.number, results.results_of(game, past))
        self._database.announce(connection, record.id, game.version)
        return record.followed_by(game, at)

    def _rematch(self, connection: Connection, record: Record) -> tuple[Record, Outcome]:
        game = record.game
        if game.rematch:
            return record, Outcome(load(connection, game.rematch))
        draft = Draft(Log(game.rules, seat_rematch(game)), record.name, record.club)
        record = self._append(connection, record, Rematch(draft.id))
        rematch = draft.insert(connection, rematch_of=record.id)
        inherited = select(grants.c.key, literal(rematch.number)).where(
            grants.c.game == record.number
        )
        connection.execute(grants.insert().from_select(["key", "game"], inherited))
        return record, Outcome(rematch, created=True)

    def _unlink_from_earlier_game(self, connection: Connection, record: Record) -> Record | None:
        earlier = connection.scalar(select(games.c.rematch_of).where(games.c.id == record.id))
        if not earlier:
            return None
        # Two games are always locked newer first, so this cannot deadlock.
        self._database.lock(connection, earlier)
        try:
            return self._append(connection, load(connection, earlier), RematchDeleted())
        except NoSuchGame:
            return None


def _check_guards(connection: Connection, record: Record, guards: Guards) -> Outcome | None:
    """The first outcome, if the request is a repeat."""
    first = receipts.first_outcome(connection, record.id, guards.ticket)
    if not first and guards.expected_version not in (None, record.game.version):
        raise StaleVersion(record.game.version)
    return first


def _event_row(entry: Entry, at: str) -> dict[str, Any]:
    return {
        "version": entry.game.version,
        "format": codec.FORMAT,
        "at": at,
        "event": codec.encode(entry.event),
        "state": codec.encode_state(entry.game),
    }
