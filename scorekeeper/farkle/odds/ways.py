"""A short list of good ways to play a turn, from timid to desperate.

Solving a turn takes milliseconds, and a game has thousands of possible turns ahead. For those it
is enough to take the best way on this list, which is one product of matrices.
"""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from ..scoring import Scoring
from ..stakes import Stakes
from .turn import BestPlay, Floats

MOST_ROWS = 600  # of one turn: 30,000 points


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


def ways(table: Scoring, stakes: Stakes) -> Floats:
    """For each way, the chance of each ending: a bank of 0 to `reach` steps, and then a farkle."""
    return _ways(table, replace(stakes, penalty=0))


@lru_cache(maxsize=16)
def _ways(table: Scoring, stakes: Stakes) -> Floats:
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
