"""Copying a whole database into an empty one, of either kind."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, MetaData, Row, Table, func, select, tuple_

from ..database import Database, Unusable
from ..tables import metadata
from .migration import VERSION_TABLE, migrate

BATCH = 2000


def copy_database(source: Database, target: Database, progress: Callable[[int, int], None]) -> int:
    """Copy one moment of the source, whole or not at all, and give the number of rows."""
    with target.migrating() as new:
        found = MetaData()
        found.reflect(new)
        if any(_count(new, table) for table in found.sorted_tables if table.name != VERSION_TABLE):
            raise Unusable(f"The database at {target.place} is not empty. Nothing was changed.")
    migrate(target)
    tables = metadata.sorted_tables
    with source.snapshot() as old, target.migrating() as new:
        done, total = 0, sum(_count(old, table) for table in tables)
        for table in tables:
            written = 0
            for rows in _batches(old, table):
                new.execute(table.insert(), [row._asdict() for row in rows])
                written += _checksum(rows)
                done += len(rows)
                progress(done, total)
            if sum(map(_checksum, _batches(new, table))) != written:
                raise Unusable(f"The copy of {table.name} reads back otherwise. It was not kept.")
            target.resume_numbering(new, table)
    return total


def _count(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.count()).select_from(table)) or 0


def _batches(connection: Connection, table: Table) -> Iterator[Sequence[Row[Any]]]:
    key = list(table.primary_key)
    query = first = select(table).order_by(*key).limit(BATCH)
    while rows := connection.execute(query).all():
        yield rows
        query = first.where(tuple_(*key) > tuple(rows[-1]._mapping[column] for column in key))


def _checksum(rows: Sequence[Row[Any]]) -> int:
    """The same in any order, since the two databases sort text differently."""
    return sum(hash(tuple(row)) for row in rows)
