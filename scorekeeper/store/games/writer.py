"""Every write to a game.

A write locks the game, checks its guards, judges the moves and appends them to the log. Listeners
are told only after the commit.
"""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection

from ...farkle import refusals
from ...farkle.history import Log
from ...farkle.moves import Correction, Move, Rematch
from ...farkle.old_games import day_of
from ...farkle.rules import overridden
from ...farkle.state import Game
from ...farkle.table import seat_rematch
from ..clock import clamped, now
from ..clubs import duplicates, results, seats
from ..clubs.existence import check_exists
from ..database import Database, Unavailable
from ..ids import new_id
from ..live.feed import Feed
from ..tables import games
from . import codec, receipts
from .changes import Changes
from .log import NewRows, StoredPast, TooMuchToRead
from .receipts import IdempotencyKey, Written
from .records import NoSuchGame, Record, load, load_versions

# Corrections, and more moves or stored rows than these, are judged before the write lock is taken.
MOST_MOVES_IN_LOCK = 8
MOST_ROWS_IN_LOCK = 96
TRIES = 3  # at such a long change, since the game may change while it is being judged


class Guards(NamedTuple):
    """What a request gives so that it counts only once, and only on the version that it saw."""

    key: IdempotencyKey | None = None
    expected_version: int | None = None
    etags: Container[str] | None = None


class TimedMove(NamedTuple):
    move: Move | Callable[[Game], Move]  # or how to make it from the game that it meets
    at: str | None = None  # by default, now


class TagIsStale(refusals.StaleVersion):
    pass


class LongChange(Exception):
    """The moves take too long to judge while the game is locked. Use `Writer.submit_long`."""


class Draft:
    """A new game with its rows worked out, so that the write lock is held only to insert them."""

    def __init__(
        self, log: Log, club: str | None, times: Sequence[str] = (), imported: bool = False
    ) -> None:
        times = times or [now()] * len(log.entries)
        self.id, self.club, self.created_at = new_id(), club, times[0]
        self.first, self.rows = log.entries[0].game, NewRows(log, times)
        may_repeat = imported and log.game.counted
        self.fingerprint = (
            duplicates.fingerprint_of(log, club, times[0]) if club and may_repeat else None
        )

    def insert(self, connection: Connection, rematch_of: str | None = None) -> Record:
        rules = codec.encode_rules(self.first.rules)
        row = {
            "id": self.id,
            "club": self.club,
            "name": self.first.name,
            "rules": rules,
            "counted": self.first.counted,
            "status": self.rows.game.status.value,
            "rematch_of": rematch_of,
            "created_at": self.created_at,
            "day": day_of(self.rows.game, self.created_at),
        }
        inserted: Any = connection.execute(games.insert(), row).inserted_primary_key
        empty = Record(
            inserted.number,
            self.id,
            self.club,
            self.created_at,
            rules,
            "",
            self.rows.event,
            b"",
            self.first,
        )
        record = self.rows.insert(connection, empty)
        seats.save(connection, record)
        if not record.game.turn:
            results.save(connection, record)
        return record


class Writer:
    def __init__(self, database: Database, feed: Feed) -> None:
        self._database = database
        self._feed = feed

    def create(self, draft: Draft, key: IdempotencyKey | None = None) -> Written:
        scope = receipts.club_scope(draft.club)
        with self._database.writing(f"{scope} {key.key}" if key else draft.id) as connection:
            receipts.forget_expired(connection)
            if first := receipts.find(connection, scope, key):
                return first
            if draft.club:
                check_exists(connection, draft.club)
            if draft.fingerprint:
                self._database.lock(connection, f"import:{draft.club}")
                if duplicates.is_counted(connection, draft.fingerprint):
                    raise duplicates.AlreadyCounted
            written = Written(draft.insert(connection), created=True)
            receipts.keep(connection, scope, key, written, receipts.CREATION_LIFETIME)
        return written

    def submit(self, game_id: str, moves: Sequence[TimedMove], guards: Guards) -> Written:
        """Stores all the moves or none. Raises LongChange if they would hold up other games."""

        def judge_and_append(changes: Changes, record: Record) -> Written:
            past = StoredPast(changes.connection, record, MOST_ROWS_IN_LOCK)
            return Written(changes.append(record, _judge(past, record, moves)))

        corrects = any(isinstance(move, Correction) for move, _ in moves)
        if len(moves) <= MOST_MOVES_IN_LOCK and not corrects:
            with suppress(TooMuchToRead):
                return self._write(game_id, guards, judge_and_append)
        raise LongChange

    def submit_long(self, game_id: str, moves: Sequence[TimedMove], guards: Guards) -> Written:
        """Judges the moves with no lock held, and stores them if the game is still the same."""

        def append_if_unchanged(changes: Changes, record: Record) -> Written:
            if record.etag != judged.etag:
                raise _MovedOn
            return Written(changes.append(record, rows))

        for _ in range(TRIES):
            with self._database.reading() as connection:
                judged = load(connection, game_id)
                if first := _check_guards(connection, judged, guards):
                    return first
                rows = _judge(StoredPast(connection, judged), judged, moves)
            with suppress(_MovedOn):
                return self._write(game_id, guards, append_if_unchanged)
        raise Unavailable("a game moved on each time that a long change to it had been worked out")

    def rematch(
        self,
        game_id: str,
        guards: Guards,
        first: int | None = None,
        rules: Mapping[str, Any] | None = None,
        at: str | None = None,
    ) -> Written:
        """Makes the rematch, or gives the one that exists."""

        def start(changes: Changes, record: Record) -> Written:
            connection, game = changes.connection, record.game
            wanted = overridden(game.rules, rules or {})
            if game.rematch:
                (began,) = load_versions(connection, game.rematch, 1, 1)
                other_rules = rules is not None and wanted != began.game.rules
                if other_rules or first not in (None, began.game.seats[0]):
                    raise refusals.RematchStarted(
                        "The rematch has started, and is a different one."
                    )
                return Written(load(connection, game.rematch))
            began_at = clamped(record.updated_at, at)
            log = Log.begin(wanted, seat_rematch(game, first), game.name if game.counted else None)
            draft = Draft(log, record.club, [began_at])
            changes.enter(record, Rematch(draft.id), began_at)
            return Written(draft.insert(connection, rematch_of=record.id), created=True)

        return self._write(game_id, guards, start)

    def delete(self, game_id: str, guards: Guards) -> None:
        with self.changing(game_id) as changes:
            record = load(changes.connection, game_id)
            _check_guards(changes.connection, record, guards)
            changes.delete(record)
        self._database.purge_deleted()

    def delete_many(self, game_ids: Sequence[str], at_a_time: int) -> None:
        """Writes in parts, so that tables can play in between. Passes over games that are gone."""
        for first in range(0, len(game_ids), at_a_time):
            with self.changing(game_ids[first]) as changes:
                for game_id in game_ids[first : first + at_a_time]:
                    self._database.lock(changes.connection, game_id)
                    with suppress(NoSuchGame):
                        changes.delete(load(changes.connection, game_id))
        self._database.purge_deleted()

    @contextmanager
    def changing(self, game_id: str | None = None) -> Iterator[Changes]:
        """A transaction with that game locked or, without one, with every other writer kept out."""
        database = self._database
        with database.writing(game_id) if game_id else database.writing_alone() as connection:
            changes = Changes(database, connection)
            yield changes
        for deleted in changes.deleted:
            self._feed.publish_deletion(deleted)
        for record in changes.changed.values():
            self._feed.publish(record)

    def _write(
        self, game_id: str, guards: Guards, change: Callable[[Changes, Record], Written]
    ) -> Written:
        """Runs `change` under the game's lock, unless the request is stale or a repeat."""
        with self.changing(game_id) as changes:
            record = load(changes.connection, game_id)
            if first := _check_guards(changes.connection, record, guards):
                return first
            written = change(changes, record)
            receipts.keep(changes.connection, game_id, guards.key, written)
        return written


class _MovedOn(Exception):
    pass


def _check_guards(connection: Connection, record: Record, guards: Guards) -> Written | None:
    """Raises if the game has moved on. If the request is a repeat, gives its first outcome."""
    if first := receipts.find(connection, record.id, guards.key):
        return first
    if guards.etags is not None and record.etag not in guards.etags:
        raise TagIsStale(record.game.version)
    if guards.expected_version not in (None, record.game.version):
        raise refusals.StaleVersion(record.game.version)
    return None


def _judge(past: StoredPast, record: Record, moves: Sequence[TimedMove]) -> NewRows:
    log, times = Log(record.game, past), [record.updated_at]
    for index, (move, at) in enumerate(moves):
        try:
            log.enter(move(log.game) if callable(move) else move)
        except refusals.Refusal as refusal:
            refusal.index = index
            raise
        times.append(clamped(times[-1], at))
    return NewRows(log, times[1:])
