"""Replacing a database of either kind with a backup, in one transaction."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, exc

from ..database import Database, Unavailable, Unusable, first_line
from ..db.sqlite import SQLite
from . import audit, dumps
from .backups import damaged_games, made_at, written_whole
from .copying import copy_rows, copy_to_file, scratch_file, tables_of
from .migration import VERSION_TABLE, is_newer, migrate, revision, revision_of, tables_at, upgrade
from .progress import Progress
from .restored_keys import Access, KeyReport, carry_over


@contextmanager
def checked_backup(file: Path, upgraded: bool) -> Iterator[Database]:
    """A working copy of a backup that has passed every check. The file itself is only read."""
    with scratch_file() as scratch, closing(SQLite.at(scratch)) as backup:
        try:
            _copy_or_convert(file, scratch)
            found = revision_of(backup)
            if not found:
                raise Unusable(f"{file} is not a backup of a scorekeeper database.")
            if is_newer(found):
                raise Unusable(f"{file} is from a newer release of scorekeeper.")
            audit.refuse_damaged(backup, str(file))
            if upgraded:
                migrate(backup)
            if faults := damaged_games(backup):
                raise Unusable(f"{file} is damaged: {faults}")
        except (Unavailable, exc.DBAPIError) as error:
            raise Unusable(f"{file} cannot be read as a backup: {first_line(error)}") from None
        yield backup


def set_aside_if_unusable(database: Database, kept: Path) -> Access | None:
    """Move away an SQLite file that no transaction can replace, and give what it tells of keys."""
    if not isinstance(database, SQLite) or not database.path.parent.exists():
        return None
    with suppress(Unavailable):
        database.check_in_place()
        found = revision_of(database)
        # A server may still hold that WAL, and the restored file must not share it.
        is_ours = found and not is_newer(found) and not database.lies_beside_another_wal()
        if is_ours and not audit.damage_in(database):
            return None
    access = Access()
    with suppress(Unavailable, exc.SQLAlchemyError), database.snapshot() as connection:
        access = Access.read(connection)
    database.move_to(kept)
    return access


def replace(database: Database, backup: Database, kept: Path, access: Access | None) -> KeyReport:
    """Writers wait from before the old rows are saved in `kept`, so no answered move is missed."""
    with backup.snapshot() as source, database.migrating() as connection:
        database.lock_everything(connection)
        if is_newer(revision(connection)):
            raise Unusable(
                f"The database at {database.place} is from a newer release of scorekeeper. "
                "Restore it with that release."
            )
        access = access or Access.read(connection)
        _save_and_drop_tables(connection, kept)
        upgrade(connection, revision(source) or "head")
        with Progress("Copying rows") as progress:
            copy_rows(source, connection, database, progress)
        return carry_over(access, connection, made_at(source))


def _copy_or_convert(file: Path, scratch: Path) -> None:
    with file.open("rb") as start:
        is_dump = start.read(len(dumps.MAGIC)) == dumps.MAGIC
    if is_dump:
        dumps.convert(file, scratch)
        return
    shutil.copyfile(file, scratch)
    # The file of a server that crashed has its latest moves beside it.
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{file.resolve()}-wal", f"{scratch}-wal")


def _save_and_drop_tables(connection: Connection, kept: Path) -> None:
    # Another program may have tables of its own in the same database.
    own = tables_at(revision(connection) or "head")
    if found := [table for name, table in tables_of(connection).items() if name in own]:
        kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with written_whole(kept) as partial:
            copy_to_file(connection, partial)
    for table in reversed(found):
        table.drop(connection)
    Table(VERSION_TABLE, MetaData()).drop(connection, checkfirst=True)
