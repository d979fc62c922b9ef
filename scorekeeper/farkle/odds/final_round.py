"""The final round, worked back from its last player.

All that a player needs to know of those before is the total to beat and how many share it. The
tables here have an axis for each: the level, in steps above the present lead, and the sharers,
from 1 up. The last axis has the chance of those who hold the lead, together, and then of each
player still to come.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ..rules import STEP, Rules, Ties
from ..scoring import scoring
from ..stakes import stakes_for
from ..state import Player
from .turn import (
    MOST_ROWS,
    BestPlay,
    Flags,
    Floats,
    Integers,
    chances_of_scoring,
    reach,
    strategies,
)


class Chase(Struct, frozen=True):
    """The players who have a last turn to come, and what they must beat."""

    rules: Rules
    chasers: tuple[Player, ...]
    lead: int
    sharers: int  # 0 while the round is only a prospect, which needs less precision
    levels: int
    ahead: tuple[int, ...] = ()  # who ranks first now, and so wins a tie by staying put

    def level(self, totals: Integers) -> Integers:
        """Below the lead is -1, and totals out of everyone's reach share the top level."""
        return np.clip((totals - self.lead) // STEP, -1, self.levels - 1)

    @property
    def rest(self) -> "Chase":
        return replace(self, chasers=self.chasers[1:])


def after_turn(chase: Chase, totals: Integers) -> Floats:
    """The chances if the first chaser ends on each of those totals; the last is by a farkle."""
    levels = chase.level(totals)
    later = shares(chase.rest)
    fails, ties, leads = _outcomes(chase, later)
    present = 0, chase.sharers - 1
    beats, level = _compare(chase, levels, np.zeros(1, int))
    return np.where(beats, leads[levels], np.where(level, ties[present], fails[present]))


@lru_cache(maxsize=40)
def shares(chase: Chase) -> Floats:
    """Everyone's chance before the first chaser's turn, for any lead that they may meet.

    The turn is solved in full against the present lead, and any other that it may well beat.
    Against the rest it takes the best of the strategies, or beyond those, just goes for the lead.
    """
    if not chase.chasers:
        return np.ones((chase.levels, chase.sharers + 2 if chase.sharers else 1, 1))
    table, player = scoring(chase.rules), chase.chasers[0]
    stakes = stakes_for(chase.rules, player)
    fails, ties, leads = _outcomes(chase, shares(chase.rest))
    level, sharers = np.meshgrid(*map(np.arange, fails.shape[:2]), indexing="ij")
    behind = (chase.lead - player.total) // STEP

    def play(cells: Flags, rows: int, best: Callable[[Floats], Floats]) -> Floats:
        totals = player.total + np.append(np.arange(rows + 1) * STEP, -stakes.penalty)
        ends_on = chase.level(totals)
        beats, draws = _compare(chase, ends_on, level[cells])
        endings = best(beats * leads[ends_on, 1:2] + draws * ties[cells][:, 1])
        won, drawn = (endings * beats).T, (endings * draws).sum(axis=0)[:, None]
        lost = (endings * ~(beats | draws)).sum(axis=0)[:, None]
        chances: Floats = won @ leads[ends_on] + drawn * ties[cells] + lost * fails[cells]
        return chances

    def best_listed(worths: Floats) -> Floats:
        listed = strategies(table, stakes)
        return listed[(listed @ worths).argmax(axis=0), :].T

    def best_of_all(worths: Floats) -> Floats:
        return BestPlay(table, stakes, worths).endings(0, table.dice_count)

    long_shot = chances_of_scoring(table)[np.clip(behind + level + 1, 0, MOST_ROWS), None]
    found: Floats = fails + long_shot * (leads[np.minimum(level + 1, chase.levels - 1)] - fails)
    within_reach = (behind + level <= reach(table)) & (level < chase.levels - 1)
    if within_reach.any():
        found[within_reach] = play(within_reach, reach(table), best_listed)
    contested = (behind + level < reach(table, 0.003)) & (sharers == 0)
    likely = within_reach & ((level == 0) | contested)
    if chase.sharers and likely.any():
        rows = max(0, behind + level[likely].max()) + reach(table, 0.05)
        found[likely] = play(likely, min(MOST_ROWS, rows), best_of_all)
    return found


def _outcomes(chase: Chase, later: Floats) -> tuple[Floats, Floats, Floats]:
    """The chances after the first chaser has fallen short, drawn level, or taken the lead."""
    fails = np.insert(later, 1, 0, axis=2)
    leads = np.insert(later[:, 0], 0, 0, axis=1)
    if chase.rules.ties is not Ties.SHARED:
        return fails, fails, leads
    ties = np.concatenate((fails[:, 1:], fails[:, -1:]), axis=1)
    ties[..., 1] = ties[..., 0] / (np.arange(later.shape[1]) + 2)
    ties[..., 0] -= ties[..., 1]
    return fails, ties, leads


def _compare(chase: Chase, ends_on: Integers, level: Integers) -> tuple[Flags, Flags]:
    """By ending and level, whether the first chaser beats that lead, or draws level."""
    beats, draws = ends_on[:, None] > level, ends_on[:, None] == level
    player = chase.chasers[0]
    if chase.rules.ties is not Ties.SHARED and player.id in chase.ahead:
        beats[-1] |= draws[-1] & (stakes_for(chase.rules, player).penalty == 0)
    return beats, draws & ~beats
