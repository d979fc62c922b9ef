"""The way of a file: its rows, a role for each column, and then its games."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from .doubts import doubts_about
from .grid import read_grid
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
        roles, objections = doubts_about(grid, profiles, propose(profiles, grid.width))
    columns = list(map(Column, grid.headings, roles + [Role.SKIP] * grid.width))
    try:
        games = read_games(grid, layout_of(grid, roles), answers, now)
    except Unreadable as error:
        objections += error.objections
    if objections:
        raise Unreadable(*objections[:MOST_OBJECTIONS], columns=columns)
    return Results(columns, games)
