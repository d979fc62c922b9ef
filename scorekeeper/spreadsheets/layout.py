"""Which columns belong together, given the role of each."""

from collections.abc import Sequence
from typing import NamedTuple

from ..farkle.rules import FEWEST_PLAYERS
from .cells import total_in
from .grid import Grid
from .headings import Role, hints_in
from .objections import Objection, Unreadable


class Seat(NamedTuple):
    """The columns that tell of one player in a row."""

    total: int
    name: int | None  # None where the total's heading is the name
    place: int | None
    won: int | None


class Layout(NamedTuple):
    seats: list[Seat]  # with only one, a game is several rows
    dates: list[int]  # read as one cell, so that a day and a time may stand apart
    labels: list[int]  # the `game` columns
    title: int | None  # the one of those that holds the games' names
    winners: list[int]


def layout_of(grid: Grid, roles: Sequence[Role]) -> Layout:
    if len(roles) < grid.width or set(roles[grid.width :]) - {Role.SKIP}:
        cause = f"The file has {grid.width} columns, but `columns` gives {len(roles)} roles."
        raise Unreadable(Objection("column_count", cause))
    having = {wanted: [at for at, role in enumerate(roles) if role is wanted] for wanted in Role}
    seats, labels = _seats(grid, having), having[Role.GAME]
    return Layout(seats, having[Role.DATE], labels, _title(grid, labels), having[Role.WON])


def _seats(grid: Grid, having: dict[Role, list[int]]) -> list[Seat]:
    names, totals = having[Role.NAME], having[Role.TOTAL]
    if len(totals) < (1 if names else FEWEST_PLAYERS):
        cause = (
            "No players with totals were found. Names stand in headings or in a column. Totals are "
            "multiples of 50, so places and counts are not taken for them. `columns` can say "
            "where both are."
        )
        raise Unreadable(Objection("no_totals", cause))
    name_of = _owners(totals, names)
    total_of = {name: total for total, name in name_of.items()}
    # A seat begins at its name, or at its total where it has no name.
    starts = sorted(name_of.get(total, total) for total in totals)
    place_at, won_at = (
        {start: at for at, start in _owners(having[role], starts).items()}
        for role in (Role.PLACE, Role.WON)
    )
    unpaired = [at for at in names if at not in total_of]
    unpaired += [total for total, name in name_of.items() if total_of[name] != total]
    unpaired += [at for at in having[Role.PLACE] if at not in place_at.values()]
    if unpaired:
        cause = "A player has one total, and at most one name and one place. Mend `columns`."
        raise Unreadable(grid.header.objection(min(unpaired), "unpaired", cause))
    for total in totals:
        if total not in name_of and not grid.header.cell(total):
            row = next((row for row in grid.rows if total in row.cells), grid.header)
            cause = "No player's name stands above this cell."
            raise Unreadable(row.objection(total, "no_heading", cause))
    # Beside several players, one `won` column names the winners and marks no seat.
    won_at = won_at if len(won_at) == len(starts) else {}
    return [
        Seat(total_of.get(at, at), at if at in total_of else None, place_at.get(at), won_at.get(at))
        for at in starts
    ]


def _owners(columns: list[int], owners: list[int]) -> dict[int, int]:
    """Pairs them in order if they are as many. Otherwise each goes to the nearest on its left."""
    if len(columns) == len(owners):
        return dict(zip(columns, owners, strict=True))
    to_the_left = {at: [owner for owner in owners if owner < at] for at in columns}
    return {at: left[-1] for at, left in to_the_left.items() if left}


def _title(grid: Grid, labels: list[int]) -> int | None:
    """Numbers and ids tell games apart, but are no names."""
    hints = {at: hints_in(grid.header.cell(at)) for at in labels}
    named = [at for at in labels if Role.NAME in hints[at]]
    worded = [
        at
        for at in labels
        if Role.SKIP not in hints[at]
        and any(total_in(row.cells[at]) is None for row in grid.rows if at in row.cells)
    ]
    return next(iter(named + worded), None)
