"""From a file's bytes to its headings and the rows below them."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

import chardet

from ..farkle.rules import FEWEST_PLAYERS
from .cells import total_in, unguarded
from .dates import readings
from .headings import Role, hints_in
from .objections import Objection, Unreadable

# Each is more than the largest file of results has. Empty rows and cells do not count.
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 110_000, 256, 800_000
LARGEST_TABLE = 2_000_000  # its rows times its columns
MOST_LINES = 2**20  # empty ones too: as many as a spreadsheet can have
LONGEST_ROW = 100_000  # characters
MOST_TITLES = 50  # rows, among which the headings are looked for

NO_GAMES = Objection("no_games", "There are no games below the headings.")

# Left to choose among all encodings, chardet takes short Norwegian files for something else.
_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx, .numbers and .ods; .xls
_JSON = re.compile(r'\s*(\{\s*"|\[\s*[{\["])')
_TOO_LONG = Objection("too_long", "The file is too long. Send it in parts.")
_SAMPLE = 10_000  # characters, in which the separator shows
_LETTER = re.compile(r"[^\W\d_]")
_SUMMARY = re.compile(
    r"(grand )?((?P<sum>totals?|totalt|sum|i alt|til sammen)|(?P<name>best|beste|max|maks)"
    r"|average|avg|snitt|gjennomsnitt|wins|seire)( points| score| poeng| \d+)?[:.]?",
    re.IGNORECASE,
)


class Row(NamedTuple):
    number: int
    cells: dict[int, str]  # those that are filled, by column

    def cell(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")

    def objection(self, column: int | None, code: str, cause: str) -> Objection:
        return Objection(code, cause, self.number or None, column, self.cell(column)[:50])


class Grid(NamedTuple):
    header: Row  # with no cells, if the file has no headings
    rows: list[Row]  # below the header
    width: int
    separator: str

    @property
    def headings(self) -> list[str]:
        return [self.header.cell(column)[:100] for column in range(self.width)]


def read_grid(file: bytes) -> Grid:
    text = _text_of(file)
    sample = text.lstrip(",;\t\r\n")[:_SAMPLE]
    separator = max(",;\t", key=lambda separator: _fit(sample, separator))
    rows = _rows(text, separator)
    header = _header(rows[:MOST_TITLES])
    below = [row for row in rows if row.number > header.number and row.cells != header.cells]
    date_columns = {at for row in below[:MOST_TITLES] for at in _dated(row)}
    below = [row for row in below if not _is_labelled_summary(row, date_columns)]
    if not below:
        raise Unreadable(NO_GAMES)
    width = 1 + max(max(row.cells, default=0) for row in (header, *below))
    if width > MOST_COLUMNS:
        raise Unreadable(Objection("too_wide", f"A file has at most {MOST_COLUMNS} columns."))
    if width * len(below) > LARGEST_TABLE:
        raise Unreadable(_TOO_LONG)
    return Grid(header, below, width, separator)


def _text_of(file: bytes) -> str:
    if file.startswith(_WORKBOOKS):
        raise Unreadable(
            Objection("workbook", "This is a workbook. Save it as CSV, and send that.")
        )
    found = chardet.detect(file, max_bytes=len(file) + 1, include_encodings=_ENCODINGS)
    try:
        text = file.decode(str(found["encoding"]))
    except (UnicodeError, LookupError):
        cause = "This is not text. Save it as CSV in UTF-8."
        raise Unreadable(Objection("not_text", cause)) from None
    if _JSON.match(text):
        cause = "This is JSON, not CSV. An exported game goes to POST /imports."
        raise Unreadable(Objection("json", cause))
    if text and "\n" not in text and "\r" not in text:
        cause = "The file has no line breaks. curl -d takes them out, so use --data-binary @FILE."
        raise Unreadable(Objection("one_line", cause))
    return text


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """The right separator leaves the most dates whole, or else gives the most cells."""
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    cells = [cell.strip() for row in rows for cell in row]
    return sum(bool(readings(cell)) for cell in cells), len(cells)


def _rows(text: str, separator: str) -> list[Row]:
    """Those that hold anything."""
    rows: list[Row] = []
    number = cells_in_all = row_length = 0

    def lines() -> Iterator[str]:
        """Measures a row before it is split, since its cells take far more memory."""
        nonlocal row_length
        for line in io.StringIO(text, newline=""):
            row_length += len(line)
            if row_length > LONGEST_ROW:
                cause = f"A row has at most {LONGEST_ROW} characters. A quotation mark may be open."
                raise Unreadable(Objection("long_row", cause, number + 1))
            yield line

    try:
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            row_length = 0
            if "".join(cells).strip():
                trimmed = enumerate(map(str.strip, cells))
                rows.append(Row(number, {at: unguarded(it, separator) for at, it in trimmed if it}))
                cells_in_all += len(rows[-1].cells)
            if number > MOST_LINES or len(rows) > MOST_ROWS or cells_in_all > MOST_CELLS:
                raise Unreadable(_TOO_LONG)
    except csv.Error:
        cause = "A quotation mark is not closed, or has text after it."
        raise Unreadable(Objection("open_quote", cause, number + 1)) from None
    return rows


def _header(rows: list[Row]) -> Row:
    """The widest row of words above the first game. One that says Date ends the search."""
    header = Row(0, {})
    for row in rows:
        cells = list(row.cells.values())[:MOST_COLUMNS]
        wide, dated = len(cells) > FEWEST_PLAYERS, any(map(readings, cells))
        numbers = sum(total_in(cell) is not None for cell in cells)
        if wide and not dated and numbers < 2 and any(hints_in(it) == {Role.DATE} for it in cells):
            return row
        if wide and numbers and (dated or header.cells):
            break
        if not (numbers or dated) and len(cells) >= max(FEWEST_PLAYERS, len(header.cells)):
            header = row
    return header


def _dated(row: Row) -> set[int]:
    return {at for at, cell in row.cells.items() if at < MOST_COLUMNS and readings(cell)}


def _is_labelled_summary(row: Row, date_columns: set[int]) -> bool:
    """Whether the row has only figures and a label such as Total.

    A day may have a row of sums. Max may be a player, so that is a label only in place of a date.
    """
    words = {at: cell for at, cell in row.cells.items() if _LETTER.search(cell)}
    for at, cell in words.items():
        if label := _SUMMARY.fullmatch(cell):
            dated = _dated(row)
            if words.keys() - dated != {at}:
                return False
            return bool(label["sum"]) or (at in date_columns if label["name"] else not dated)
    return False
