"""Every write to a game: lock, key, version, rules, append, commit, and only then the word."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, literal, select

from ...farkle import refusals
from ...farkle.history import Log
from ...farkle.moves import Correct, Move, Rematch, RematchDeleted
from ...farkle.rules import overridden
from ...farkle.table import seat_rematch
from ..clubs import duplicates, results, seats
from ..database import Database, Unavailable
from ..live.feed import DELETED, Feed
from ..stamps import clamped, new_id, now
from ..tables import games, grants
from . import codec, receipts, staging
from .log import NewRows, StoredPast, TooMuchToRead
from .receipts import IdempotencyKey, Written
from .records import NoSuchGame, Record, load, load_versions
from .sheet import NewLines

# Corrections, and more moves or stored rows than these, are judged before the write lock is taken.
MOST_MOVES_IN_LOCK = 8
MOST_ROWS_IN_LOCK = 96
TRIES = 3  # at that, while others move on

_UPDATE = games.update().where(games.c.number == bindparam("game"))


class Guards(NamedTuple):
    key: IdempotencyKey | None = None
    expected_version: int | None = None
    etags: Container[str] | None = None


class TimedMove(NamedTuple):
    move: Move
    at: str | None = None  # by default, now


class TagIsStale(refusals.StaleVersion):
    pass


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
        row = self._row() | {"rematch_of": rematch_of}
        inserted: Any = connection.execute(games.insert(), row).inserted_primary_key
        return _enlist(connection, self.insert_log(connection, inserted.number))

    def insert_log(self, connection: Connection, number: int) -> Record:
        rules = codec.encode_rules(self.first.rules)
        empty = Record(number, self.id, self.club, self.created_at, rules, "", b"", self.first)
        return self.rows.insert(connection, empty)

    def complete(self, connection: Connection, record: Record) -> Record:
        """The last write of a game whose log has been staged."""
        if not connection.execute(_UPDATE, self._row() | {"game": record.number}).rowcount:
            raise Unavailable("an import took so long that it was given up")
        return _enlist(connection, record)

    def _row(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "club": self.club,
            "name": self.first.name,
            "rules": codec.encode_rules(self.first.rules),
            "counted": self.first.counted,
            "status": self.rows.game.status.value,
            "created_at": self.created_at,
        }


def _enlist(connection: Connection, record: Record) -> Record:
    """Put a new game in its club's lists."""
    seats.save(connection, record)
    if not record.game.turn:
        results.save(connection, record)
    return record


class Writer:
    def __init__(self, database: Database, feed: Feed) -> None:
        self._database = database
        self._feed = feed

    def create(self, draft: Draft, key: IdempotencyKey | None = None) -> Written:
        if len(draft.rows.events) <= staging.PIECE or not self._database.wants_short_writes():
            return self._create(draft, key, draft.insert)
        with staging.staged(self._database, draft.id) as (number, piecemeal):
            record = draft.insert_log(piecemeal, number)
            return self._create(draft, key, lambda connection: draft.complete(connection, record))

    def _create(
        self, draft: Draft, key: IdempotencyKey | None, store: Callable[[Connection], Record]
    ) -> Written:
        scope = f"club:{draft.club or ''}"
        with self._database.writing(f"{scope} {key.key}" if key else draft.id) as connection:
            receipts.forget_expired(connection)
            if first := receipts.find(connection, scope, key):
                return first
            if draft.fingerprint:
                self._database.lock(connection, f"import:{draft.club}")
                if duplicates.is_counted(connection, draft.fingerprint):
                    raise duplicates.AlreadyCounted
            written = Written(store(connection), created=True)
            receipts.keep(connection, scope, key, written, receipts.CREATION_LIFETIME)
        return written

    def submit(
        self,
        game_id: str,
        moves: Sequence[TimedMove],
        guards: Guards,
        costly: Callable[[], AbstractContextManager[object]],
    ) -> Written:
        """All the moves or none. Long work is done inside `costly`, and with no lock held."""

        def judge_now(connection: Connection, record: Record) -> tuple[Record, Written]:
            rows = _judge(StoredPast(connection, record, MOST_ROWS_IN_LOCK), record, moves)
            return self._append_moves(connection, record, rows)

        def if_unchanged(connection: Connection, record: Record) -> tuple[Record, Written]:
            if record.etag != judged.etag:
                raise _MovedOn
            return self._append_moves(connection, record, rows)

        corrects = any(isinstance(move, Correct) for move, _ in moves)
        if len(moves) <= MOST_MOVES_IN_LOCK and not corrects:
            with suppress(TooMuchToRead):
                return self._write(game_id, guards, judge_now)
        with costly():
            for _ in range(TRIES):
                with self._database.reading() as connection:
                    judged = load(connection, game_id)
                    if first := _check_guards(connection, judged, guards):
                        return first
                    rows = _judge(StoredPast(connection, judged), judged, moves)
                with suppress(_MovedOn), self._staging(rows.lines):
                    return self._write(game_id, guards, if_unchanged)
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

        def start(connection: Connection, record: Record) -> tuple[Record, Written]:
            game = record.game
            wanted = overridden(game.rules, rules or {})
            if game.rematch:
                (began,) = load_versions(connection, game.rematch, 1, 1)
                other_rules = rules is not None and wanted != began.game.rules
                if other_rules or first not in (None, began.game.seats[0]):
                    raise refusals.RematchStarted(
                        "The rematch has started, and is a different one."
                    )
                return record, Written(load(connection, game.rematch))
            began_at = clamped(record.updated_at, at)
            log = Log.begin(wanted, seat_rematch(game, first), game.name)
            draft = Draft(log, record.club, [began_at])
            record = self._note(connection, record, TimedMove(Rematch(draft.id), began_at))
            rematch = draft.insert(connection, rematch_of=record.id)
            inherited = select(grants.c.key, literal(rematch.number)).where(
                grants.c.game == record.number
            )
            connection.execute(grants.insert().from_select(["key", "game"], inherited))
            return record, Written(rematch, created=True)

        return self._write(game_id, guards, start)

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

    def _write(
        self,
        game_id: str,
        guards: Guards,
        change: Callable[[Connection, Record], tuple[Record, Written]],
    ) -> Written:
        """`change` gives the game as it leaves it, and what to answer with."""
        with self._database.writing(game_id) as connection:
            record = load(connection, game_id)
            if first := _check_guards(connection, record, guards):
                return first
            record, written = change(connection, record)
            receipts.keep(connection, game_id, guards.key, written)
        self._feed.publish(record)
        return written

    @contextmanager
    def _staging(self, lines: NewLines) -> Iterator[None]:
        """A correction, or its undo, can bring thousands of lines."""
        with ExitStack() as held:
            if len(lines) > 2 * staging.PIECE and self._database.wants_short_writes():
                number, piecemeal = held.enter_context(staging.staged(self._database, new_id()))
                lines.stage(piecemeal, number)
            yield

    def _append_moves(
        self, connection: Connection, record: Record, rows: NewRows
    ) -> tuple[Record, Written]:
        before, record = record.game, rows.insert(connection, record)
        game = record.game
        if game.status is not before.status:
            connection.execute(_UPDATE, {"game": record.number, "status": game.status.value})
        if seats.names(game) != seats.names(before):
            seats.save(connection, record)
        if not (before.turn and game.turn):
            results.save(connection, record)
        self._database.announce(connection, record.id, game.version)
        return record, Written(record)

    def _note(self, connection: Connection, record: Record, move: TimedMove) -> Record:
        rows = _judge(StoredPast(connection, record), record, [move])
        return self._append_moves(connection, record, rows)[0]

    def _unlink_from_earlier_game(self, connection: Connection, record: Record) -> Record | None:
        earlier = connection.scalar(select(games.c.rematch_of).where(games.c.id == record.id))
        if not earlier:
            return None
        # Two games are always locked newer first, so this cannot deadlock.
        self._database.lock(connection, earlier)
        try:
            return self._note(connection, load(connection, earlier), TimedMove(RematchDeleted()))
        except NoSuchGame:
            return None


class _MovedOn(Exception):
    pass


def _check_guards(connection: Connection, record: Record, guards: Guards) -> Written | None:
    """The first answer, if the request is a repeat."""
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
            log.enter(move)
        except refusals.Refusal as refusal:
            refusal.index = index
            raise
        times.append(clamped(times[-1], at))
    return NewRows(log, times[1:])
