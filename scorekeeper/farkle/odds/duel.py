"""The chance that one of two players wins, from the start of a turn, for any pair of totals.

The table is filled by going over it until it settles, taking the best of some ways to play in each
cell. That is done roughly with a few of the listed ways, and then again with those that prove best.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..rules import STEP, Ending, Rules, Ties
from ..scoring import scoring
from ..stakes import stakes_for
from ..state import Player
from .coverage import cells_per_pair_of_totals
from .refusals import ChancesUnavailable
from .states import States
from .turn import BestPlay, Floats
from .ways import reach, ways

LOWEST_TOTAL = -20_000  # any that is lower counts as this
LARGE_TABLE, LARGEST_TABLE = 500_000, 3_000_000  # cells
MOST_SWEEPS, MOST_CELLS_SWEPT = 400, 200_000_000

# Just short of the target can be a better place than just past it, which no listed way knows. So
# the turns from the highest totals are also solved in full, against some of the rival's.
_SOLVED_TOTALS = 36
_SOLVED_AGAINST = 1, 2, 3, 5, 7, 10, 14, 19, 26, 36


class Duel(NamedTuple):
    """By the states of both, the chance of the one who plays first."""

    states: States
    same_round: Floats
    across_rounds: Floats  # it differs only where the game ends with the round


def duel(rules: Rules, lowest_total: int) -> Duel:
    """A table that reaches down to that total."""
    penalties = 0 if rules.penalty_stops_at_zero else min(3 * rules.farkle_penalty, 10_000)
    floor = max(LOWEST_TOTAL, min(0, lowest_total) - penalties) // 2500 * 2500
    solve = _solve_large if _cells(rules, floor) > LARGE_TABLE else _solve_small
    if table := solve(rules, floor):
        return table
    rule = "farkle_penalty" if rules.farkle_penalty else "target"
    raise ChancesUnavailable(rule, "with which this game has too many turns or too many states")


@lru_cache(maxsize=64)
def _cells(rules: Rules, floor: int) -> int:
    return len(States(rules, floor).totals) ** 2 * cells_per_pair_of_totals(rules)


def _solve(rules: Rules, floor: int) -> Duel | None:
    if _cells(rules, floor) > LARGEST_TABLE:
        return None
    states = States(rules, floor)
    holds = _holds(rules, states)
    # For each seat that plays differently, the chance that reaching the target wins.
    seats = {
        Ending.FINAL_ROUND: [holds],
        Ending.FINISH_ROUND: [holds, np.ones_like(holds)],
        Ending.IMMEDIATE: [np.ones_like(holds)],
    }[rules.ending]
    wins = np.full((len(seats), states.count, states.count), 0.5, np.float32)
    turns = [
        _Turn(rules, states, row, opened, seats[seat], wins[seat], wins[-1 - seat])
        for row in reversed(range(len(states.totals)))
        for opened in states.openings
        for seat in range(len(seats))
    ]
    _settle(turns, wins, 1e-3)
    for turn in turns:
        turn.improve()
    return Duel(states, wins[0], wins[-1]) if _settle(turns, wins, 2e-5) else None


_solve_small, _solve_large = lru_cache(maxsize=24)(_solve), lru_cache(maxsize=2)(_solve)


def _settle(turns: list["_Turn"], wins: Floats, tolerance: float) -> bool:
    for _ in range(min(MOST_SWEEPS, MOST_CELLS_SWEPT // wins.size)):
        before = wins.copy()
        for turn in turns:
            turn.fill_in()
        if np.abs(wins - before).max() < tolerance:
            return True
    return False


class _Turn:
    """The turns that begin from one total, for every streak, against every state of the rival."""

    def __init__(
        self,
        rules: Rules,
        states: States,
        row: int,
        opened: bool,
        holds: Floats,
        mine: Floats,
        theirs: Floats,
    ) -> None:
        total, totals = int(states.totals[row]), len(states.totals)
        players = [
            Player(0, "", total, opened=opened, farkles_in_a_row=streak)
            for streak in range(states.streaks)
        ]
        self._table, self._stakes = scoring(rules), stakes_for(rules, players[0])
        self._cells = mine[states.phase(players[0]) * totals + row :: totals][: states.streaks]
        self._theirs = theirs.T
        banked = total + np.arange(reach(self._table) + 1) * STEP
        self._banked = states.of(banked[banked < rules.target])[:, :totals].copy()
        self._holds = holds[: len(banked) - len(self._banked)]
        self._farkled = states.of(
            np.array([total - stakes_for(rules, player).penalty for player in players]),
            [states.phase(player, farkles=True) for player in players],
        )
        is_solved = opened and totals - row <= _SOLVED_TOTALS and holds.min() < 1
        self._rivals = [totals - back for back in _SOLVED_AGAINST if is_solved and back <= totals]
        self._use(ways(self._table, self._stakes)[::6])

    def fill_in(self) -> None:
        self._worths().max(axis=1, out=self._cells)

    def improve(self) -> None:
        """Try every way against the table as it is, and keep those that are best somewhere."""
        listed = ways(self._table, self._stakes)
        if self._rivals:
            theirs = self._theirs[:, self._rivals]
            banks = 1 - self._banked @ theirs[: self._banked.shape[1]]
            farkle = 1 - self._farkled[0] @ theirs
            endings = np.vstack((banks, self._holds[:, self._rivals], farkle), dtype=float)
            play = BestPlay(self._table, self._stakes, endings.clip(0, 1))
            listed = np.vstack((listed, play.endings(0, self._table.dice_count).T))
        self._use(listed)
        self._use(listed[np.unique(self._worths().argmax(axis=1))])

    def _use(self, listed: Floats) -> None:
        short, past, self._farkles = np.hsplit(listed.astype(np.float32), [len(self._banked), -1])
        self._goes_on = short @ self._banked
        self._at_most = short.sum(axis=1, keepdims=True) + past @ self._holds

    def _worths(self) -> Floats:
        """By streak, way and the rival's state."""
        banking = self._at_most - self._goes_on @ self._theirs[: self._goes_on.shape[1]]
        worths: Floats = banking + self._farkles * (1 - self._farkled @ self._theirs)[:, None]
        return worths


def _holds(rules: Rules, states: States) -> Floats:
    """By steps past the target and the rival's state, the chance of outlasting their last turn."""
    table = scoring(rules)
    gaps = (rules.target - states.totals) // STEP + np.arange(reach(table) + 1)[:, None]
    holds = []
    for opened in states.openings:
        banks = ways(table, stakes_for(rules, Player(0, "", opened=opened)))[:, :-1]
        at_least = np.cumsum(banks[:, ::-1], axis=1)[:, ::-1]
        overtakes = (at_least - banks * (0.5 if rules.ties is Ties.SHARED else 1)).max(axis=0)
        holds += [1 - np.append(overtakes, 0)[np.minimum(gaps, len(overtakes))]] * states.streaks
    return np.hstack(holds).astype(np.float32)
