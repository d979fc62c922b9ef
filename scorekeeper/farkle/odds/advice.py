"""What to keep and whether to roll again: every choice beforehand, and a verdict after."""

from functools import lru_cache
from math import gcd

from msgspec.structs import replace

from ..dice import Dice
from ..moves import Bank, Keep
from ..scoring import scoring
from ..seats import current_turn
from ..stakes import stakes_for
from ..state import Game, Turn
from ..turns import play
from .chances import best_chances, tidy, win_chance, win_chances
from .options import Action, Advice, Choice, Objective, Option, keeps, options
from .points import Lead, MostPoints, odds, tail
from .position import Position, position_of
from .review import Decision, PlayedTurn, ReviewedTurn, Verdict
from .turn import roll_kinds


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


def review_turn(turn: PlayedTurn) -> ReviewedTurn:
    """The answers are remembered, so a turn costs next to nothing the second time."""
    verdicts = [
        Verdict(turn.number, one.position.players[0].id, one.roll, one.points, *_judge(one))
        for one in turn.decisions
    ]
    before, after = map(_between_turns, (turn.before, turn.after))
    return ReviewedTurn(turn.number, before, after, verdicts)


def _between_turns(position: Position | Game) -> dict[int, float]:
    if isinstance(position, Game):
        return win_chances(position)
    return best_chances(position, (Option(None, Action.ROLL, 0, position.rules.dice_count),))


@lru_cache(maxsize=20_000)
def _judge(decision: Decision) -> tuple[Option, Option, float, float]:
    """What was chosen, what was best, and the costs of the chosen and of the worst option."""
    position, points, roll, keep, action = decision
    legal = keeps(position.rules, position.players[0], points, roll)
    chances = {option: win_chance(position, option) for option in legal}
    chosen = next(option for option in chances if (option.keep, option.action) == (keep, action))
    best = max((chosen, *chances), key=chances.__getitem__)
    return chosen, best, chances[best] - chances[chosen], chances[best] - min(chances.values())
