"""Proposing a role for each column, from what its cells hold and what its heading hints at."""

import re
from collections.abc import Iterable
from itertools import islice
from statistics import median

from ..farkle.rules import FEWEST_PLAYERS, STEP
from .cells import DASHES, place_in, total_in, yes_in
from .dates import readings
from .grid import Grid
from .headings import Role, hints_in

_SAMPLE = 200  # different cells of a column, which show what it holds
_FEW_POINTS = 300  # minutes, places and counts mostly stay below it
_YEARS = range(1900, 2100)


class Profile:
    """What one column looks like."""

    def __init__(self, at: int, heading: str, cells: list[str]) -> None:
        self.at, self.heading, self.hints, self.cells = at, heading, hints_in(heading), cells
        self.has_dates = 2 * sum(bool(readings(cell)) for cell in cells) >= len(cells)
        self.may_be_dates = self.has_dates or self.hints == {Role.DATE}
        # A name may have digits in it, but elsewhere they may be a mistyped total.
        numbers = map(total_in if Role.NAME in self.hints else _number_in, cells)
        self.has_totals = not self.may_be_dates and _are_totals(numbers)
        has_numbers = self.has_totals or all(total_in(cell) is not None for cell in cells)
        self.has_words = not (self.has_dates or has_numbers)

    @property
    def may_be_player(self) -> bool:
        """Whether the heading may be a player's name. `Won Kim` may, but `Winner` may not."""
        is_winners = Role.WON in self.hints and len(self.heading.split()) == 1
        return not (is_winners or self.hints - {Role.NAME, Role.WON})


def profiles_of(grid: Grid) -> list[Profile]:
    """Of the columns that hold anything, from the left."""
    columns: dict[int, dict[str, None]] = {}
    for row in grid.rows:
        for at, cell in row.cells.items():
            if cell not in DASHES:
                columns.setdefault(at, {})[cell] = None
    headings = grid.headings
    return [Profile(at, headings[at], list(islice(columns[at], _SAMPLE))) for at in sorted(columns)]


def propose(columns: list[Profile], width: int) -> list[Role]:
    roles = [Role.SKIP] * width
    dated = [it for it in columns if it.may_be_dates]
    if dated:
        roles[max(dated, key=lambda it: (it.has_dates, Role.DATE in it.hints)).at] = Role.DATE
    others = [it for it in columns if it not in dated]
    names, totals = _names_and_totals(others)
    for column in others:
        if column in names:
            roles[column.at] = Role.NAME
        elif column in totals:
            roles[column.at] = Role.TOTAL
        elif not column.has_totals:
            roles[column.at] = _side_role(column, bool(names))
    return roles


def _names_and_totals(columns: list[Profile]) -> tuple[list[Profile], list[Profile]]:
    figures = [it for it in columns if it.has_totals]
    likely = [it for it in figures if Role.SKIP not in it.hints]
    totals = [it for it in likely if Role.TOTAL in it.hints] or likely
    words = {it.at: it for it in columns if it.has_words}
    free = [it for it in words.values() if not it.hints & {Role.GAME, Role.WON}]
    names = [it for it in free if Role.NAME in it.hints]
    headed = all(Role.TOTAL in it.hints for it in totals)

    # A name and a total for each seat.
    if len(totals) >= FEWEST_PLAYERS:
        if len(names) == len(totals):
            return names, totals
        if headed and all(it.at - 1 in words for it in totals):
            return [words[it.at - 1] for it in totals], totals
    # A row for each player.
    if free and (len(likely) == 1 or (names and headed)):
        return (names or free)[:1], totals[:1]
    # A column for each player.
    players = [it for it in figures if it.may_be_player]
    # A heading such as `Ann so far` tells more about a player who has a column already.
    headings = {it.heading for it in players}
    return [], [it for it in players if it.heading.partition(" ")[0] not in headings - {it.heading}]


def _side_role(column: Profile, beside_names: bool) -> Role:
    says_who = column.has_words or all(yes_in(cell) is not None for cell in column.cells)
    if Role.WON in column.hints and says_who:
        return Role.WON
    if Role.PLACE in column.hints and beside_names and any(map(place_in, column.cells)):
        return Role.PLACE
    names_the_game = column.heading.casefold() in ("name", "navn") and not beside_names
    if names_the_game or (Role.GAME in column.hints and Role.TOTAL not in column.hints):
        return Role.GAME
    return Role.SKIP


def _are_totals(in_cells: Iterable[int | None]) -> bool:
    """Odd totals count too, so that they are objected to and their player is not dropped."""
    numbers = {abs(number) for number in in_cells if number is not None}
    above_zero = numbers - {0}
    if not above_zero:
        return bool(numbers)
    if 2 * sum(number % STEP == 0 for number in above_zero) > len(above_zero):
        return True
    are_years = all(number in _YEARS for number in numbers)
    count_up = len(numbers) > 2 and max(numbers) - min(numbers) < 2 * len(numbers)
    return median(above_zero) >= _FEW_POINTS and not (are_years or count_up)


def _number_in(cell: str) -> int | None:
    """Also of a cell such as `10500*` or `ca 500`, but not of a time or a sentence."""
    if (total := total_in(cell)) is not None or len(cell) > 20 or ":" in cell:
        return total
    digits = re.sub(r"\D", "", cell)
    return int(digits) if digits and sum(map(str.isalpha, cell)) <= 2 * len(digits) else None
