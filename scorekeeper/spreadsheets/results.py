"""The way of a file: its rows, a role for each column, and then its games."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from .cells import total_in
from .doubts import doubts_about
from .grid import Grid, Row, read_grid
from .headings import Role, our_roles
from .layout import layout_of
from .objections import MOST_OBJECTIONS, Column, Objection, Unreadable
from .proposal import profiles_of, propose
from .reader import Answers, OldGame, read_games


class Results(NamedTuple):
    columns: list[Column]
    games: list[OldGame]  # in the file's order


def read_results(file: bytes, given: Sequence[str], answers: Answers, now: datetime) -> Results:
    """Gives every game of the file, or raises Unreadable with the first objections.

    `given` has a role for each column. If it is empty, roles are proposed and then doubted.
    """
    grid = read_grid(file)
    roles = [Role(role) for role in given] or our_roles(grid.headings)
    objections: list[Objection] = []
    if not roles:
        profiles = profiles_of(grid)
        roles = propose(profiles, grid.width)
        roles, objections = doubts_about(_without_sums(grid, roles), profiles, roles)
    columns = list(map(Column, grid.headings, roles + [Role.SKIP] * grid.width))
    try:
        games = read_games(_without_sums(grid, roles), layout_of(grid, roles), answers, now)
    except Unreadable as error:
        objections += error.objections
    if objections:
        raise Unreadable(*objections[:MOST_OBJECTIONS], columns=columns)
    return Results(columns, games)


def _without_sums(grid: Grid, roles: list[Role]) -> Grid:
    """Leaves out each row with no date that adds up the last block of rows, or all of them."""
    dates, totals = (
        [at for at, role in enumerate(roles) if role is it] for it in (Role.DATE, Role.TOTAL)
    )
    kept: list[Row] = []
    sums: Counter[int] = Counter()  # of all the rows so far
    block: Counter[int] = Counter()  # of those since the last row of sums
    count = 0
    for row in grid.rows:
        own = Counter({at: total_in(row.cells[at]) or 0 for at in totals if at in row.cells})
        adds_up = (count > 1 and own == block) or (sums != block and own == sums)
        if adds_up and len(own) > 1 and not any(map(row.cell, dates)):
            block, count = Counter(), 0
        else:
            kept.append(row)
            sums.update(own)
            block.update(own)
            count += bool(own)
    return grid._replace(rows=kept)
