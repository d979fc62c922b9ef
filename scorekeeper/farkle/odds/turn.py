"""The best way to play one turn, by dynamic programming over the turn's points.

Points only rise within a turn, so the worth of a roll at some score follows from the worths at
higher scores. The tables here have a row for each score, and column n - 1 for n dice to roll, so
the last column is hot dice. A third axis holds goals, which are solved side by side.
"""

from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..dice import rolls_of
from ..rules import STEP
from ..scoring import Scoring
from ..stakes import Stakes

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]


class RollKinds:
    """Every scoring roll of 1 to all the dice, with rolls that offer the same keeps merged.

    A keep is known by its `points` and the `column` that it leaves. `offers[:, kind]` lists the
    keeps of one kind of roll, repeated to a common length. With `greedy`, keeps that leave the
    same dice as a better one are left out, which suits a goal where more points never hurt.
    """

    def __init__(self, table: Scoring, greedy: bool = False) -> None:
        kinds: Counter[tuple[int, frozenset[tuple[int, int]]]] = Counter()
        for count in range(1, table.dice_count + 1):
            for roll, ways in rolls_of(count).items():
                keeps = sorted((option.dice_left, option.points) for option in table.options(roll))
                kinds[count, frozenset(dict(keeps).items() if greedy else keeps)] += ways
        self.columns = table.dice_count
        self.farkle = np.array([kinds[n, frozenset()] / 6**n for n in range(1, self.columns + 1)])
        scoring = [(count, offer, ways) for (count, offer), ways in kinds.items() if offer]
        self.weights = np.zeros((self.columns, len(scoring)))
        for kind, (count, _, ways) in enumerate(scoring):
            self.weights[count - 1, kind] = ways / 6**count
        keeps = sorted({keep for _, offer, _ in scoring for keep in offer})
        self.column = np.array([left - 1 for left, _ in keeps])
        self.points = np.array([points for _, points in keeps])
        offers = [[keeps.index(keep) for keep in offer] for _, offer, _ in scoring]
        longest = max(map(len, offers))
        self.offers = np.array([(offer * longest)[:longest] for offer in offers]).T.copy()

    def best(self, worths: NDArray[Any]) -> NDArray[Any]:
        """From a worth per keep, the worth of the best keep per kind of roll."""
        best: NDArray[Any] = np.maximum.reduce(worths.take(self.offers, axis=0))
        return best

    def leads_to(self, unit: int, furthest: int) -> Integers:
        """For each keep, the cell that it leads to, counted from the start of the present row."""
        cells: Integers = np.minimum(self.points // unit, furthest) * self.columns + self.column
        return cells


roll_kinds = lru_cache(maxsize=32)(RollKinds)


def work_down(
    kinds: RollKinds, worths: Floats, rows: int, farkle: Floats, unit: int = STEP
) -> Floats:
    """The worth of rolling in each of the first `rows` rows, given that of a `farkle`.

    `worths` comes with what a bank is worth, and is left with the better of bank and roll. Its
    further rows must be final already.
    """
    cells = worths.reshape(-1, len(farkle))
    leads_to = kinds.leads_to(unit, len(worths) - rows)
    rolling = np.tile(kinds.farkle[:, None] * farkle, (rows, 1, 1))
    for row in range(rows - 1, -1, -1):
        keeps = cells[row * kinds.columns :].take(leads_to, axis=0)
        rolling[row] += kinds.weights.dot(kinds.best(keeps))
        np.maximum(worths[row], rolling[row], out=worths[row])
    return rolling


def bankable(stakes: Stakes, scores: range, columns: int) -> Flags:
    """By row and column, whether that score may be banked."""
    cold, hot = ([stakes.may_bank(points, hot) for points in scores] for hot in (False, True))
    return np.array([cold] * (columns - 1) + [hot], dtype=bool).T


class BestPlay:
    """A turn from `start` points on, played for goals that are chances, from 0 to 1.

    `endings[row, goal]` is what it is worth to bank `start + row * STEP`, and the last row is for a
    farkle. A turn that gets to the last bank or beyond ends there.
    """

    def __init__(self, kinds: RollKinds, stakes: Stakes, endings: Floats, start: int = 0) -> None:
        self._kinds = kinds
        self._rows = rows = len(endings) - 2
        above = min(rows, int(kinds.points.max()) // STEP)
        self._leads_to = kinds.leads_to(STEP, above)
        may_bank = bankable(stakes, range(start, start + rows * STEP, STEP), kinds.columns)
        banking = np.where(may_bank[:, :, None], endings[:rows, None], -1)
        self._worths = np.concatenate((banking, np.tile(endings[rows], (above, kinds.columns, 1))))
        self.rolling = work_down(kinds, self._worths, rows, endings[-1])
        self._rolls_on = self.rolling > banking

    def endings(self, row: int, dice: int) -> Floats:
        """How likely each ending is for each goal, after rolling that many dice from that row."""
        kinds, goals = self._kinds, self._worths.shape[2]
        arrives = np.zeros(self._worths.shape)
        rolls = np.zeros(self.rolling.shape)
        rolls[row, dice - 1] = 1
        cells, arrivals = self._worths.reshape(-1, goals), arrives.reshape(-1, goals)
        keeps = np.arange(len(self._leads_to))[:, None]
        for at in range(row, self._rows):
            rolls[at] += arrives[at] * self._rolls_on[at]
            if rolls[at].max() < _NEVER:
                continue
            targets = self._leads_to + at * kinds.columns
            # Each keep's number rides in the low bits of its worth: far quicker than argmax.
            tagged = (cells.take(targets, axis=0) * 2**44).astype(np.int64) << 16 | keeps
            chosen = (kinds.best(tagged) & 0xFFFF) * goals + np.arange(goals)
            flow = np.bincount(chosen.ravel(), kinds.weights.T.dot(rolls[at]).ravel(), tagged.size)
            np.add.at(arrivals, targets, flow.reshape(-1, goals))
        banks = (arrives[: self._rows] * ~self._rolls_on).sum(axis=1)
        farkles = kinds.farkle @ rolls.sum(axis=0)
        return np.vstack((banks, arrives[self._rows :].sum(axis=(0, 1)), farkles))


_NEVER = 1e-10
