"""The states of one player that a table of chances holds.

A state is a total and a phase: whether the player has opened, and their farkles in a row. Every
total near the target is held. Further off, where chances change smoothly, there are fewer and
fewer, and the totals between them are interpolated.
"""

from math import isqrt

import numpy as np

from ..rules import STEP, Rules
from ..scoring import scoring
from ..state import Player
from .coverage import phases
from .turn import Floats, Integers
from .ways import reach


class States:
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
