"""What to keep and whether to roll again: every legal choice, best first."""

from math import gcd

from msgspec import Struct
from msgspec.structs import replace

from ..dice import Dice
from ..moves import Bank, Keep
from ..scoring import scoring
from ..seats import current_turn
from ..stakes import stakes_for
from ..state import Game, Turn
from ..turns import play
from .chances import tidy, win_chance
from .options import Action, Objective, Option, options
from .points import Lead, MostPoints, odds, tail
from .position import position_of
from .turn import roll_kinds


class Choice(Struct, frozen=True):
    keep: Dice | None
    action: Action
    dice: int  # left to roll
    farkle_chance: float
    expected_points: float
    lead_chance: float
    win_chance: float | None = None


class Advice(Struct, frozen=True):
    version: int
    objective: Objective
    options: list[Choice]


def advise(game: Game, to_win: bool = False) -> Advice:
    turn = current_turn(game)
    legal = list(options(game, turn))
    position = position_of(game) if to_win else None
    choices = _choices(game, turn, legal)
    if position:
        objective = Objective.WIN
        choices = [
            replace(choice, win_chance=win_chance(position, option))
            for choice, option in zip(choices, legal, strict=True)
        ]
    else:
        is_last_turn = game.final_round is not None or turn.round == game.rules.rounds
        for_lead = is_last_turn and game.needed_to_lead(turn) > 0
        objective = Objective.LEAD if for_lead else Objective.POINTS

    def merit(choice: Choice) -> tuple[float, ...]:
        points, lead = tidy(choice.expected_points), tidy(choice.lead_chance)
        if choice.win_chance is not None:
            return choice.win_chance, points, lead
        wins = _wins_on_the_spot(game, turn, choice)
        return (wins, lead, points) if objective is Objective.LEAD else (wins, points, lead)

    return Advice(game.version, objective, sorted(choices, key=merit, reverse=True))


def _choices(game: Game, turn: Turn, legal: list[Option]) -> list[Choice]:
    table = scoring(game.rules)
    stakes = stakes_for(game.rules, game.player(turn.player))
    # All gaps that not even a penalty could lose are alike, and share one table.
    gap = max(game.gap_to_lead(turn.player), -stakes.penalty)
    goals = MostPoints(), Lead(gap, game.leaders == [turn.player])
    # Points that are taken over may come from a correction, which need not fit the dice.
    unit = gcd(*table.keeps.values(), *(option.points for option in legal))
    for goal in goals:
        tail(table, stakes, goal, unit)  # refuses before any table is worked out
    for_points, for_lead = (odds(table, stakes, goal, unit) for goal in goals)

    def weigh(keep: Dice | None, action: Action, points: int, dice: int) -> Choice:
        if action is Action.BANK:
            change = stakes.banked(points)
            return Choice(keep, action, dice, 0, change, goals[1].worth(change))
        farkle = float(roll_kinds(table).farkle[dice - 1])
        lead = min(1.0, for_lead.of_rolling(points, dice))
        return Choice(keep, action, dice, farkle, for_points.of_rolling(points, dice), lead)

    return [weigh(*option) for option in legal]


def _wins_on_the_spot(game: Game, turn: Turn, choice: Choice) -> bool:
    if choice.action is not Action.BANK:
        return False
    move = Keep(choice.keep, bank=True) if choice.keep else Bank()
    return play(game, move).winners == [turn.player]
