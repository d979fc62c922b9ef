"""Rows that may be no game, or not the game that they are read as.

Each function is given the columns of totals, and yields the rows that it doubts.
"""

from collections.abc import Iterator
from statistics import fmean, median

from .cells import place_in, total_in
from .grid import Row

_FEWEST_ROUNDS = 4  # in fewer rows, totals may grow by chance
_BIG_TURN = 2000  # most turns score less, and most winners more
_WINNERS_APART = 3  # the winners of one day's games do not differ by this factor
_FOOT = 3  # last rows, in which a file may sum itself up
_ABOVE_ANY_LOSER = 1.5  # times the usual winner's total


def turns(rows: list[Row], totals: list[int]) -> Iterator[Row]:
    """The first of a day's rows, if some or all of them have too little to win a game."""
    figures = [_figures(row, totals) for row in rows]
    highest = list(map(max, figures))
    uneven = len(rows) > 2 and _WINNERS_APART * min(highest) < max(highest)
    small = len(rows) >= _FEWEST_ROUNDS and median(highest) < _BIG_TURN
    if figures[0] != figures[-1] and (uneven or small):
        yield rows[0]


def running_totals(rows: list[Row], totals: list[int]) -> Iterator[Row]:
    """The first row, if every player's figures only ever grow."""
    columns = list(map(list, zip(*(_figures(row, totals) for row in rows), strict=True)))
    grow = all(column == sorted(column) and column[0] < column[-1] for column in columns)
    if len(rows) >= _FEWEST_ROUNDS and grow:
        yield rows[0]


def summaries(rows: list[Row], totals: list[int], dates: list[int]) -> Iterator[Row]:
    """Rows with no date that have too much for a game, or the others' best, worst or mean."""
    figures = [_figures(row, totals) for row in rows]
    most = _ABOVE_ANY_LOSER * median(map(max, figures))
    for at, row in enumerate(rows):
        if any(map(row.cell, dates)):
            continue
        is_at_the_foot = at >= max(2, len(rows) - _FOOT)
        if sorted(figures[at])[-2] > most or (
            is_at_the_foot and figures[at] in _summed_up(rows[:at], totals)
        ):
            yield row


def sums_of_games(games: list[list[Row]], total: int) -> Iterator[Row]:
    """The last row of the first game, if every game ends with the sum of its other rows."""
    figures = ([total_in(row.cell(total)) or 0 for row in rows] for rows in games)
    if all(len(others) > 1 and last == sum(others) for *others, last in figures):
        yield games[0][-1]


def after_gaps(rows: list[Row], filled: set[int]) -> Iterator[Row]:
    """The rows at which a second table may begin: enough for a game, after an empty row."""
    for first, second, third, fourth in zip(rows, rows[1:], rows[2:], rows[3:], strict=False):
        in_pairs = second.number - first.number == fourth.number - third.number == 1
        if in_pairs and third.number - 1 not in filled:
            yield third


def beaten_firsts(games: list[list[Row]], place: int, total: int) -> Iterator[Row]:
    for rows in games:
        totals = [total_in(row.cell(total)) or 0 for row in rows]
        highest = max(totals)
        for row, own in zip(rows, totals, strict=True):
            if own < highest and place_in(row.cell(place)) == 1:
                yield row


def _figures(row: Row, totals: list[int]) -> list[int]:
    return [total_in(row.cell(at)) or 0 for at in totals]


def _summed_up(rows: list[Row], totals: list[int]) -> list[list[int]]:
    cells = ([total_in(row.cell(at)) for row in rows] for at in totals)
    columns = [[total for total in column if total is not None] or [0] for column in cells]
    return [[round(way(column)) for column in columns] for way in (max, min, fmean)]
