"""Keeping SQLite usable on a disk that is nearly full.

A commit goes to the WAL, whose space comes back only once its pages are copied into the database.
If the WAL has taken the room for that copy, nothing can be written again, not even a deletion.
"""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from ..database import LOCK_TIMEOUT

PLENTY = 64 * 2**20
RESERVE = 256 * 2**10  # left for the WAL of writes that add nothing, such as a deletion


def commit(sqlite: sqlite3.Connection, path: Path) -> None:
    """Commit, unless the database could not then take in what was written."""
    room = shutil.disk_usage(path.parent).free
    if room >= PLENTY:
        return sqlite.commit()
    (size,) = sqlite.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    growth = size - path.stat().st_size
    if growth > 0 and room < 2 * growth + RESERVE:
        raise sqlite3.OperationalError("database or disk is full")
    sqlite.commit()
    return empty_wal(sqlite)


def empty_wal(sqlite: sqlite3.Connection) -> None:
    """Move the WAL into the database and give its space back, unless a reader still needs it."""
    with suppress(sqlite3.Error):
        sqlite.execute("PRAGMA busy_timeout = 100")
        try:
            sqlite.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()
        finally:
            sqlite.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT * 1000}")
