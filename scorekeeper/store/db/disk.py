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
QUICK_TO_REBUILD = 32 * 2**20  # bytes in use; that takes a fraction of a second
RESERVE = 256 * 2**10  # left for the WAL of writes that add nothing, such as a deletion


def commit(sqlite: sqlite3.Connection, path: Path) -> None:
    """Commit, unless the database could not then take in what was written."""
    room = shutil.disk_usage(path.parent).free
    if room >= PLENTY:
        sqlite.commit()
        return
    (size,) = sqlite.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    growth = size - path.stat().st_size
    if growth > 0 and room < 2 * growth + RESERVE:
        raise sqlite3.OperationalError("database or disk is full")
    sqlite.commit()
    empty_wal(sqlite)


def bytes_in_use(sqlite: sqlite3.Connection) -> int:
    """What a rebuild would have to copy."""
    ((size,),) = sqlite.execute(
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    ).fetchall()
    return int(size)


def rebuild(sqlite: sqlite3.Connection) -> bool:
    """Rewrite the file without its unused space. Gives what `empty_wal` gives."""
    # It needs room for a second copy. Without that, the space is used again by later games.
    with suppress(sqlite3.OperationalError):
        sqlite.execute("VACUUM")
    return empty_wal(sqlite)


def empty_wal(sqlite: sqlite3.Connection) -> bool:
    """Move the WAL into the database and give its space back. False if a reader still needs it."""
    try:
        sqlite.execute("PRAGMA busy_timeout = 100")
        try:
            ((busy, _, _),) = sqlite.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        finally:
            sqlite.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT * 1000}")
    except sqlite3.Error:
        return False
    return not busy
