"""What to keep and whether to roll again: every legal choice, best first."""

from collections.abc import Iterator

from msgspec import Struct

from ..dice import Dice
from ..scoring import scoring
from ..seats import current_turn
from ..stakes import stakes_for
from ..state import Game, Turn
from .turn import Lead, MostPoints, chances, odds, tail


class Choice(Struct, frozen=True):
    keep: Dice | None
    action: str
    farkle_chance: float
    expected_points: float
    lead_chance: float


class Advice(Struct, frozen=True):
    version: int
    objective: str
    options: list[Choice]


def advise(game: Game) -> Advice:
    turn = current_turn(game)
    for_lead = game.final_round is not None and game.needed_to_lead(turn) > 0

    def merit(choice: Choice) -> tuple[float, float]:
        # Rounded, so that float noise does not decide between equal choices.
        points, lead = (float(f"{x:.11e}") for x in (choice.expected_points, choice.lead_chance))
        return (lead, points) if for_lead else (points, lead)

    choices = sorted(_choices(game, turn), key=merit, reverse=True)
    return Advice(game.version, "lead" if for_lead else "points", choices)


def _choices(game: Game, turn: Turn) -> Iterator[Choice]:
    table = scoring(game.rules)
    stakes = stakes_for(game.rules, game.player(turn.player))
    # All gaps that not even a penalty could lose are alike, and share one table.
    gap = max(game.gap_to_lead(turn.player), -stakes.penalty)
    goals = MostPoints(), Lead(gap, game.leaders == [turn.player])
    for goal in goals:
        tail(table, stakes, goal)  # refuses before any table is worked out
    for_points, for_lead = (odds(table, stakes, goal) for goal in goals)
    for keep, points, dice, hot_dice in _positions(game, turn):
        if stakes.may_bank(points, hot_dice):
            change = stakes.banked(points)
            yield Choice(keep, "bank", 0, change, goals[1].worth(change))
        yield Choice(
            keep,
            "roll",
            float(chances(table).farkle[dice - 1]),
            for_points.of_rolling(points, dice),
            min(1.0, for_lead.of_rolling(points, dice)),
        )


def _positions(game: Game, turn: Turn) -> Iterator[tuple[Dice | None, int, int, bool]]:
    """The keep, and then the turn's points, the dice to roll and whether they are hot."""
    if not turn.roll:
        yield None, turn.points, turn.dice_left, turn.hot_dice
    for option in game.keep_options:
        yield option.dice, turn.points + option.points, option.dice_left, option.dice == turn.roll
