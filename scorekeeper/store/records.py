"""Reading stored games and their logs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from ..farkle.moves import Event
from ..farkle.refusals import NotFound
from ..farkle.replay import Entry
from ..farkle.state import Game
from . import codec
from .prepared import Prepared
from .tables import events, games


@dataclass(eq=False, slots=True)
class Record:
    """A stored game at one version."""

    number: int
    id: str
    club: str | None
    name: str | None
    created_at: str
    updated_at: str
    game: Game

    def followed_by(self, game: Game, at: str) -> "Record":
        return Record(self.number, self.id, self.club, self.name, self.created_at, at, game)


class Logged(NamedTuple):
    version: int
    at: str
    event: Event


class NoSuchGame(NotFound):
    detail = "There is no game with that id. It may be mistyped, or the game has been deleted."


_VERSIONS = select(
    *games.c["number", "id", "club", "name", "created_at"],
    events.c.at,
    games.c.rules,
    events.c.state,
).join_from(games, events)
_own = events.alias("own")
LATEST_VERSION = (
    select(func.max(_own.c.version)).where(_own.c.game == games.c.number).scalar_subquery()
)
PRESENT = _VERSIONS.where(events.c.version == LATEST_VERSION)

_THE_GAME = games.c.id == bindparam("id")
_IN_SPAN = events.c.version.between(bindparam("first"), bindparam("last"))
_LOAD = Prepared(PRESENT.where(_THE_GAME))
_LOAD_SPAN = _VERSIONS.where(_THE_GAME, _IN_SPAN).order_by(events.c.version)
_LOG = (
    select(*events.c["version", "at", "event", "state"])
    .where(events.c.game == bindparam("game"), _IN_SPAN)
    .order_by(events.c.version)
)
_LOG_ALONE = _LOG.with_only_columns(*events.c["version", "at", "event"])


def to_record(row: Sequence[Any]) -> Record:
    number, id, club, name, created_at, updated_at, rules, state = row
    game = codec.decode_state(codec.decode_rules(rules), state)
    return Record(number, id, club, name, created_at, updated_at, game)


def load(connection: Connection, game_id: str) -> Record:
    row = _LOAD.run(connection, {"id": game_id})
    if row is None:
        raise NoSuchGame
    return to_record(row)


def load_versions(connection: Connection, game_id: str, first: int, last: int) -> list[Record]:
    rows = connection.execute(_LOAD_SPAN, {"id": game_id, "first": first, "last": last})
    return [to_record(row) for row in rows]


def load_log(connection: Connection, record: Record, after: int, limit: int) -> list[Logged]:
    after, last = (min(version, record.game.version) for version in (after, after + limit))
    rows = connection.execute(_LOG_ALONE, {"game": record.number, "first": after + 1, "last": last})
    log = [Logged(version, at, codec.decode_event(event)) for version, at, event in rows]
    if len(log) < last - after:
        raise NoSuchGame  # deleted since the record was read
    return log


class StoredPast:
    """A game's entries by version, for the engine.

    The engine walks backwards, two entries for an undo and all of them for a scoresheet, so they
    are fetched in spans that grow.
    """

    def __init__(self, connection: Connection, record: Record) -> None:
        self._connection = connection
        self._record = record
        self._span = 4
        self._rows: dict[int, Sequence[Any]] = {}
        self._entries: dict[int, Entry] = {}

    def __call__(self, version: int) -> Entry:
        if version not in self._entries:
            if version not in self._rows:
                self._fetch(version)
            _, _, event, state = self._rows.pop(version)
            game = codec.decode_state(self._record.game.rules, state)
            self._entries[version] = Entry(codec.decode_event(event), game)
        return self._entries[version]

    def _fetch(self, version: int) -> None:
        span = {"game": self._record.number, "first": version - self._span + 1, "last": version}
        self._rows = {row[0]: row for row in self._connection.execute(_LOG, span).all()}
        self._span = min(self._span * 8, 2048)
        if version not in self._rows:
            raise NoSuchGame
