"""Copying a whole database into an empty one, of either kind."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import URL, Connection, MetaData, Row, Table, func, select, tuple_

from ..database import Database, Unusable
from ..db.sqlite import SQLite
from .migration import VERSION_TABLE, migrate, revision
from .progress import Progress

BATCH = 2000


def copy_database(source: Database, target: Database, progress: Callable[[int, int], None]) -> int:
    """Copy one moment of the source, at its revision, whole or not at all. Gives the row count."""
    with target.migrating() as new:
        if any(_count(new, table) for table in _tables(new).values()):
            raise Unusable(f"The database at {target.place} is not empty. Nothing was changed.")
    with source.snapshot() as old:
        migrate(target, revision(old) or "head")
        with target.migrating() as new:
            originals = _tables(old)
            copies = {name: table for name, table in _tables(new).items() if name in originals}
            done, total = 0, sum(_count(old, originals[name]) for name in copies)
            for name, table in copies.items():
                written = 0
                for rows in _batches(old, originals[name]):
                    new.execute(table.insert(), [row._asdict() for row in rows])
                    written += _checksum(rows)
                    done += len(rows)
                    progress(done, total)
                if sum(map(_checksum, _batches(new, table))) != written:
                    raise Unusable(f"The copy of {name} reads back otherwise. It was not kept.")
                target.resume_numbering(new, table)
    return total


@contextmanager
def upgraded_copy(source: Database) -> Iterator[Database]:
    """For reading an older release's database, which that release may still be serving."""
    with (
        TemporaryDirectory(prefix="scorekeeper-") as folder,
        closing(SQLite(URL.create("sqlite", database=f"{folder}/copy.db"))) as copy,
    ):
        with Progress("Copying rows") as progress:
            copy_database(source, copy, progress)
        migrate(copy)
        yield copy


def _tables(connection: Connection) -> dict[str, Table]:
    """By name, each after those that it refers to."""
    found = MetaData()
    found.reflect(connection)
    return {table.name: table for table in found.sorted_tables if table.name != VERSION_TABLE}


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
