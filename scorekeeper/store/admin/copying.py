"""Copying a whole database into an empty one, of either kind."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, MetaData, Row, Table, event, func, select, tuple_

from ..database import Database, Unusable
from ..db.sqlite import SQLite
from .migration import VERSION_TABLE, is_older, migrate, revision, revision_of, upgrade
from .progress import Progress

BATCH = 2000


def copy_database(source: Database, target: Database, progress: Callable[[int, int], None]) -> int:
    """Copy one moment of the source, at its revision, whole or not at all. Gives the row count."""
    with target.migrating() as new:
        if any(_count(new, table) for table in tables_of(new).values()):
            raise Unusable(f"The database at {target.place} is not empty. Nothing was changed.")
    with source.snapshot() as old:
        migrate(target, revision(old) or "head")
        with target.migrating() as new:
            return copy_rows(old, new, target, progress)


def copy_rows(
    old: Connection, new: Connection, target: Database, progress: Callable[[int, int], None]
) -> int:
    """Fill the empty tables of `new`, a transaction on the target, and read them back."""
    originals = tables_of(old)
    copies = {name: table for name, table in tables_of(new).items() if name in originals}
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


def copy_to_file(old: Connection, file: Path) -> None:
    """Copy what a connection sees to a new SQLite file."""
    with new_file(file, revision(old) or "head") as (new, copy), Progress("Copying rows") as shown:
        copy_rows(old, new, copy, shown)


@contextmanager
def new_file(file: Path, at_revision: str) -> Iterator[tuple[Connection, SQLite]]:
    """A new SQLite file with empty tables, which take rows in any order, and even damaged ones."""
    with closing(SQLite.at(file)) as database:
        event.listen(database.engine, "connect", _ignore_foreign_keys)
        with database.migrating() as connection:
            upgrade(connection, at_revision)
            yield connection, database
    # Like any other backup, it can then be read without making files beside it.
    with closing(sqlite3.connect(file)) as sqlite:
        sqlite.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def scratch_file() -> Iterator[Path]:
    with TemporaryDirectory(prefix="scorekeeper-") as folder:
        yield Path(folder) / "copy.db"


@contextmanager
def at_this_release(source: Database) -> Iterator[Database]:
    """The database itself or, since an older release may still be serving it, an upgraded copy."""
    if not is_older(revision_of(source)):
        yield source
        return
    with scratch_file() as file, closing(SQLite.at(file)) as copy:
        with source.snapshot() as old:
            copy_to_file(old, file)
        migrate(copy)
        yield copy


def tables_of(connection: Connection) -> dict[str, Table]:
    """By name, each after those that it refers to."""
    found = MetaData()
    found.reflect(connection)
    return {table.name: table for table in found.sorted_tables if table.name != VERSION_TABLE}


def _ignore_foreign_keys(sqlite: sqlite3.Connection, _: object) -> None:
    sqlite.execute("PRAGMA foreign_keys = OFF")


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
