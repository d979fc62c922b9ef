"""Reading cells as what their columns hold, with a note of each fault."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from ..farkle.names import clean_name, name_key
from ..farkle.rules import FEWEST_PLAYERS, MOST_PLAYERS, MOST_POINTS
from .cells import plain, total_in
from .dates import ORDERS, readings
from .grid import Fault, Grid, Row, Unreadable

MOST_FAULTS = 20

_SPLIT_TOTAL = re.compile(r"-?(?!50,)[1-9]\d?,\d[05]0")  # no game ends on 10, but on 10,250
_YES = {"1", "true", "yes", "y", "x", "sann", "ja"}
_NO = {"", "0", "false", "no", "n", "usann", "nei"}


class Checker:
    """A faulty cell gives a stand-in, so that reading goes on to the next fault."""

    def __init__(self, grid: Grid, order: str | None, now: datetime) -> None:
        self.faults: list[Fault] = []
        self._date_column, self._separator = grid.date_column, grid.separator
        self._tomorrow = now + timedelta(days=1)  # today, somewhere
        self._order = order or self._order_of(grid.rows)

    def note(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) == MOST_FAULTS:
            raise self.refusal()

    def refusal(self) -> Unreadable:
        return Unreadable(*sorted(self.faults, key=lambda fault: (fault.row, fault.column or 0)))

    def date(self, row: Row) -> datetime:
        found = readings(row.cell(self._date_column))
        if not found:
            fault = "bad_date", "This needs a date, such as 2019-12-24."
        elif self._order not in found:
            first = "day" if self._order == "dmy" else "month"
            fault = "mixed_dates", f"This is no date with the {first} first, as the file is read."
        elif found[self._order] > self._tomorrow:
            fault = "future_date", "This date has not come yet."
        else:
            return found[self._order]
        self.note(row.fault(self._date_column, *fault))
        return self._tomorrow

    def name(self, row: Row, column: int | None) -> str:
        try:
            return clean_name(row.cell(column))
        except ValueError as error:
            self.note(row.fault(column, "invalid_name", str(error)))
            return ""

    def title(self, row: Row, column: int | None) -> str | None:
        return self.name(row, column) if row.cell(column) else None

    def total(self, row: Row, column: int) -> int:
        total = total_in(row.cell(column))
        if total is None:
            cause = f"A total is a whole number from -{MOST_POINTS} to {MOST_POINTS}."
            self.note(row.fault(column, "bad_total", cause))
        elif _SPLIT_TOTAL.fullmatch(row.cell(column) + self._separator + row.cell(column + 1)):
            cause = "A comma seems to have split this total. Leave it out, or use semicolons."
            self.note(row.fault(column, "split_total", cause))
        return total or 0

    def rank(self, row: Row, column: int | None) -> int:
        rank = total_in(row.cell(column)) or 0
        if row.cell(column) and not 1 <= rank <= MOST_PLAYERS:
            self.note(row.fault(column, "bad_rank", f"A rank is from 1 to {MOST_PLAYERS}."))
        return rank

    def yes(self, row: Row, column: int | None) -> bool:
        word = plain(row.cell(column)).removesuffix(".0")
        if word not in _YES | _NO:
            self.note(row.fault(column, "bad_won", "This must be 1 for a winner, or 0."))
        return word in _YES

    def winners(self, row: Row, column: int | None, names: list[str]) -> set[str]:
        """Those of the names that the cell lists."""
        cell, known = row.cell(column), {name_key(name): name for name in names}
        listed = [cell] if name_key(cell) in known else re.split(r"[,;&/+]| and | og ", cell)
        keys = {name_key(name.strip()) for name in listed} - {""}
        if keys - known.keys():
            self.note(row.fault(column, "bad_winner", "The winner must have a total in this row."))
        return {known[key] for key in keys & known.keys()}

    def check_differ(self, names: Iterable[tuple[Row, int, str]]) -> None:
        seen = set()
        for row, column, name in names:
            if name and name_key(name) in seen:
                self.note(row.fault(column, "name_taken", "This name is given twice."))
            seen.add(name_key(name))

    def check_count(self, row: Row, players: int) -> None:
        if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
            cause = f"A game has {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players}."
            self.note(row.fault(None, "player_count", cause))

    def _order_of(self, rows: list[Row]) -> str:
        """The order of day and month that most dates fit."""
        dates = [(row, readings(row.cell(self._date_column))) for row in rows]
        fits = {order: sum(order in found for _, found in dates) for order in ORDERS}
        if all(len(found) != 1 for _, found in dates):
            for row, found in dates:
                if len(set(found.values())) > 1:
                    cause = "Day and month cannot be told apart. Say dates=dmy or dates=mdy."
                    self.note(row.fault(self._date_column, "ambiguous_dates", cause))
                    break
        return max(ORDERS, key=fits.__getitem__)
