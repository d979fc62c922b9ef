"""The best way to play one turn, by dynamic programming over the turn's points.

Points only rise within a turn, so the worth of a roll at some score follows from the worths at
higher scores. The tables here have a row for each score, and column n - 1 for n dice to roll, so
the last column is hot dice. A third axis holds goals, which are solved side by side.
"""

from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ..dice import rolls_of
from ..rules import STEP
from ..scoring import Scoring
from ..stakes import Stakes

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]

MOST_ROWS = 600  # of one turn: 30,000 points

# A keep's number is stored in the last bits of its worth, so that one maximum gives the best
# keep and its worth, far quicker than argmax. Six dice can be kept in 923 ways.
_NUMBER = 1023
_NEVER = 1e-10  # a chance that is too small to follow
_NOISE = 1e-7  # in the worths of two banks


class RollKinds:
    """Every scoring roll of 1 to all the dice, with rolls that offer the same keeps merged.

    A keep is known by its `points` and the `column` that it leaves. `offers[:, kind]` lists the
    keeps of one kind of roll, repeated to a common length. `greedy_offers` has only the highest
    keep for each number of dice left, which is enough where more points never hurt.

    By column, `farkle` and `wins` are the chances that a roll ends the turn: by scoring nothing,
    or by winning the game at once.
    """

    def __init__(self, table: Scoring) -> None:
        kinds: Counter[tuple[int, frozenset[tuple[int, int]]]] = Counter()
        self.wins = np.zeros(table.dice_count)
        for count in range(1, table.dice_count + 1):
            for roll, orders in rolls_of(count).items():
                offer = frozenset((one.dice_left, one.points) for one in table.options(roll))
                wins = table.wins(roll)
                kinds[count, offer] += 0 if wins else orders
                self.wins[count - 1] += orders / 6**count if wins else 0
        self.columns = table.dice_count
        self.farkle = np.array([kinds[n, frozenset()] / 6**n for n in range(1, self.columns + 1)])
        scoring = [
            (count, sorted(offer), orders) for (count, offer), orders in kinds.items() if offer
        ]
        self.weights = np.zeros((self.columns, len(scoring)))
        for kind, (count, _, orders) in enumerate(scoring):
            self.weights[count - 1, kind] = orders / 6**count
        keeps = sorted({keep for _, offer, _ in scoring for keep in offer})
        self.column = np.array([left - 1 for left, _ in keeps])
        self.points = np.array([points for _, points in keeps])

        def numbered(offers: list[list[tuple[int, int]]]) -> Integers:
            longest = max(map(len, offers))
            numbers = [[keeps.index(keep) for keep in offer] for offer in offers]
            return np.array([(offer * longest)[:longest] for offer in numbers]).T.copy()

        self.offers = numbered([offer for _, offer, _ in scoring])
        self.greedy_offers = numbered([[*dict(offer).items()] for _, offer, _ in scoring])

    def leads_to(self, unit: int, furthest: int) -> Integers:
        """For each keep, the cell that it leads to, counted from the start of the present row."""
        cells: Integers = np.minimum(self.points // unit, furthest) * self.columns + self.column
        return cells


roll_kinds = lru_cache(maxsize=32)(RollKinds)


def work_down(
    kinds: RollKinds, worths: Floats, rows: int, ended: Floats, greedy_from: int, unit: int = STEP
) -> tuple[Floats, NDArray[np.int16]]:
    """For the first `rows` rows, the worth of rolling, and the best keep from each kind of roll.

    `worths` comes with what a bank is worth, and is left with the better of bank and roll. Its
    further rows must be final already. From the row `greedy_from` up, more points never hurt.
    `ended` is, by column and goal, what the rolls that end the turn add to the worth of rolling.
    """
    goals = ended.shape[1]
    cells = worths.reshape(-1, goals)
    leads_to = kinds.leads_to(unit, len(worths) - rows)
    numbers = np.arange(len(leads_to))[:, None]
    rolling = np.tile(ended, (rows, 1, 1))
    chosen = np.empty((rows, kinds.offers.shape[1], goals), np.int16)
    for row in range(rows - 1, -1, -1):
        keeps = cells[row * kinds.columns :].take(leads_to, axis=0)
        bits = keeps.view(np.int64)
        bits &= ~_NUMBER
        bits |= numbers
        offers = kinds.greedy_offers if row >= greedy_from else kinds.offers
        best = np.maximum.reduce(keeps.take(offers, axis=0, mode="clip"))  # "raise" is slower
        chosen[row] = bits = best.view(np.int64)  # only the last 16 bits fit
        bits &= ~_NUMBER
        rolling[row] += kinds.weights.dot(best)
        np.maximum(worths[row], rolling[row], out=worths[row])
    return rolling, chosen & _NUMBER


def bankable(stakes: Stakes, scores: range, columns: int) -> Flags:
    """By row and column, whether that score may be banked."""
    cold, hot = ([stakes.may_bank(points, hot) for points in scores] for hot in (False, True))
    return np.array([cold] * (columns - 1) + [hot], dtype=bool).T


class BestPlay:
    """A turn from `start` points on, played for goals that are chances, from 0 to 1.

    `endings[row, goal]` is what it is worth to bank `start + row * STEP`, and the last row is for a
    farkle. A turn that gets to the last bank or beyond ends there.
    """

    def __init__(self, table: Scoring, stakes: Stakes, endings: Floats, start: int = 0) -> None:
        self._kinds = kinds = roll_kinds(table)
        rows = len(endings) - 2
        self._above = min(rows, int(kinds.points.max()) // STEP)
        may_bank = bankable(stakes, range(start, start + rows * STEP, STEP), kinds.columns)
        banking = np.where(may_bank[:, :, None], endings[:rows, None], -1)
        worths = np.concatenate((banking, np.tile(endings[rows], (self._above, kinds.columns, 1))))
        dips, _ = np.nonzero(np.diff(endings[:-1], axis=0) < -_NOISE)
        greedy_from = int(dips.max(initial=0))
        farkles = kinds.farkle[:, None] * endings[-1]
        self.rolling, self._chosen = work_down(kinds, worths, rows, farkles, greedy_from)
        self._rolls_on = self.rolling > banking

    def endings(self, row: int, dice: int) -> Floats:
        """How likely each ending is for each goal, after rolling that many dice from that row."""
        kinds, (rows, columns, goals) = self._kinds, self.rolling.shape
        arrives, rolls = np.zeros((rows + self._above, columns, goals)), np.zeros_like(self.rolling)
        rolls[row, dice - 1] = 1
        leads_to, goal = kinds.leads_to(STEP, self._above) * goals, np.arange(goals)
        for at in range(row, rows):
            rolls[at] += arrives[at] * self._rolls_on[at]
            if rolls[at].max() > _NEVER:
                cells = leads_to.take(self._chosen[at]) + goal
                flow = kinds.weights.T.dot(rolls[at])
                np.add.at(arrives[at:].ravel(), cells.ravel(), flow.ravel())
        banks = (arrives[:rows] * ~self._rolls_on).sum(axis=1)
        farkles = kinds.farkle @ rolls.sum(axis=0)
        return np.vstack((banks, arrives[rows:].sum(axis=(0, 1)), farkles))


@lru_cache(maxsize=64)
def chances_of_scoring(table: Scoring) -> Floats:
    """By points in steps, the chance of getting at least that many in a turn played for them."""
    endings = np.zeros((MOST_ROWS + 2, 1))
    endings[-2] = 1
    play = BestPlay(table, Stakes(0, False, None, 0), endings)
    return np.append(1, play.rolling[::-1, -1, 0])


def reach(table: Scoring, chance: float = 1e-4) -> int:
    """The points, in steps, that a turn has only that chance of getting to."""
    return min(MOST_ROWS, int(np.count_nonzero(chances_of_scoring(table) > chance)))


def strategies(table: Scoring, stakes: Stakes) -> Floats:
    """A short list of good ways to play a turn, from timid to desperate.

    Each is the chance of every ending: a bank of 0 to `reach` steps, and then a farkle. A game has
    thousands of possible turns ahead, and for those it is enough to take the best on this list.
    """
    return _strategies(table, replace(stakes, penalty=0))


@lru_cache(maxsize=16)
def _strategies(table: Scoring, stakes: Stakes) -> Floats:
    rows = reach(table)
    banks = np.arange(rows + 1)
    aims = np.unique(np.geomspace(1, rows, 100).round())
    goals = [banks >= aim for aim in aims]
    # On a last turn, a tie is half a win.
    goals += [np.sign(banks - aim) / 2 + 0.5 for aim in aims[:20]]
    # Further from the end a chance is an S-curve of the points, steep or flat, early or late.
    usual = reach(table, 0.4)
    for width in np.array([0.25, 0.5, 1, 2, 4]) * usual:
        goals += [1 / (1 + np.exp(np.minimum(at - banks / width, 50))) for at in _MIDDLES]
    # A penalty makes a farkle worse than banking nothing.
    goals += [np.append(0, banks[1:] + dread) / (rows + dread) for dread in usual * _DREADS]
    worths = np.array(goals, dtype=float).T
    play = BestPlay(table, stakes, np.vstack((worths, worths[0])))
    return np.unique(play.endings(0, table.dice_count).T.round(12), axis=0)


_MIDDLES = -3, 0, 1, 2, 3, 4, 6
_DREADS = np.array([0, 0.25, 0.5, 1, 2, 4, 16])
