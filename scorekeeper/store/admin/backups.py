"""A folder of dated backups, named for the database so that several can share it."""

import glob
from datetime import UTC, datetime
from pathlib import Path

from ..db.sqlite import SQLite

_DATE = "%Y-%m-%d-%H%M%S-%f"
_ANY_DATE = "####-##-##-######-######".replace("#", "[0-9]")


def new_file(database: SQLite, folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)  # not its parents, which may be an unmounted disk
    return folder / f"{database.path.stem}-{datetime.now(UTC):{_DATE}}.db"


def remove_older(database: SQLite, newest: Path, keep: int) -> None:
    """The newest is named, since a clock that was set back gives it an early date."""
    own = newest.parent.glob(f"{glob.escape(database.path.stem)}-{_ANY_DATE}.db")
    for file in sorted(set(own) - {newest}, reverse=True)[keep - 1 :]:
        file.unlink()
