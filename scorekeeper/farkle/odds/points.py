"""The exact worth of rolling on, for this turn's points or for the lead.

A turn may have no highest score, but far enough up the best choices stop changing, and from there
every worth is a straight line in the score. `tail` finds those lines and where they begin, and
`Odds` works down from there.
"""

from functools import lru_cache
from math import ceil

import numpy as np
from msgspec import Struct

from ..rules import STEP
from ..scoring import Scoring
from ..stakes import Stakes
from .refusals import AdviceTooCostly
from .turn import Flags, Floats, RollKinds, bankable, roll_kinds, work_down

MOST_SCORES = 25_000  # rows in one table


class MostPoints(Struct, frozen=True):
    """Play for the change of total, and perhaps for the ways to finish the game in this turn."""

    per_point: int = 1
    win: float = 0  # the worth of a roll that wins at once
    room: int | None = None  # the points left to an exact target
    landing: float = 0  # what a bank of exactly that many is worth, beyond its points

    def worth(self, change: int) -> float:
        return change * self.per_point + (self.landing if change == self.room else 0)

    def linear_from(self) -> int:
        return 0


class Lead(Struct, frozen=True):
    """Play for ending the turn in front, which takes a bank of at least `gap`."""

    gap: int
    leads_already: bool
    level: float = 0  # the worth of ending level with the best rival
    win: float = 1

    def worth(self, change: int) -> float:
        if self.level and change == self.gap - STEP:
            return self.level
        return change >= self.gap if change else self.leads_already

    def linear_from(self) -> int:
        return self.gap


Goal = MostPoints | Lead


class Tail(Struct, frozen=True):
    """From `start` points up, a roll is worth slope * points + offset, by column."""

    start: int
    slope: Floats
    offset: Floats


class Odds:
    """For the turn scores that are multiples of `unit`."""

    def __init__(self, table: Scoring, stakes: Stakes, goal: Goal, unit: int) -> None:
        kinds = roll_kinds(table)
        self._unit = unit
        self._tail = lines = tail(table, stakes, goal, unit)
        rows = lines.start // unit
        scores = range(0, lines.start + int(kinds.points.max()), unit)
        banking = np.array([goal.worth(stakes.banked(points)) for points in scores])
        worths = np.where(bankable(stakes, scores, kinds.columns), banking[:, None], -np.inf)
        above = np.array(scores[rows:])[:, None]
        worths[rows:] = np.maximum(worths[rows:], lines.slope * above + lines.offset)
        ended = _ended(kinds, stakes, goal)[:, None]
        self._rolling, _ = work_down(kinds, worths.copy()[..., None], rows, ended, rows, unit)

    def of_rolling(self, points: int, dice: int) -> float:
        """The worth of rolling that many dice with those points at stake, then playing best."""
        if points >= self._tail.start:
            return float(self._tail.slope[dice - 1] * points + self._tail.offset[dice - 1])
        return float(self._rolling[points // self._unit, dice - 1, 0])


odds = lru_cache(maxsize=32)(Odds)


@lru_cache(maxsize=64)
def tail(table: Scoring, stakes: Stakes, goal: Goal, unit: int) -> Tail:
    """The lines that hold at high scores. Refuses if the table below them is too large."""
    kinds = roll_kinds(table)
    settled = max(STEP, stakes.minimum, (stakes.room or 0) + STEP, goal.linear_from())
    bank_slope, bank_offset = _bank_line(stakes, goal, settled)
    may_bank = bankable(stakes, range(settled, settled + 1), kinds.columns)[0]
    ended = _ended(kinds, stakes, goal)
    slope, offset = np.zeros(kinds.columns), np.zeros(kinds.columns)
    # Each pass looks one roll further ahead. A turn cannot go on without risk, so the error
    # shrinks by a constant factor, and this ends at the precision of a float.
    for _ in range(1000):
        rolls_on = ~may_bank | _above(slope, offset, bank_slope, bank_offset)
        keep_slope = np.where(rolls_on, slope, bank_slope)[kinds.column]
        keep_offset = np.where(rolls_on, offset, bank_offset)[kinds.column]
        keep_offset += keep_slope * kinds.points
        offered_slope, offered_offset = keep_slope[kinds.offers], keep_offset[kinds.offers]
        best_slope = offered_slope.max(axis=0)
        steepest = offered_slope >= best_slope - _SAME_SLOPE
        best_offset = np.where(steepest, offered_offset, -np.inf).max(axis=0)
        before = np.concatenate((slope, offset))
        slope, offset = kinds.weights @ best_slope, kinds.weights @ best_offset + ended
        if np.abs(np.concatenate((slope, offset)) - before).max() <= 1e-14 * (
            1 + abs(offset).max()
        ):
            break
    start = max(
        settled,
        _last_crossing(np.where(may_bank, bank_slope - slope, 0), offset - bank_offset),
        _last_crossing(best_slope - offered_slope, offered_offset - best_offset),
    )
    rows = ceil(start / unit)
    if rows > MOST_SCORES:
        raise AdviceTooCostly(MOST_SCORES)
    return Tail(rows * unit, slope, offset)


_SAME_SLOPE = 1e-9


def _ended(kinds: RollKinds, stakes: Stakes, goal: Goal) -> Floats:
    """By column, what the rolls that end the turn add to the worth of rolling."""
    worths: Floats = kinds.farkle * goal.worth(-stakes.penalty) + kinds.wins * goal.win
    return worths


def _bank_line(stakes: Stakes, goal: Goal, points: int) -> tuple[float, float]:
    """Slope and offset of a bank's worth, from a score where it has settled."""
    here, further = (goal.worth(stakes.banked(score)) for score in (points, points + STEP))
    slope = (further - here) / STEP
    return slope, here - slope * points


def _above(slope: Floats, offset: Floats, other_slope: float, other: float) -> Flags:
    """Whether each line ends up above the other line."""
    level = np.abs(slope - other_slope) <= _SAME_SLOPE
    return np.where(level, offset > other, slope > other_slope)


def _last_crossing(steeper_by: Floats, behind_by: Floats) -> float:
    """The score by which every steeper line has caught up."""
    steeper = steeper_by > _SAME_SLOPE
    return float((behind_by[steeper] / steeper_by[steeper]).max(initial=0))
