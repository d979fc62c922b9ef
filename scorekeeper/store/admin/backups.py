"""Making a backup: one SQLite file, whichever kind of database it is of."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Column, Connection, MetaData, Table, Text, func, inspect, select

from ..clock import now
from ..database import Database, Unusable
from ..db.sqlite import SQLite
from . import audit
from .copying import at_this_release, copy_to_file
from .migration import is_newer, refuse_newer, revision, revision_of

PARTIAL = ".partial"

# Only a backup has this table, and a restore leaves it behind.
_ABOUT = Table("scorekeeper_backup", MetaData(), Column("made_at", Text))


def back_up(database: Database, file: Path) -> None:
    """Copy one moment of the database. The file appears only if the copy is whole and sound."""
    began = now()
    # The copying passes over some kinds of damage, and leaves out the rows without a word.
    audit.refuse_damaged(database)
    with written_whole(file) as partial:
        if isinstance(database, SQLite):
            database.copy_to(partial)
        else:
            with database.snapshot() as connection:
                refuse_newer(database, revision(connection))
                copy_to_file(connection, partial)
        with closing(SQLite.at(partial)) as copy:
            with copy.writing_alone() as connection:
                _ABOUT.create(connection, checkfirst=True)
                connection.execute(_ABOUT.insert(), {"made_at": began})
            audit.refuse_damaged(copy, "The copy")
            # Only a newer release can replay its own games.
            faults = None if is_newer(revision_of(copy)) else damaged_games(copy)
        if faults:
            # It is still the only copy of the other games' latest moves.
            kept = file.with_name(f"{file.name}.damaged")
            partial.replace(kept)
            raise Unusable(f"The database is damaged ({faults}). Its copy is kept as {kept}.")


def made_at(backup: Connection) -> str | None:
    """None for a file that was made in another way, or by an older release."""
    if not inspect(backup).has_table(_ABOUT.name):
        return None
    found: str | None = backup.scalar(select(func.max(_ABOUT.c.made_at)))
    return found


def damaged_games(database: Database) -> str | None:
    with at_this_release(database) as readable:
        return audit.summary(audit.differences(readable))


@contextmanager
def written_whole(file: Path) -> Iterator[Path]:
    """Gives a name to write under. What was written becomes `file` once it is on the disk."""
    # In a folder of its own, so that a failure also removes what SQLite has put beside it.
    with TemporaryDirectory(PARTIAL, f"{file.name}.", file.parent) as folder:
        partial = Path(folder) / file.name
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.rename(file)
    _sync_folder(file.parent)


def _sync_folder(folder: Path) -> None:
    """Without this, a power cut could lose the new file and still remove the older ones."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
