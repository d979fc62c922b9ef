"""Dates as people write them, in English and Norwegian."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time
from functools import lru_cache

ORDERS = "dmy", "mdy"
NOON = time(12)

_MONTHS = (
    "january february march april may june july august september october november december "
    "januar februar mars april mai juni juli august september oktober november desember"
)
_MONTH = {
    month[:letters]: str(place % 12 + 1)
    for place, month in enumerate(_MONTHS.split())
    for letters in (3, 4, None)
}
_FILLER = re.compile(
    r"(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|(man|tirs?|ons|tors?|fre|lør|søn)(dag)?"
    r"|st|nd|rd|th|of|at|den|kl"
)
_CLOCK = re.compile(r"(?<= )(\d\d?)[:.](\d\d)(?:[:.](\d\d))? ?(am|pm)?$")


@lru_cache(maxsize=256)  # the rows of one game repeat its date
def readings(cell: str) -> dict[str, datetime]:
    """What a cell means in each of ORDERS. One in which it is no date is left out."""
    found = {}
    for order in ORDERS:
        with suppress(ValueError, OverflowError):
            if (moment := _read(cell, order)).year >= 1900:
                found[order] = moment
    return found


def _read(cell: str, order: str) -> datetime:
    if re.match(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.,Z +-]+$", cell):
        moment = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", cell))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    text = " ".join(cell.lower().split())
    if not re.fullmatch(r"[\w .,:/-]{6,60}", text):
        raise ValueError(text)
    clock = _CLOCK.search(text)
    if clock and len(_words(text[: clock.start()])) == 3:  # or 24.12.19 is the date itself
        return datetime.combine(_day(text[: clock.start()], order), _time(*clock.groups()), UTC)
    return datetime.combine(_day(text, order), NOON, UTC)


def _day(text: str, order: str) -> datetime:
    words = _words(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    first, second, _ = words
    if len(first) == 4 and first.isdigit():
        order = "ymd"
    elif first in _MONTH or second in _MONTH:
        order = "mdy" if first in _MONTH else "dmy"
    parts = dict(zip(order, words, strict=True))
    year = "%Y" if len(parts["y"]) == 4 else "%y"
    month = _MONTH.get(parts["m"], parts["m"])
    return datetime.strptime(f"{parts['y']} {month} {parts['d']}", f"{year} %m %d")


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\d+|[^\W\d]+", text) if not _FILLER.fullmatch(word)]


def _time(hour: str, minute: str, second: str | None, half: str | None) -> time:
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return time(hours, int(minute), int(second or 0))
