"""Advice and chances in a few lines."""

from ...farkle.odds.options import Action, Advice, Choice, Objective, Result
from ...farkle.rules import STEP, Ties
from ...farkle.seats import current_turn
from ...farkle.state import Game

MOST_SHOWN = 5

_AIMS = {
    Objective.POINTS: "most points",
    Objective.LEAD: "the lead",
    Objective.TIE: "a shared win",
    Objective.WIN: "the win",
}
_RESULTS = {Result.WIN: "wins", Result.SHARED_WIN: "shares the win", Result.LOSS: "loses"}


def describe_advice(game: Game, advice: Advice) -> list[str]:
    shown, rest = advice.options[:MOST_SHOWN], advice.options[MOST_SHOWN:]
    name = game.player(current_turn(game).player).name
    moves = [_move(game, choice).capitalize() + ":" for choice in shown]
    width = max(map(len, moves))
    return [
        f"For {name}, playing for {_AIMS[advice.objective]}, best first:",
        *(
            f"  {move:{width}} {_worth(game, choice, advice.objective)}"
            for move, choice in zip(moves, shown, strict=True)
        ),
        *([f"  And {len(rest)} more, no better."] if rest else []),
    ]


def describe_chances(game: Game, chances: dict[int, float]) -> list[str]:
    shown = {player.name: _percent(chances[player.id]) for player in game.players}
    width = max(map(len, shown.values()))
    return ["The chance of winning:", *(f"  {shown[name]:>{width}}  {name}" for name in shown)]


def _move(game: Game, choice: Choice) -> str:
    if choice.action is Action.BANK:
        action = "bank"
    else:
        action = f"roll {choice.dice} {'die' if choice.dice == 1 else 'dice'}"
    if choice.action is Action.PIGGYBACK and game.offer:
        return f"take over {game.offer.points:,} and {action}"
    return f"keep {''.join(map(str, choice.keep))} and {action}" if choice.keep else action


def _worth(game: Game, choice: Choice, objective: Objective) -> str:
    parts = [f"{choice.expected_points:,.0f} points"]
    if choice.action is not Action.BANK:
        parts = [f"{parts[0]} on average", f"{_percent(choice.farkle_chance)} farkle"]
    if choice.result:
        parts.insert(0, _RESULTS[choice.result])
    elif choice.win_chance is not None:
        parts.insert(0, f"{_percent(choice.win_chance)} to win")
    elif objective is Objective.LEAD and _draws_level(game, choice):
        parts.insert(0, "draws level")
    elif objective is not Objective.POINTS:
        aim = "draw level" if objective is Objective.TIE else "lead"
        parts.insert(0, f"{_percent(choice.lead_chance)} to {aim}")
    elif choice.finish_chance >= 0.001:
        parts.append(f"{_percent(choice.finish_chance)} to finish in this turn")
    return ", ".join(parts)


def _draws_level(game: Game, choice: Choice) -> bool:
    level = game.gap_to_lead(current_turn(game).player) - STEP
    is_shared = game.rules.ties is Ties.SHARED
    return is_shared and choice.action is Action.BANK and choice.expected_points == level


def _percent(chance: float) -> str:
    """A chance that is not exactly 0 or 1 is never rounded to either."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < chance < 1 else f"{chance:.1%}".replace(".0%", "%")
