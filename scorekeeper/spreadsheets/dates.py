"""Dates as people write them, in English and Norwegian."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache

from ..farkle.old_games import NO_TIME

ORDERS = "dmy", "mdy", "ymd"

# A day, or a moment. A moment has a time zone only if its cell has an offset.
When = date | datetime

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
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.,Z +-]+")
_CLOCK = re.compile(
    r"(?<= )(\d\d?)[:.](\d\d)(?:[:.](\d\d))? ?(am|pm)?"
    r"( (?:gmt|utc)([-+]\d\d:?\d\d)?(?: \(.*\))?)?$"
)
_YEAR_MAY_LEAD = re.compile(r"\b\d\d-\d\d?-\d\d?\b")
_LONGEST = 100  # characters


def readings(cell: str) -> dict[str, When]:
    """What a cell means in each of ORDERS. An order in which it is no date is left out."""
    return _readings(cell) if 6 <= len(cell) <= _LONGEST else {}


def best_orders(cells: Iterable[str]) -> list[str]:
    """The orders that most of the cells fit. The year leads only where there are hyphens."""
    fits = dict.fromkeys(ORDERS, 0)
    hyphens = False
    for cell in cells:
        hyphens = hyphens or bool(_YEAR_MAY_LEAD.search(cell[:_LONGEST]))
        for order in readings(cell):
            fits[order] += 1
    if not hyphens:
        del fits["ymd"]
    return [order for order, count in fits.items() if count == max(fits.values())]


@lru_cache(maxsize=256)  # the rows of one game repeat its date
def _readings(cell: str) -> dict[str, When]:
    found = {}
    for order in ORDERS:
        with suppress(ValueError, OverflowError):
            when = _read(cell, order)
            # Spreadsheets write a day that has no time as its midnight.
            if isinstance(when, datetime) and when.time() == time():
                when = when.date()
            if when.year >= 1900:
                found[order] = when
    return found


def _read(cell: str, order: str) -> When:
    cell = cell.removesuffix(NO_TIME)
    if _ISO.fullmatch(cell):
        return datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", cell))
    text = " ".join(cell.lower().split())
    clock = _CLOCK.search(text)
    if clock and len(_words(text[: clock.start()])) == 3:  # or 24.12.19 is the date itself
        return datetime.combine(_day(text[: clock.start()], order), _time(clock))
    return _day(text, order)


def _day(text: str, order: str) -> date:
    # In `24.12 kl 19`, the hour is no year.
    if not re.fullmatch(r"[\w .,/-]+", text) or re.search(r"\b(kl|at)[. ]*\d", text):
        raise ValueError(text)
    words = _words(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    first, second, _ = words
    if len(first) == 4 and first.isdigit():
        order = "ymd"
    elif first in _MONTH or second in _MONTH:
        order = "mdy" if first in _MONTH else "dmy"
    parts = dict(zip(order, words, strict=True))
    year = "%Y" if len(parts["y"]) == 4 else "%y"
    month = _MONTH.get(parts["m"], parts["m"])
    return datetime.strptime(f"{parts['y']} {month} {parts['d']}", f"{year} %m %d").date()


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\d+|[^\W\d]+", text) if not _FILLER.fullmatch(word)]


def _time(clock: re.Match[str]) -> time:
    hour, minute, second, half, zone, offset = clock.groups()
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}{offset or 'Z' * bool(zone)}")
