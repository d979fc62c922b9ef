"""Everyone's chance before the target is reached, from the duel between each pair of players.

For two players that is the duel itself. For more it is an estimate: the odds against a player
are, very nearly, the sum of the odds against them in each duel.
"""

import numpy as np

from ..rules import Ending
from .duel import duel
from .position import Position
from .turn import Floats, Integers

# At 0 the odds add up, and at 1 each duel is won independently. Fitted to self-play.
_INDEPENDENCE = {Ending.FINAL_ROUND: 0.03, Ending.FINISH_ROUND: 0.03, Ending.IMMEDIATE: 0.005}
_SURE = 1e-5  # closer than this to 0 or 1, a duel's table is noise


def racing(position: Position, totals: Integers) -> Floats:
    """By the total that the present turn ends on, where the last is a farkle's, and by player."""
    wins = _duels(position, totals).clip(_SURE, 1 - _SURE)
    later_wins = np.triu((1 - wins) / wins, 1)
    if position.rules.ending is not Ending.FINAL_ROUND:
        # Whoever plays between two others may end the game before the later one gets the dice.
        # The chance that they do not is what their going first does to that player's duel.
        gets_past = np.minimum(1, (1 - wins) / wins.mT)
        gets_past **= 1 - gets_past**2  # it counts for less far from the end
        from_each = np.cumprod((np.triu(gets_past - 1, 1) + 1)[:, ::-1], axis=1)[:, ::-1]
        later_wins[:, :-1] *= from_each[:, 1:]
    earlier_wins = np.divide(1, later_wins, out=np.zeros_like(wins), where=later_wins > 0).mT
    independence = _INDEPENDENCE[position.rules.ending]
    against = np.log1p(independence * (later_wins + earlier_wins)).sum(axis=2).clip(max=50)
    chances: Floats = 1 / (1 + np.expm1(against) / independence)
    chances /= chances.sum(axis=1, keepdims=True)
    return np.roll(chances, 1, axis=1)


def _duels(position: Position, totals: Integers) -> Floats:
    """By that total and two players, the chance of the first if they play first.

    The players are in the order that follows this turn, so the one who is up now is the last.
    """
    (up, *others), count = position.players, len(position.players)
    table = duel(position.rules, min(player.total for player in position.players))
    states = table.states
    mine = states.of(totals, [0] * (len(totals) - 1) + [states.phase(up, farkles=True)])
    theirs = states.of(np.array([p.total for p in others]), [states.phase(p) for p in others])

    def pairs(wins: Floats) -> Floats:
        found, theirs_first = np.full((len(totals), count, count), 0.5), theirs @ wins
        found[:, :-1, :-1] = theirs_first @ theirs.T
        found[:, :-1, -1] = mine @ theirs_first.T
        found[:, -1, :-1] = mine @ (wins @ theirs.T)
        return found

    next_round = np.arange(1, count + 1) >= position.this_round
    across_rounds = ~next_round[:, None] & next_round
    return np.where(across_rounds, pairs(table.across_rounds), pairs(table.same_round))
