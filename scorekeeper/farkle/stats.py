"""A player's figures, kept as sums so that those of many turns and games can be added up."""

from msgspec import Struct

from .sheet import FinishedTurn, Line
from .state import Outcome


class Tally(Struct, frozen=True):
    """Tallies add up field by field, but for `best_turn`, where the largest counts."""

    turns: int = 0
    farkles: int = 0
    change: int = 0
    best_turn: int | None = None
    hot_dice: int = 0
    points_lost: int = 0
    whole_rolls: int = 0
    luck_sum: float = 0

    @property
    def farkle_rate(self) -> float | None:
        return _mean(self.farkles, self.turns)

    @property
    def average_turn(self) -> float | None:
        return _mean(self.change, self.turns)

    @property
    def luck(self) -> float | None:
        return _mean(self.luck_sum, self.whole_rolls)


def tally_of(line: Line) -> Tally:
    """What one line adds to its player's figures."""
    if not isinstance(line, FinishedTurn) or line.outcome is Outcome.FORFEITED:
        return Tally()
    farkle = line.outcome is Outcome.FARKLE
    return Tally(
        turns=1,
        farkles=int(farkle),
        change=line.change,
        best_turn=line.change,
        hot_dice=line.hot_dice,
        points_lost=line.points if farkle else 0,
        whole_rolls=line.whole_rolls,
        luck_sum=line.luck,
    )


def _mean(total: float, count: int) -> float | None:
    return total / count if count else None
