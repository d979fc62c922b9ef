"""What speaks against storing a file, and where in the file it stands."""

from collections.abc import Iterable
from typing import NamedTuple

MOST_OBJECTIONS = 20


class Objection(NamedTuple):
    code: str
    cause: str
    row: int | None = None  # from 1, as a spreadsheet numbers them
    column: int | None = None  # from 0
    value: str = ""

    @property
    def letters(self) -> str:
        """The column, as a spreadsheet names it."""
        return "" if self.column is None else _letters(self.column)

    def __str__(self) -> str:
        column = f", column {self.letters}" if self.letters else ""
        value = f" ({self.value!r})" if self.value else ""
        return f"Row {self.row}{column}{value}: {self.cause}" if self.row else self.cause


class Column(NamedTuple):
    """How one of the file's columns was read."""

    heading: str
    role: str


class Unreadable(Exception):
    """`columns` is empty if the file could not even be split into them."""

    def __init__(self, *objections: Objection, columns: Iterable[Column] = ()) -> None:
        super().__init__(" ".join(map(str, objections)))
        self.objections, self.columns = objections, list(columns)


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
