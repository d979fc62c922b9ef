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
    """Remove all but the `keep` latest backups. Gives a note on each that it did not count.

    It removes nothing if the earliest is of another database, as when the server has lost its
    own and has begun an empty one. Backups of such an interlude are set aside once it is over.
    """
    prefix = re.sub(rf"{_ANY_DATE}\.db$", "", newest.name)
    own = re.compile(rf"{re.escape(prefix)}{_ANY_DATE}\.db")
    dated = [file for file in newest.parent.iterdir() if own.fullmatch(file.name)]
    readable, filled, notes = [], [], []
    for file in sorted((file for file in dated if file.is_file()), reverse=True):
        if file > newest:
            # Either clock may be the wrong one, so these are neither counted nor removed.
            notes.append(f"{file} is dated in the future, so it was left alone.")
            continue
        try:
            if _ids(file):
                filled.append(file)
            readable.append(file)
        except sqlite3.Error as error:
            notes.append(f"{file} cannot be read ({error}), so it was left alone.")
    counted = _of_one_database(newest, readable)
    if filled and filled[-1] not in counted:
        raise _another_database(newest, _of_one_database(filled[-1], filled[::-1])[-1])
    for file in sorted({*readable} - {*counted}):
        aside = file.rename(f"{file}.stray")
        notes.append(f"{file} is of another database, so it was set aside as {aside.name}.")
    for file in counted[keep:]:
        file.unlink()
    _remove_abandoned(newest.parent, prefix, own)
    return notes


def _of_one_database(start: Path, backups: list[Path]) -> list[Path]:
    """Those that are empty, or that share an id with `start` or with one that was chosen before."""
    known, chosen = _ids(start), []
    for file in backups:
        if not (ids := _ids(file)) or ids & known:
            known |= ids
            chosen.append(file)
    return chosen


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
