"""Times, as they are stored."""

from datetime import UTC, datetime, timedelta


def stamp(moment: datetime) -> str:
    """RFC 3339 in UTC, of one width, so that stamps sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now(later_by: timedelta = timedelta()) -> str:
    return stamp(datetime.now(UTC) + later_by)


def clamped(earliest: str, at: str | None) -> str:
    """A time from a phone's clock, held between the entry before it and now."""
    return min(max(earliest, at), now()) if at else now()
