"""A player's figures, kept as sums so that those of many turns and games can be added up."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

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
    luck_rolls: int = 0  # the rolls that count for luck
    turns_with_dice: int = 0  # the others were entered by their points alone


class Figures(NamedTuple):
    """What is told of a player. A figure is None unless what was entered supports it."""

    turns: int
    farkles: int
    farkle_rate: float | None
    average_turn: float | None
    best_turn: int | None
    hot_dice: int | None
    points_lost: int | None
    whole_rolls: int
    luck: float | None


def tally_of(line: Line) -> Tally:
    """What one line adds to its player's figures."""
    if not isinstance(line, FinishedTurn) or line.outcome is Outcome.FORFEITED:
        return Tally()
    farkle = line.outcome is Outcome.FARKLE
    # Luck is measured in points, which say nothing of a roll that wins the game at once.
    luck_is_known = not line.declared and line.outcome is not Outcome.WON
    return Tally(
        turns=1,
        farkles=int(farkle),
        change=line.change,
        best_turn=line.change,
        hot_dice=line.hot_dice,
        points_lost=line.points if farkle else 0,
        whole_rolls=line.whole_rolls,
        luck_sum=line.luck,
        luck_rolls=line.whole_rolls if luck_is_known else 0,
        turns_with_dice=int(bool(line.rolls or line.taken_over)),
    )


def tally_of_game(sums: Tally, fewest_luck_rolls: int | None) -> Tally:
    """A player's tally for a whole game, from the sums over their turns.

    Which rolls get entered depends on how they fell: whoever taps only the dice that score enters
    a whole roll only when it is hot dice. So a game counts for luck only if every turn does.
    """
    return sums if fewest_luck_rolls else replace(sums, luck_sum=0, luck_rolls=0)


def figures(tally: Tally) -> Figures:
    """The figures for one game's tally, or for the sum of several games'."""
    # If few games count for luck, they may be the lucky ones, such as those with no farkle to
    # enter. A turn has about two rolls, so this asks for about half of the turns.
    enough_rolls = tally.luck_rolls >= tally.turns
    return Figures(
        turns=tally.turns,
        farkles=tally.farkles,
        farkle_rate=_mean(tally.farkles, tally.turns),
        average_turn=_mean(tally.change, tally.turns),
        best_turn=tally.best_turn,
        hot_dice=tally.hot_dice if tally.turns_with_dice else None,
        points_lost=tally.points_lost if tally.turns_with_dice else None,
        whole_rolls=tally.whole_rolls,
        luck=_mean(tally.luck_sum, tally.luck_rolls) if enough_rolls else None,
    )


def _mean(total: float, count: int) -> float | None:
    return total / count if count else None
