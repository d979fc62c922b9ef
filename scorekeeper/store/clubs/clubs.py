"""Clubs and their keys. A key is shown once, and only its hash is stored."""

import hashlib
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from ...farkle.refusals import NotFound
from ..clock import now
from ..database import Database
from ..games.links import KEY_SCORES_GAME
from ..games.records import Record, load, no_such_game
from ..ids import new_id
from ..tables import clubs, games, keys
from .existence import ClubEnded, check_exists

KEY_PREFIX = "farkle_"


class Club(NamedTuple):
    id: str
    name: str
    created_at: str


class Key(NamedTuple):
    number: int
    id: str
    club: str
    owner: bool
    label: str | None
    game: str | None
    watch: bool
    created_at: str

    @property
    def role(self) -> str:
        """What the key is to its club. A one-game key has no role."""
        return "owner" if self.owner else "watcher" if self.watch else "member"


_KEYS = select(*keys.c[Key._fields])
_FIND_KEY = _KEYS.where(keys.c.digest == bindparam("digest"))
_CLUB_OF = select(games.c.club).where(games.c.id == bindparam("id"))
_SCORES = _KEYS.where(keys.c.number == bindparam("key"), KEY_SCORES_GAME)


class Clubs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, name: str) -> tuple[Club, str]:
        club = Club(new_id(12), name, now())
        with self._database.writing(club.id) as connection:
            connection.execute(clubs.insert(), club._asdict())
            _, secret = _add_key(connection, club.id, owner=True)
        return club, secret

    def all(self) -> list[Club]:
        with self._database.reading() as connection:
            return [Club(*row) for row in connection.execute(select(clubs).order_by("created_at"))]

    def with_game_count(self, club: str) -> tuple[Club, int]:
        count = select(func.count()).where(games.c.club == club).scalar_subquery()
        with self._database.reading() as connection:
            row = connection.execute(select(clubs, count).where(clubs.c.id == club)).first()
        if row is None:
            raise ClubEnded
        return Club(*row[:-1]), row[-1]

    def set_name(self, club: str, name: str) -> None:
        with self._database.writing(club) as connection:
            connection.execute(clubs.update().where(clubs.c.id == club), {"name": name})

    def find_key(self, secret: str) -> Key | None:
        with self._database.reading() as connection:
            row = connection.execute(_FIND_KEY, {"digest": _digest(secret)}).first()
        return Key(*row) if row else None

    def scores(self, key: Key, game_id: str) -> bool:
        """Whether a one-game key was made for this game, or for one that it is a rematch of."""
        with self._database.reading() as connection:
            return connection.scalar(_SCORES, {"key": key.number, "game": game_id}) is not None

    def added_keys(self, club: str, after: int, limit: int, game_id: str | None) -> list[Key]:
        """With a game, only the one-game keys that score it or one of its rematches."""
        added = _KEYS.where(keys.c.club == club, ~keys.c.owner, keys.c.number > after)
        with self._database.reading() as connection:
            if game_id:
                newest = _own_game(connection, club, game_id)
                while newest.game.rematch:
                    newest = load(connection, newest.game.rematch)
                added = added.where(KEY_SCORES_GAME).params(game=newest.id)
            query = added.order_by(keys.c.number).limit(limit)
            return [Key(*row) for row in connection.execute(query)]

    def add_key(
        self, club: str, label: str | None, game_id: str | None, watch: bool = False
    ) -> tuple[Key, str]:
        with self._database.writing(game_id or club) as connection:
            check_exists(connection, club)
            if game_id:
                _own_game(connection, club, game_id)
            return _add_key(connection, club, label=label, game=game_id, watch=watch)

    def revoke(self, club: str, key_id: str) -> None:
        revoked = keys.delete().where(keys.c.club == club, keys.c.id == key_id, ~keys.c.owner)
        with self._database.writing(club) as connection:
            if not connection.execute(revoked).rowcount:
                raise NotFound("The club has no added key with that id.")

    def replace_owner_key(self, club: str) -> str:
        secret = _new_secret()
        owners = keys.update().where(keys.c.club == club, keys.c.owner)
        with self._database.writing(club) as connection:
            if not connection.execute(owners, {"digest": _digest(secret)}).rowcount:
                raise NotFound("There is no club with that id. `scorekeeper clubs` lists them.")
        return secret

    def club_of(self, game_id: str) -> str | None:
        with self._database.reading() as connection:
            row = connection.execute(_CLUB_OF, {"id": game_id}).first()
            if row is None:
                raise no_such_game(connection, game_id)
        club: str | None = row.club
        return club


def _add_key(
    connection: Connection,
    club: str,
    owner: bool = False,
    label: str | None = None,
    game: str | None = None,
    watch: bool = False,
) -> tuple[Key, str]:
    secret = _new_secret()
    row = {"id": new_id(12), "club": club, "owner": owner, "label": label, "game": game}
    row |= {"watch": watch, "digest": _digest(secret), "created_at": now()}
    connection.execute(keys.insert(), row)
    return Key(*connection.execute(_FIND_KEY, {"digest": _digest(secret)}).one()), secret


def _own_game(connection: Connection, club: str, game_id: str) -> Record:
    record = load(connection, game_id)
    if record.club != club:
        raise NotFound("The club has no game with that id.")
    return record


def _new_secret() -> str:
    return KEY_PREFIX + new_id(43)


def _digest(secret: str) -> str:
    # 256 random bits need neither salt nor stretching.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
