"""A game's stored log: reading its entries, and appending to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from ...farkle.history import Entry, Log
from ...farkle.moves import Event, TurnMove
from ...farkle.sheet import Lines
from ..tables import events, texts
from . import codec, meter, sheet_rows
from .records import IN_SPAN, NoSuchGame, Record, look_up_texts

ENTRY_OVERHEAD = 300  # bytes for an entry's other columns, its line on the sheet and its receipt

_ENTRIES = select(*events.c["version", "format", "event", "state", "replaced"]).where(
    events.c.game == bindparam("game"), IN_SPAN
)
_EVENTS = _ENTRIES.with_only_columns(*events.c["version", "format", "event", "at"]).order_by(
    events.c.version
)
_APPEND = events.insert()


class TimedEvent(NamedTuple):
    """An entry as `/events` and an export show it."""

    version: int
    at: str
    event: Event


class TooMuchToRead(Exception):
    pass


class StoredPast:
    """A game's entries and lines, for the engine.

    The engine walks backwards, two entries for an undo and any number for a correction, so they
    are fetched in spans that grow. With `most_rows` it raises TooMuchToRead before reading more.
    """

    def __init__(
        self, connection: Connection, record: Record, most_rows: float = float("inf")
    ) -> None:
        self._connection = connection
        self._record = record
        self._rows_left = most_rows
        self._span = 4
        self._rows: dict[int, Sequence[Any]] = {}
        self._entries: dict[int, Entry] = {}

    def entry(self, version: int) -> Entry:
        if version not in self._entries:
            if version not in self._rows:
                self._fetch(version)
            row = self._rows.pop(version)
            self._spend(len(row[-1] or b"") // 16)  # it may have replaced thousands of lines
            self._entries[version] = decode_entry(self._connection, self._record, row)
        return self._entries[version]

    def lines(self, first: int) -> Lines:
        self._spend(self._record.game.lines - first + 1)
        return sheet_rows.lines(self._connection, self._record, first)

    def _fetch(self, last: int) -> None:
        first = max(1, last - self._span + 1)
        self._spend(last - first + 1)
        self._rows = {
            row[0]: row for row in entry_rows(self._connection, self._record, first, last)
        }
        self._span = min(self._span * 4, 1024)
        if last not in self._rows:
            raise NoSuchGame  # deleted since the record was read

    def _spend(self, rows: int) -> None:
        self._rows_left -= rows
        if self._rows_left < 0:
            raise TooMuchToRead


class NewRows:
    """What a log adds to the database, worked out apart from the writing."""

    def __init__(self, log: Log, times: Sequence[str]) -> None:
        self.game, self.event = log.game, log.entries[-1].event
        self.events = [_event_row(*pair) for pair in zip(log.entries, times, strict=True)]
        self.lines = sheet_rows.NewLines(log)
        self.texts: codec.Texts = {}
        for entry in log.entries:
            if not isinstance(entry.event, TurnMove):
                self.texts |= codec.texts_of(entry.game)

    @property
    def size(self) -> int:
        """About how many bytes these rows take on disk."""
        encoded = (
            row[name] or "" for row in self.events for name in ("event", "state", "replaced")
        )
        return sum(map(len, (*encoded, *self.texts.values()))) + ENTRY_OVERHEAD * len(self.events)

    def insert(self, connection: Connection, record: Record) -> Record:
        """Gives the record as it is afterwards."""
        own = {"game": record.number}
        new = dict(self.texts)
        if new and record.state:  # a game that is stored already may have some of them
            query = select(texts.c.digest).where(texts.c.game == record.number)
            for digest in connection.scalars(query.where(texts.c.digest.in_(new))):
                del new[digest]
        if new:
            rows = [own | {"digest": digest, "text": text} for digest, text in new.items()]
            connection.execute(texts.insert(), rows)
        connection.execute(_APPEND, [own | row for row in self.events])
        self.lines.insert(connection, record)
        meter.add(self.size)
        latest = self.events[-1]
        return replace(
            record, updated_at=latest["at"], event=self.event, state=latest["state"], game=self.game
        )


def entry_rows(connection: Connection, record: Record, first: int, last: int) -> Sequence[Any]:
    return connection.execute(_ENTRIES, {"game": record.number, "first": first, "last": last}).all()


def decode_entry(connection: Connection, record: Record, row: Sequence[Any]) -> Entry:
    _, format, event, state, replaced = row
    with codec.reading(format):
        game = codec.decode_state(
            state, record.first_rules, partial(look_up_texts, connection, record.id)
        )
        return Entry(codec.decode_event(event), game, codec.decode_lines(replaced))


def timed_events(
    connection: Connection, record: Record, after: int, limit: int
) -> list[TimedEvent]:
    after, last = (min(version, record.game.version) for version in (after, after + limit))
    rows = connection.execute(_EVENTS, {"game": record.number, "first": after + 1, "last": last})
    found = []
    for version, format, event, at in rows.all():
        with codec.reading(format):
            found.append(TimedEvent(version, at, codec.decode_event(event)))
    if len(found) < last - after:
        raise NoSuchGame  # deleted since the record was read
    return found


def _event_row(entry: Entry, at: str) -> dict[str, Any]:
    return {
        "version": entry.game.version,
        "format": codec.FORMAT,
        "at": at,
        "event": codec.encode_event(entry.event),
        "state": codec.encode_state(entry.game),
        "replaced": codec.encode_lines(entry.replaced),
    }
