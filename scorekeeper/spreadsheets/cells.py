"""What one cell holds: a total, a place, a yes, names, or text that must not run as a formula."""

import re
import unicodedata
from functools import lru_cache

from ..farkle.names import LONGEST_NAME, name_key
from ..farkle.rules import MOST_PLAYERS, MOST_POINTS

DASHES = {"-", "\N{EN DASH}", "\N{EM DASH}"}  # written for someone who did not play

# A total is whole, so a point or a comma before three digits can only part thousands.
_TOTAL = re.compile(r"([-+]?) ?(\d{1,7}|[1-9]\d{0,2}(?:[ ,.']\d{3}){1,2})(?:[.,]00?)?")
_AS_TYPED = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{RIGHT SINGLE QUOTATION MARK}", "--'")
_PLACE = re.compile(r"(\d\d?)(?:st|nd|rd|th|\.|[.,]00?)?", re.IGNORECASE)
_YES = (
    "1",
    "true",
    "yes",
    "y",
    "x",
    "*",
    "✓",
    "w",
    "won",
    "win",
    "sann",
    "ja",
    "vant",
)
_NO = ("", "0", "false", "no", "n", "l", "lost", "loss", "usann", "nei", "tapte", *DASHES)
_ANSWERS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_BETWEEN_NAMES = re.compile(r"[,;&/+]| and | og ")


def total_in(cell: str) -> int | None:
    return _total_in(cell[:20])


@lru_cache(maxsize=4096)  # a file has few different totals, and each is looked at several times
def _total_in(cell: str) -> int | None:
    found = _TOTAL.fullmatch(unicodedata.normalize("NFKC", cell).translate(_AS_TYPED))
    total = found and int(found[1] + re.sub(r"\D", "", found[2]))
    return total if total is not None and abs(total) <= MOST_POINTS else None


def place_in(cell: str) -> int | None:
    found = _PLACE.fullmatch(cell)
    return int(found[1]) if found and 1 <= int(found[1]) <= MOST_PLAYERS else None


def yes_in(cell: str) -> bool | None:
    """True for a yes, False for a no or an empty cell, and None for anything else."""
    return _ANSWERS.get(cell.casefold().removesuffix(".0"))


def single_spaced(name: str) -> str:
    """A doubled or non-breaking space cannot be seen in a cell, so it makes no new player."""
    return " ".join(name.split())


def person_in(cell: str) -> str:
    """Equal for cells that name one person. It is cut short, as normalising long text is slow."""
    return name_key(single_spaced(cell)[: 4 * LONGEST_NAME])


def people_in(cell: str, known: set[str]) -> set[str]:
    """Those whom a cell lists, as `person_in` gives them. A known name may hold a comma."""
    if (whole := person_in(cell)) in known:
        return {whole}
    return {person_in(name) for name in _BETWEEN_NAMES.split(cell, MOST_PLAYERS)} - {""}


def guarded(cell: str, separator: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would take for a formula."""
    other = _other(separator)
    return other.join(f"'{part}" if _needs_guard(part) else part for part in cell.split(other))


def unguarded(cell: str, separator: str) -> str:
    """Undoes `guarded`."""
    if "'" not in cell:
        return cell
    other = _other(separator)
    parts = cell.split(other)
    return other.join(part.removeprefix("'") if _needs_guard(part) else part for part in parts)


def _other(separator: str) -> str:
    """An Excel that expects the other separator starts a cell after each of those too."""
    return "," if separator == ";" else ";"


def _needs_guard(part: str) -> bool:
    # One character at a time, since normalising a long run of accents takes quadratic time.
    shown = (unicodedata.normalize("NFKC", character).lstrip(" \"'") for character in part)
    return next(filter(None, shown), "").startswith(("=", "+", "-", "@"))
