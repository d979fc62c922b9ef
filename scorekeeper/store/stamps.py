"""Ids and times."""

import secrets
import string
from datetime import UTC, datetime, timedelta

# No hyphen: an id must survive a double click and a command line.
_ALPHABET = string.digits + string.ascii_letters


def new_id(length: int = 22) -> str:
    """22 characters hold 130 random bits."""
    number = secrets.randbelow(len(_ALPHABET) ** length)
    return "".join(_ALPHABET[number // 62**place % 62] for place in range(length))


def stamp(moment: datetime) -> str:
    """RFC 3339 in UTC, of one width, so that stamps sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now(later_by: timedelta = timedelta()) -> str:
    return stamp(datetime.now(UTC) + later_by)


def clamped(earliest: str, at: str | None) -> str:
    """A time from a phone's clock, held between the entry before it and now."""
    return min(max(earliest, at), now()) if at else now()
