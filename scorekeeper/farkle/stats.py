"""A player's figures, kept as sums so that those of many games can be added up."""

from collections.abc import Sequence

from msgspec import Struct

from .scoring import scoring
from .sheet import FinishedTurn
from .state import Game


class Tally(Struct, frozen=True):
    turns: int
    farkles: int
    change: int
    best_turn: int | None
    hot_dice: int
    points_lost: int
    whole_rolls: int
    luck_sum: float

    @property
    def farkle_rate(self) -> float | None:
        return _mean(self.farkles, self.turns)

    @property
    def average_turn(self) -> float | None:
        return _mean(self.change, self.turns)

    @property
    def luck(self) -> float | None:
        return _mean(self.luck_sum, self.whole_rolls)


def tallies(game: Game, turns: Sequence[FinishedTurn]) -> dict[int, Tally]:
    """Each player's tally, in seat order. A forfeited turn counts for nothing."""
    played: dict[int, list[FinishedTurn]] = {player.id: [] for player in game.players}
    for turn in turns:
        if turn.outcome != "forfeited":
            played[turn.player].append(turn)
    return {player: _tally(game, own) for player, own in played.items()}


def _tally(game: Game, turns: list[FinishedTurn]) -> Tally:
    table = scoring(game.rules)
    farkles = [turn for turn in turns if turn.outcome == "farkle"]
    luck = [table.luck(roll.dice) for turn in turns for roll in turn.rolls if roll.dice]
    return Tally(
        turns=len(turns),
        farkles=len(farkles),
        change=sum(turn.change for turn in turns),
        best_turn=max((turn.change for turn in turns), default=None),
        hot_dice=sum(turn.hot_dice for turn in turns),
        points_lost=sum(turn.points for turn in farkles),
        whole_rolls=len(luck),
        luck_sum=sum(luck),
    )


def _mean(total: float, count: int) -> float | None:
    return total / count if count else None
