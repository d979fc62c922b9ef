"""Idempotency keys: remembering which reply each one got."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from ..farkle.refusals import Refusal
from .prepared import Prepared
from .records import NoSuchGame, Record, load_versions
from .stamps import now
from .tables import receipts

CREATION_LIFETIME = timedelta(hours=24)


class IdempotencyKey(NamedTuple):
    key: str
    fingerprint: str  # of the request that came with the key


class Outcome(NamedTuple):
    record: Record
    created: bool = False
    replayed: bool = False


class KeyReused(Refusal):
    code = "idempotency_key_reused"
    detail = "That Idempotency-Key was used for a different request. Make a new key for this one."


_FIND = Prepared(
    select(*receipts.c["fingerprint", "game_id", "version", "created"]).where(
        receipts.c.scope == bindparam("scope"), receipts.c.key == bindparam("key")
    )
)
_KEEP = Prepared(receipts.insert())


def first_outcome(
    connection: Connection, scope: str, ticket: IdempotencyKey | None
) -> Outcome | None:
    row = ticket and _FIND.run(connection, {"scope": scope, "key": ticket.key})
    if not ticket or not row:
        return None
    fingerprint, game_id, version, created = row
    if fingerprint != ticket.fingerprint:
        raise KeyReused
    found = load_versions(connection, game_id, version, version)
    if not found:
        raise NoSuchGame("The game that this request made has since been deleted.")
    return Outcome(found[0], bool(created), replayed=True)


def keep(
    connection: Connection,
    scope: str,
    ticket: IdempotencyKey | None,
    outcome: Outcome,
    lifetime: timedelta | None = None,
) -> None:
    if ticket:
        receipt = {
            "scope": scope,
            "key": ticket.key,
            "fingerprint": ticket.fingerprint,
            "game_id": outcome.record.id,
            "version": outcome.record.game.version,
            "created": outcome.created,
            "expires_at": now(lifetime) if lifetime else None,
        }
        _KEEP.run(connection, receipt)


def forget_expired(connection: Connection) -> None:
    connection.execute(receipts.delete().where(receipts.c.expires_at <= now()))


def forget_scope(connection: Connection, scope: str) -> None:
    connection.execute(receipts.delete().where(receipts.c.scope == scope))
