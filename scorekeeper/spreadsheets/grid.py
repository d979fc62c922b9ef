"""From a file's bytes to its rows and headings, and how a fault in them is told."""

import csv
import io
from typing import NamedTuple

import chardet

from ..farkle.rules import FEWEST_PLAYERS
from .cells import plain, total_in, unguarded
from .dates import readings

DATE_HEADINGS = {"began_at", "startet", "date", "dato"}
MOST_ROWS, MOST_CELLS = 110_000, 800_000  # more than the largest file of results has

_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx, .numbers and .ods; .xls
_SAMPLE = 10_000  # characters, in which the separator shows


class Fault(NamedTuple):
    code: str
    cause: str
    row: int | None = None  # from 1, as a spreadsheet numbers them
    column: int | None = None  # from 0
    value: str = ""

    @property
    def letters(self) -> str:
        return "" if self.column is None else _letters(self.column)

    def __str__(self) -> str:
        column = f", column {self.letters}" if self.letters else ""
        value = f" ({self.value!r})" if self.value else ""
        return f"Row {self.row}{column}{value}: {self.cause}" if self.row else self.cause


class Unreadable(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(" ".join(map(str, faults)))
        self.faults = faults


class Row(NamedTuple):
    number: int
    cells: dict[int, str]  # those that are filled, by column

    def cell(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")

    def fault(self, column: int | None, code: str, cause: str) -> Fault:
        return Fault(code, cause, self.number, column, self.cell(column)[:50])


class Grid(NamedTuple):
    header: Row
    rows: list[Row]  # below the header
    date_column: int
    separator: str

    def column(self, headings: set[str]) -> int | None:
        """The first with one of these headings."""
        return _column(self.header, headings)


def read_grid(file: bytes) -> Grid:
    if file.startswith(_WORKBOOKS):
        raise Unreadable(Fault("workbook", "This is a workbook. Save it as CSV, and send that."))
    # Left to choose among all encodings, it takes short Norwegian files for something else.
    found = chardet.detect(file, max_bytes=len(file) + 1, include_encodings=_ENCODINGS)
    try:
        text = file.decode(str(found["encoding"]))
    except (UnicodeError, LookupError):
        raise Unreadable(Fault("not_text", "This is not text. Save it as CSV in UTF-8.")) from None
    separator = max(",;\t", key=lambda separator: _fit(text[:_SAMPLE], separator))
    return Grid(*_below_titles(_rows(text, separator)), separator)


def _rows(text: str, separator: str) -> list[Row]:
    file = io.StringIO(text, newline="")
    rows: list[Row] = []
    number = size = 0
    try:
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            size += len(cells)
            if size > MOST_CELLS or len(rows) > MOST_ROWS:
                raise Unreadable(Fault("too_long", "The file is too long. Send it in parts."))
            trimmed = enumerate(map(str.strip, cells))
            if filled := {at: unguarded(cell, separator) for at, cell in trimmed if cell}:
                rows.append(Row(number, filled))
    except csv.Error:
        cause = "A quotation mark is not closed, or has text after it."
        raise Unreadable(Fault("open_quote", cause, number + 1)) from None
    return rows


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """The right separator leaves the most dates whole, or else gives the most cells."""
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    cells = [cell.strip() for row in rows for cell in row]
    return sum(bool(readings(cell)) for cell in cells), len(cells)


def _below_titles(rows: list[Row]) -> tuple[Row, list[Row], int]:
    """The header says Date, or else is the last row of words above the first game."""
    words = None
    for place, row in enumerate(rows):
        column = _column(row, DATE_HEADINGS)
        if column is not None and len(row.cells) > FEWEST_PLAYERS:
            return row, rows[place + 1 :], column
        dates = [at for at, cell in row.cells.items() if readings(cell)]
        totals = any(total_in(cell) is not None for cell in row.cells.values())
        if dates and totals and words is not None and len(row.cells) > FEWEST_PLAYERS:
            return rows[words], rows[words + 1 :], dates[0]
        if not totals and len(row.cells) >= FEWEST_PLAYERS:
            words = place
    cause = "No row of headings was found. It needs Date, and a name for each player."
    raise Unreadable(Fault("no_header", cause))


def _column(header: Row, headings: set[str]) -> int | None:
    return next((at for at, cell in header.cells.items() if plain(cell) in headings), None)


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
