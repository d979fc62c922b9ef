"""Carrying the keys through a restore, so that a key which was stopped does not come back.

The tables are read as they are found, since either side may be of an older release.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, MetaData, Table, inspect, select

from ..tables import clubs, ended_clubs, keys

Row = Mapping[Any, Any]


@dataclass
class Access:
    """The rows that say who may do what in a database, by their ids."""

    clubs: dict[str, Row] = field(default_factory=dict)
    keys: dict[str, Row] = field(default_factory=dict)
    ended_clubs: dict[str, Row] = field(default_factory=dict)

    @classmethod
    def read(cls, connection: Connection) -> "Access":
        def rows(known: Table) -> dict[str, Row]:
            if not inspect(connection).has_table(known.name):
                return {}
            table = _as_found(connection, known)
            query = select(table).order_by(*table.primary_key)
            return {row["id"]: row for row in connection.execute(query).mappings()}

        return cls(rows(clubs), rows(keys), rows(ended_clubs))

    def owner_digests(self) -> dict[str, str]:
        """For each club that is or was here, the digest of its latest owner's key."""
        ended = {id: club["owner_digest"] for id, club in self.ended_clubs.items()}
        return ended | {key["club"]: key["digest"] for key in self.keys.values() if key["owner"]}


class Unchecked(NamedTuple):
    """A club that the replaced database knew nothing of. It has the keys of the backup."""

    club: Row
    added_keys: list[Row]


class KeyReport(NamedTuple):
    stopped: int  # how many of the backup's keys do not work, including owners' keys
    dropped: int  # how many of the replaced database's keys had been stopped before the backup
    unchecked: list[Unchecked]


def carry_over(present: Access, connection: Connection, made_at: str | None) -> KeyReport:
    """Give the restored database on the connection the keys of the one that it replaces."""
    restored, owners = Access.read(connection), present.owner_digests()
    unchecked = {id: Unchecked(club, []) for id, club in restored.clubs.items() if id not in owners}
    later_keys, dropped = _lacking_keys(present, restored, made_at)
    stopped = 0
    for id, key in restored.keys.items():
        if key["club"] in unchecked:
            if not key["owner"]:
                unchecked[key["club"]].added_keys.append(key)
        elif key["owner"]:
            digest = owners[key["club"]]
            connection.execute(keys.update().where(keys.c.id == id).values(digest=digest))
            stopped += digest != key["digest"]
        elif id not in present.keys:
            connection.execute(keys.delete().where(keys.c.id == id))
            stopped += 1

    # A club that was made after the backup stays, so that its phones can send their games again.
    living = restored.clubs | present.clubs
    living = {id: club for id, club in living.items() if id not in restored.ended_clubs}
    _add(connection, clubs, [living[id] for id in living if id not in restored.clubs])
    _add(connection, keys, [key for key in later_keys if key["club"] in living])

    if inspect(connection).has_table(ended_clubs.name):
        connection.execute(ended_clubs.delete())
        ended = restored.ended_clubs | present.ended_clubs
        _add(connection, ended_clubs, [ended[id] for id in ended if id not in living])
    return KeyReport(stopped, len(dropped), list(unchecked.values()))


def _lacking_keys(
    present: Access, restored: Access, made_at: str | None
) -> tuple[list[Row], list[Row]]:
    """Of the keys that the backup lacks, those that were made after it, and the others.

    The backup may be the newer of the two, as on a spare machine. If it lacks a key that is older
    than itself, that key had been stopped. Games cannot date it, since users supply their times.
    """
    last = max([made_at or "", *(key["created_at"] for key in restored.keys.values())])
    later: list[Row] = []
    earlier: list[Row] = []
    for id, key in present.keys.items():
        if id not in restored.keys:
            is_later = key["created_at"] >= last or key["club"] not in restored.clubs
            (later if is_later else earlier).append(key)
    return later, earlier


def _add(connection: Connection, known: Table, rows: list[Row]) -> None:
    table = _as_found(connection, known)
    for row in rows:
        # A release that has no column for a key's limits would give that key the whole club.
        if not any(row[name] for name in row if name not in table.c):
            values = {name: row[name] for name in row if name in table.c and name != "number"}
            connection.execute(table.insert(), values)


def _as_found(connection: Connection, known: Table) -> Table:
    return Table(known.name, MetaData(), autoload_with=connection)
