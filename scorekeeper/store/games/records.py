"""A stored game at one version."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from ...farkle.moves import Event
from ...farkle.refusals import NotFound
from ...farkle.state import Game
from ..tables import deleted_games, events, games, texts
from . import codec


@dataclass(eq=False, slots=True)
class Record:
    """A game, with where and when it is stored."""

    number: int
    id: str
    club: str | None
    created_at: str
    first_rules: str  # as stored
    updated_at: str
    event: Event  # the one that made this version
    state: bytes  # the game, as stored
    game: Game

    @property
    def etag(self) -> str:
        """Depends on the state too, since a version's number can be used again after a restore."""
        return f"{self.game.version}-{zlib.crc32(self.state + self.updated_at.encode()):08x}"


class NoSuchGame(NotFound):
    detail = "There is no game with that id. It may be mistyped, or the game has been deleted."


_VERSIONS = select(
    *games.c["number", "id", "club", "created_at", "rules"],
    *events.c["at", "event", "state", "format"],
).join_from(games, events)
_own = events.alias("own")
LATEST_VERSION = (
    select(func.max(_own.c.version)).where(_own.c.game == games.c.number).scalar_subquery()
)
PRESENT = _VERSIONS.where(events.c.version == LATEST_VERSION)
IN_SPAN = events.c.version.between(bindparam("first"), bindparam("last"))

_THE_GAME = games.c.id == bindparam("id")
_LOAD = PRESENT.where(_THE_GAME)
_LOAD_SPAN = _VERSIONS.where(_THE_GAME, IN_SPAN).order_by(events.c.version)
_INSTEAD = select(deleted_games.c.instead).where(deleted_games.c.id == bindparam("id"))
_TEXTS = (
    select(texts.c.digest, texts.c.text)
    .join(games)
    .where(_THE_GAME, texts.c.digest.in_(bindparam("digests", expanding=True)))
)
_MOST_TEXTS = 24  # cached for a game: a full table's names, its own, and its rules


def load(connection: Connection, game_id: str) -> Record:
    row = connection.execute(_LOAD, {"id": game_id}).first()
    if row is None:
        raise no_such_game(connection, game_id)
    return to_record(connection, row)


def no_such_game(connection: Connection, game_id: str) -> NoSuchGame:
    """The refusal for an unknown id. For a deleted game it names the rematch, if there is one."""
    instead = connection.scalar(_INSTEAD, {"id": game_id})
    return NoSuchGame(instead=instead) if instead else NoSuchGame()


def load_versions(connection: Connection, game_id: str, first: int, last: int) -> list[Record]:
    rows = connection.execute(_LOAD_SPAN, {"id": game_id, "first": first, "last": last})
    return [to_record(connection, row) for row in rows.all()]


def to_record(connection: Connection, row: Sequence[Any]) -> Record:
    """Decodes a row of the query PRESENT."""
    number, id, club, created_at, rules, updated_at, event, state, format = row
    with codec.reading(format):
        game = codec.decode_state(state, rules, partial(look_up_texts, connection, id))
        return Record(
            number, id, club, created_at, rules, updated_at, codec.decode_event(event), state, game
        )


def look_up_texts(connection: Connection, game_id: str, digests: list[bytes]) -> codec.Texts:
    cached = _cached_texts(game_id)
    found = {digest: cached.get(digest, "") for digest in digests}
    if missing := [digest for digest, text in found.items() if not text]:
        rows = connection.execute(_TEXTS, {"id": game_id, "digests": missing}).all()
        if not rows and not connection.scalar(select(games.c.id).where(games.c.id == game_id)):
            raise NoSuchGame  # deleted between the two reads
        found = {digest: text for digest, text in (*found.items(), *rows) if text}
        if len(cached) + len(rows) > _MOST_TEXTS:
            cached.clear()
        cached.update(found)
    return found


@lru_cache(maxsize=2048)
def _cached_texts(game_id: str) -> codec.Texts:
    """A cache of one game's texts. It is never stale, since a text is found by its digest."""
    return {}
