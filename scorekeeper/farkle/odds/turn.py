"""The exact worth of rolling on, by dynamic programming over the turn's points.

Points only rise within a turn, so the worth of a roll at some score follows from the worths at
higher scores. There may be no highest score, but far enough up the best choices stop changing,
and from there every worth is a straight line in the score. `tail` finds those lines and where
they begin; `Odds` works down from there.
"""

from collections import Counter
from functools import lru_cache
from math import ceil, gcd

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ..dice import rolls_of
from ..refusals import AdviceTooCostly
from ..rules import STEP
from ..scoring import Scoring
from ..stakes import Stakes

MOST_SCORES = 25_000  # rows in one table

Floats = NDArray[np.float64]


class MostPoints(Struct, frozen=True):
    """Play for the change of total."""

    def worth(self, change: int) -> float:
        return change

    def linear_from(self) -> int:
        return 0


class Lead(Struct, frozen=True):
    """Play for ending the turn alone in front."""

    gap: int
    leads_already: bool

    def worth(self, change: int) -> float:
        return change >= self.gap if change else self.leads_already

    def linear_from(self) -> int:
        return self.gap


Goal = MostPoints | Lead


class Chances:
    """Every scoring roll of 1 to all the dice, with rolls that offer the same keeps merged.

    The keeps of all kinds of roll lie in one flat array, and `starts` marks where each kind
    begins. Column n - 1 stands for n dice to roll, so the last column is hot dice.
    """

    def __init__(self, table: Scoring) -> None:
        kinds: Counter[tuple[int, frozenset[tuple[int, int]]]] = Counter()
        for count in range(1, table.dice_count + 1):
            for roll, ways in rolls_of(count).items():
                kinds[count, frozenset((o.points, o.dice_left) for o in table.options(roll))] += (
                    ways
                )
        self.columns = table.dice_count
        self.farkle = np.array([kinds[n, frozenset()] / 6**n for n in range(1, self.columns + 1)])
        scoring = [(count, keeps, ways) for (count, keeps), ways in kinds.items() if keeps]
        self.weights = np.zeros((self.columns, len(scoring)))
        for kind, (count, _, ways) in enumerate(scoring):
            self.weights[count - 1, kind] = ways / 6**count
        self.sizes = np.array([len(keeps) for _, keeps, _ in scoring])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.points = np.array([points for _, keeps, _ in scoring for points, _ in keeps])
        self.column = np.array([left - 1 for _, keeps, _ in scoring for _, left in keeps])
        self.unit = gcd(*table.keeps.values())

    def best(self, worths: Floats) -> Floats:
        """From a worth per keep, the worth of the best keep per kind of roll."""
        return np.maximum.reduceat(worths, self.starts)


chances = lru_cache(maxsize=64)(Chances)


class Tail(Struct, frozen=True):
    """From `start` points up, a roll is worth slope * points + offset, by column."""

    start: int
    slope: Floats
    offset: Floats


class Odds:
    def __init__(self, table: Scoring, stakes: Stakes, goal: Goal) -> None:
        self._chances = rolls = chances(table)
        self._tail = tail(table, stakes, goal)
        rows = self._tail.start // rolls.unit
        self._rolling = np.empty((rows, rolls.columns))
        # The worth of choosing well between bank and roll, by score and column.
        choosing = np.empty((rows + int(rolls.points.max()) // rolls.unit, rolls.columns))
        above = np.arange(rows, len(choosing))[:, None] * rolls.unit
        bank_slope, bank_offset = _bank_line(stakes, goal, self._tail.start)
        choosing[rows:] = np.maximum(
            self._tail.slope * above + self._tail.offset,
            bank_slope * above + bank_offset + _barred(stakes, rolls, self._tail.start),
        )
        flat = choosing.reshape(-1)
        reach = rolls.points // rolls.unit * rolls.columns + rolls.column
        farkles = rolls.farkle * goal.worth(-stakes.penalty)
        for row in range(rows - 1, -1, -1):
            points = row * rolls.unit
            rolling = rolls.weights.dot(rolls.best(flat[row * rolls.columns :].take(reach)))
            rolling += farkles
            self._rolling[row] = choosing[row] = rolling
            if stakes.may_bank(points, hot_dice=False):
                may = rolls.columns - (not stakes.may_bank(points, hot_dice=True))
                banking = goal.worth(stakes.banked(points))
                np.maximum(rolling[:may], banking, out=choosing[row, :may])

    def of_rolling(self, points: int, dice: int) -> float:
        """The worth of rolling that many dice with those points at stake, then playing best."""
        if points >= self._tail.start:
            return float(self._tail.slope[dice - 1] * points + self._tail.offset[dice - 1])
        return float(self._rolling[points // self._chances.unit, dice - 1])


odds = lru_cache(maxsize=64)(Odds)


@lru_cache(maxsize=256)
def tail(table: Scoring, stakes: Stakes, goal: Goal) -> Tail:
    """The lines that hold at high scores. Refuses if the table below them is too large."""
    rolls = chances(table)
    settled = max(STEP, stakes.minimum, (stakes.room or 0) + STEP, goal.linear_from())
    bank_slope, bank_offset = _bank_line(stakes, goal, settled)
    may_bank = _barred(stakes, rolls, settled) == 0
    farkles = rolls.farkle * goal.worth(-stakes.penalty)
    slope, offset = np.zeros(rolls.columns), np.zeros(rolls.columns)
    # Each pass looks one roll further ahead. A turn cannot go on without risk, so the error
    # shrinks by a constant factor, and this ends at the precision of a float.
    for _ in range(1000):
        rolls_on = ~may_bank | _above(slope, offset, bank_slope, bank_offset)
        keep_slope = np.where(rolls_on, slope, bank_slope)[rolls.column]
        keep_offset = np.where(rolls_on, offset, bank_offset)[rolls.column]
        keep_offset += keep_slope * rolls.points
        best_slope = rolls.best(keep_slope)
        steepest = keep_slope >= np.repeat(best_slope, rolls.sizes) - _SAME_SLOPE
        best_offset = rolls.best(np.where(steepest, keep_offset, -np.inf))
        before = np.concatenate((slope, offset))
        slope, offset = rolls.weights @ best_slope, rolls.weights @ best_offset + farkles
        if np.abs(np.concatenate((slope, offset)) - before).max() <= 1e-14 * (
            1 + abs(offset).max()
        ):
            break
    start = max(
        settled,
        _last_crossing(np.where(may_bank, bank_slope - slope, 0), offset - bank_offset),
        _last_crossing(
            np.repeat(best_slope, rolls.sizes) - keep_slope,
            keep_offset - np.repeat(best_offset, rolls.sizes),
        ),
    )
    rows = ceil(start / rolls.unit)
    if rows > MOST_SCORES:
        raise AdviceTooCostly(MOST_SCORES)
    return Tail(rows * rolls.unit, slope, offset)


_SAME_SLOPE = 1e-9


def _bank_line(stakes: Stakes, goal: Goal, points: int) -> tuple[float, float]:
    """Slope and offset of a bank's worth, from a score where it has settled."""
    here, further = (goal.worth(stakes.banked(score)) for score in (points, points + STEP))
    slope = (further - here) / STEP
    return slope, here - slope * points


def _barred(stakes: Stakes, rolls: Chances, points: int) -> Floats:
    """By column: 0 where those points may be banked, else minus infinity."""
    hot = (column == rolls.columns - 1 for column in range(rolls.columns))
    return np.array([0 if stakes.may_bank(points, hot_dice) else -np.inf for hot_dice in hot])


def _above(slope: Floats, offset: Floats, other_slope: float, other: float) -> NDArray[np.bool_]:
    """Whether each line ends up above the other line."""
    level = np.abs(slope - other_slope) <= _SAME_SLOPE
    return np.where(level, offset > other, slope > other_slope)


def _last_crossing(steeper_by: Floats, behind_by: Floats) -> float:
    """The score by which every steeper line has caught up."""
    steeper = steeper_by > _SAME_SLOPE
    return float((behind_by[steeper] / steeper_by[steeper]).max(initial=0))
