"""A folder of dated backups, named after the database so that several databases can share it."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ..database import Database, Unusable
from ..tables import clubs, ended_clubs, games
from .backups import PARTIAL

_DATE = "%Y-%m-%d-%H%M%S-%f"
_ANY_DATE = r"\d{4}-\d\d-\d\d-\d{6}-\d{6}"
_ABANDONED_AFTER = timedelta(days=1)


def dated_name(prefix: str) -> str:
    plain = re.sub(r"[/\\]", "-", prefix)  # the name of a PostgreSQL database may hold anything
    return f"{plain}-{datetime.now(UTC):{_DATE}}.db"


def new_file(database: Database, folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)  # not its parents, which may be an unmounted disk
    return folder / dated_name(database.name)


def remove_older(newest: Path, keep: int) -> list[str]:
    """Remove all but the `keep` latest backups. Gives a note on each that it could not judge.

    It removes nothing if the folder holds another database's backup under this one's name, as it
    does when the server has lost its database and has begun an empty one.
    """
    prefix = re.sub(rf"{_ANY_DATE}\.db$", "", newest.name)
    own = re.compile(rf"{re.escape(prefix)}{_ANY_DATE}\.db")
    dated = [file for file in newest.parent.iterdir() if own.fullmatch(file.name)]
    known, counted, notes = _ids(newest), [], []
    for file in sorted((file for file in dated if file.is_file()), reverse=True):
        if file > newest:
            # Either clock may be the wrong one, so these are neither counted nor removed.
            notes.append(f"{file} is dated in the future, so it was left alone.")
            continue
        try:
            ids = _ids(file)
        except sqlite3.Error as error:
            notes.append(f"{file} cannot be read ({error}), so it was left alone.")
            continue
        if ids and ids.isdisjoint(known):
            raise _another_database(newest, file)
        known |= ids
        counted.append(file)
    for file in counted[keep:]:
        file.unlink()
    _remove_abandoned(newest.parent, prefix, own)
    return notes


def _ids(backup: Path) -> set[str]:
    """Ids are random, so two backups that share one are of the same database."""
    with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?immutable=1", uri=True)) as sqlite:
        tables = {name for (name,) in sqlite.execute("SELECT name FROM sqlite_master")}
        return {
            id
            for table in tables & {clubs.name, ended_clubs.name, games.name}
            for (id,) in sqlite.execute(f"SELECT id FROM {table}")
        }


def _another_database(newest: Path, other: Path) -> Unusable:
    if _ids(newest):
        found = f"The new backup, {newest}, shares no club or game with {other}."
    else:
        newest.unlink()  # or it is the one that would be restored
        found = f"The database is empty, though {other} is not, so no backup was kept."
    return Unusable(
        f"{found} Nothing was removed. If the server has lost its data, restore that backup. "
        "If it is meant to start afresh, move the earlier backups out of the folder."
    )


def _remove_abandoned(folder: Path, prefix: str, own: re.Pattern[str]) -> None:
    """A backup that is killed cannot tidy up after itself."""
    recent = f"{prefix}{datetime.now(UTC) - _ABANDONED_AFTER:{_DATE}}"
    for path in folder.glob(f"*.db.*{PARTIAL}*"):
        if own.match(path.name) and path.name < recent:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
