"""What one cell holds: a word, a total, or a name that must not be run as a formula."""

import re
import unicodedata

from ..farkle.rules import MOST_POINTS

# A total is whole, so a point or a comma before three digits can only part thousands.
_TOTAL = re.compile(r"([-+]?) ?(\d{1,7}|[1-9]\d{0,2}(?:[ ,.']\d{3}){1,2})(?:[.,]00?)?")
_AS_TYPED = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{RIGHT SINGLE QUOTATION MARK}", "--'")


def plain(cell: str) -> str:
    """For comparing with a word that is known."""
    return "_".join(cell.casefold().rstrip(".:?").split())


def total_in(cell: str) -> int | None:
    found = _TOTAL.fullmatch(unicodedata.normalize("NFKC", cell[:20]).translate(_AS_TYPED))
    total = found and int(found[1] + re.sub(r"\D", "", found[2]))
    return total if total is not None and abs(total) <= MOST_POINTS else None


def guarded(cell: str, separator: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula."""
    other = _other(separator)
    return other.join(f"'{part}" if _needs_guard(part) else part for part in cell.split(other))


def unguarded(cell: str, separator: str) -> str:
    other = _other(separator)
    parts = cell.split(other)
    return other.join(part.removeprefix("'") if _needs_guard(part) else part for part in parts)


def _other(separator: str) -> str:
    """An Excel that expects the other separator starts a cell after each of those too."""
    return "," if separator == ";" else ";"


def _needs_guard(part: str) -> bool:
    return unicodedata.normalize("NFKC", part).lstrip(" \"'").startswith(("=", "+", "-", "@"))
