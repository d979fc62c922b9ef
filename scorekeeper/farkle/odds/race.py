"""Everyone's chance before the target is reached.

A duel is a table of the chance that one of two players wins, for any pair of totals. For more
players the odds against one are, very nearly, the sum of the odds against them in each duel.
"""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from ..rules import STEP, Ending, Rules, Ties
from ..scoring import scoring
from ..stakes import stakes_for
from ..state import Player
from .refusals import ChancesUnavailable
from .situation import Situation
from .turn import BestPlay, Floats, Integers, reach, strategies

LOWEST_TOTAL = -20_000  # any that is lower counts as this
LARGE_TABLE, LARGEST_TABLE = 500_000, 3_000_000  # cells
MOST_SWEEPS, MOST_CELLS_SWEPT = 400, 200_000_000

# Just short of the target can be a better place than just past it, which no strategy knows. So
# the turns from the highest totals are also solved in full, against some of the rival's.
_SOLVED_TOTALS = 36
_SOLVED_AGAINST = 1, 2, 3, 5, 7, 10, 14, 19, 26, 36

# At 0 the odds add up, and at 1 each duel is won independently. Fitted to self-play.
_INDEPENDENCE = {Ending.FINAL_ROUND: 0.03, Ending.FINISH_ROUND: 0.03, Ending.IMMEDIATE: 0.005}
_SURE = 1e-5  # closer than this to 0 or 1, a duel's table is noise


def racing(situation: Situation, totals: Integers) -> Floats:
    """Everyone's chance after each total that the turn may end on. The last total is a farkle's."""
    wins = _pairs(situation, totals).clip(_SURE, 1 - _SURE)
    later_wins = np.triu((1 - wins) / wins, 1)
    if situation.rules.ending is not Ending.FINAL_ROUND:
        # Whoever plays between two others may end the game before the later one gets the dice.
        # The chance that they do not is what their going first does to that player's duel.
        gets_past = np.minimum(1, (1 - wins) / wins.mT)
        gets_past **= 1 - gets_past**2  # it counts for less far from the end
        from_each = np.cumprod((np.triu(gets_past - 1, 1) + 1)[:, ::-1], axis=1)[:, ::-1]
        later_wins[:, :-1] *= from_each[:, 1:]
    earlier_wins = np.divide(1, later_wins, out=np.zeros_like(wins), where=later_wins > 0).mT
    independence = _INDEPENDENCE[situation.rules.ending]
    against = np.log1p(independence * (later_wins + earlier_wins)).sum(axis=2).clip(max=50)
    chances: Floats = 1 / (1 + np.expm1(against) / independence)
    chances /= chances.sum(axis=1, keepdims=True)
    return np.roll(chances, 1, axis=1)


def _pairs(situation: Situation, totals: Integers) -> Floats:
    """For each of those totals and each pair of players, the chance of the one who plays first.

    The players are in the order that follows this turn, so the one who is up now is the last.
    """
    (up, *others), count = situation.players, len(situation.players)
    table = _duel(situation.rules, min(player.total for player in situation.players))
    states = table.states
    mine = states.of(totals, [0] * (len(totals) - 1) + [states.phase(up, farkles=True)])
    theirs = states.of(np.array([p.total for p in others]), [states.phase(p) for p in others])

    def read(wins: Floats) -> Floats:
        found, theirs_first = np.full((len(totals), count, count), 0.5), theirs @ wins
        found[:, :-1, :-1] = theirs_first @ theirs.T
        found[:, :-1, -1] = mine @ theirs_first.T
        found[:, -1, :-1] = mine @ (wins @ theirs.T)
        return found

    next_round = np.arange(1, count + 1) >= situation.this_round
    across_rounds = ~next_round[:, None] & next_round
    return np.where(across_rounds, read(table.across_rounds), read(table.same_round))


def phases(rules: Rules) -> int:
    """How many states a player can be in on one total: opened or not, and farkles in a row."""
    streaks = rules.farkle_penalty_after if rules.farkle_penalty else 1
    return streaks * (2 if rules.opening_minimum > rules.turn_minimum else 1)


class States:
    """The states of one player that a duel holds: a total and one of the `phases`.

    Every total near the target is held. Further off, where chances change smoothly, there are
    fewer and fewer, and the totals between them are interpolated.
    """

    def __init__(self, rules: Rules, lowest: int) -> None:
        self.openings = (True, False) if rules.opening_minimum > rules.turn_minimum else (True,)
        self.streaks = phases(rules) // len(self.openings)
        usual_turn, thinning = reach(scoring(rules), 0.4), 16 if phases(rules) <= 6 else 8
        to_go = [1]
        while len(to_go) < 4 or rules.target - to_go[-1] * STEP > lowest:
            # The luck that is left grows with the square root of the way to go.
            spacing = min(to_go[-1] // thinning, isqrt(to_go[-1] * usual_turn) // 3)
            to_go.append(to_go[-1] + max(1, spacing))
        self.totals = rules.target - np.array(to_go[::-1]) * STEP
        self.count = phases(rules) * len(self.totals)

    def of(self, totals: Integers, in_phases: list[int] | int = 0) -> Floats:
        """A row of weights on the states for each total: the cubic through the nearest four."""
        known = self.totals
        totals = np.clip(totals, known[0], known[-1])[:, None]
        near = np.clip(np.searchsorted(known, totals) - 2, 0, len(known) - 4) + np.arange(4)
        weights = np.ones(near.shape)
        for shift in 1, 2, 3:
            other = known[np.roll(near, shift, axis=1)]
            weights *= (totals - other) / (known[near] - other)
        states = np.zeros((len(totals), self.count), np.float32)
        places = near + np.reshape(in_phases, (-1, 1)) * len(known)
        np.put_along_axis(states, places, weights, axis=1)
        return states

    def phase(self, player: Player, farkles: bool = False) -> int:
        """As it is, or after one more farkle. A bank leads to phase 0."""
        streak = (min(player.farkles_in_a_row, self.streaks - 1) + farkles) % self.streaks
        return streak + (not player.opened and len(self.openings) > 1) * self.streaks


class Duel(NamedTuple):
    """For each pair of states, the chance of the player who plays first."""

    states: States
    same_round: Floats
    across_rounds: Floats  # it differs only where the game ends with the round


def _duel(rules: Rules, lowest_total: int) -> Duel:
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
    return States(rules, floor).count ** 2 * (2 if rules.ending is Ending.FINISH_ROUND else 1)


def _solve(rules: Rules, floor: int) -> Duel | None:
    """Goes over the table until it settles: roughly with a few strategies, then with the best."""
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
        self._use(strategies(self._table, self._stakes)[::6])

    def fill_in(self) -> None:
        self._worths().max(axis=1, out=self._cells)

    def improve(self) -> None:
        """Try every strategy against the table as it is, and keep those that are best somewhere."""
        listed = strategies(self._table, self._stakes)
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
        """By streak, strategy and the rival's state."""
        banking = self._at_most - self._goes_on @ self._theirs[: self._goes_on.shape[1]]
        worths: Floats = banking + self._farkles * (1 - self._farkled @ self._theirs)[:, None]
        return worths


def _holds(rules: Rules, states: States) -> Floats:
    """By steps past the target and the rival's state, the chance of outlasting their last turn."""
    table = scoring(rules)
    gaps = (rules.target - states.totals) // STEP + np.arange(reach(table) + 1)[:, None]
    holds = []
    for opened in states.openings:
        banks = strategies(table, stakes_for(rules, Player(0, "", opened=opened)))[:, :-1]
        at_least = np.cumsum(banks[:, ::-1], axis=1)[:, ::-1]
        overtakes = (at_least - banks * (0.5 if rules.ties is Ties.SHARED else 1)).max(axis=0)
        holds += [1 - np.append(overtakes, 0)[np.minimum(gaps, len(overtakes))]] * states.streaks
    return np.hstack(holds).astype(np.float32)
