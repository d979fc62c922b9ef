"""Idempotency keys: remembering which reply each one got."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from ...farkle.refusals import Refusal
from ..clock import now
from ..tables import receipts
from .records import NoSuchGame, Record, load_versions

CREATION_LIFETIME = timedelta(hours=24)


class IdempotencyKey(NamedTuple):
    key: str
    fingerprint: str  # of the request that came with the key


class Written(NamedTuple):
    """The outcome of a write: the game to answer with, and how it came about."""

    record: Record
    created: bool = False
    replayed: bool = False


class KeyReused(Refusal):
    code = "idempotency_key_reused"
    detail = "That Idempotency-Key was used for a different request. Make a new key for this one."


_FIND = select(*receipts.c["fingerprint", "game_id", "version", "created"]).where(
    receipts.c.scope == bindparam("scope"), receipts.c.key == bindparam("key")
)
_KEEP = receipts.insert()


def club_scope(club: str | None) -> str:
    """Where the receipts for a club's new games are kept. A move's scope is its game's id."""
    return f"club:{club or ''}"


def find(connection: Connection, scope: str, key: IdempotencyKey | None) -> Written | None:
    row = key and connection.execute(_FIND, {"scope": scope, "key": key.key}).first()
    if not key or not row:
        return None
    fingerprint, game_id, version, created = row
    if fingerprint != key.fingerprint:
        raise KeyReused
    found = load_versions(connection, game_id, version, version)
    if not found:
        raise NoSuchGame("The game that this request made has since been deleted.")
    return Written(found[0], created, replayed=True)


def keep(
    connection: Connection,
    scope: str,
    key: IdempotencyKey | None,
    written: Written,
    lifetime: timedelta | None = None,
) -> None:
    if key:
        receipt = {
            "scope": scope,
            "key": key.key,
            "fingerprint": key.fingerprint,
            "game_id": written.record.id,
            "version": written.record.game.version,
            "created": written.created,
            "expires_at": now(lifetime) if lifetime else None,
        }
        connection.execute(_KEEP, receipt)


def forget_expired(connection: Connection) -> None:
    connection.execute(receipts.delete().where(receipts.c.expires_at <= now()))


def forget_scope(connection: Connection, scope: str) -> None:
    connection.execute(receipts.delete().where(receipts.c.scope == scope))
