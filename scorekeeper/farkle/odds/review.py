"""A game looked back on: the chances after each turn, and what each decision gave away."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from msgspec import Struct

from ..corrections import as_corrected
from ..dice import Dice
from ..moves import Bank, Keep, Roll, TurnMove
from ..refusals import GameTooLong
from ..seats import current_turn
from ..state import Game, Step
from .chances import best_chances, win_chance, win_chances
from .options import Action, Option, keeps
from .position import Position, check_covered, position_of

MISTAKES = 20
MOST_TURNS = 2000  # all of one review must fit in what is remembered


class Decision(Struct, frozen=True):
    turn: int
    player: int
    roll: Dice
    points: int  # at stake before the roll
    chosen: Option
    best: Option
    cost: float


class ReviewedTurn(NamedTuple):
    number: int
    chances: dict[int, float]
    decisions: list[Decision]
    is_new: bool  # it took work, which is remembered for the next review


class Tally(Struct, frozen=True):
    player: int
    decisions: int
    given_away: float


def check_reviewable(game: Game) -> None:
    check_covered(game.rules)
    if game.turns_finished > MOST_TURNS:
        raise GameTooLong(f"A review takes games of up to {MOST_TURNS} turns.", limit=MOST_TURNS)


def reviewed_turns(game: Game, steps: list[Step]) -> Iterator[ReviewedTurn]:
    """From the game's moves that have not been undone, oldest first."""
    worked_out = _worked_out()
    choices: list[tuple[Step, Action]] = []
    kept: Step | None = None  # until the next move shows what was decided
    for step in as_corrected(steps) if game.rejudged and steps else steps:
        _, event, after = step
        if kept and isinstance(event, TurnMove):
            choices.append((kept, Action.BANK if isinstance(event, Bank) else Action.ROLL))
            kept = None
        if isinstance(event, Roll | Keep) and after.last and after.last.keep:
            kept = step
        if step.ended_turn:
            if kept is step:
                choices.append((step, Action.BANK))
            decisions, chances = [_decision(*choice) for choice in choices], win_chances(after)
            yield ReviewedTurn(after.turns_finished, chances, decisions, _worked_out() > worked_out)
            choices, kept, worked_out = [], None, _worked_out()


def tallies(game: Game, decisions: list[Decision]) -> list[Tally]:
    costs = {id: [one.cost for one in decisions if one.player == id] for id in game.seats}
    return [Tally(id, len(own), sum(own)) for id, own in costs.items()]


def mistakes(decisions: Iterable[Decision]) -> list[Decision]:
    return nlargest(MISTAKES, (one for one in decisions if one.cost), key=lambda one: one.cost)


def _decision(step: Step, action: Action) -> Decision:
    turn, last = current_turn(step.before), step.after.last
    assert last and last.dice and last.keep  # noqa: PT018
    judged = _judge(position_of(step.before), turn.points, last.dice, last.keep, action)
    return Decision(turn.number, turn.player, last.dice, turn.points, *judged)


@lru_cache(maxsize=16_384)
def _judge(
    position: Position, points: int, roll: Dice, keep: Dice, action: Action
) -> tuple[Option, Option, float]:
    """What was chosen, what was best, and the difference in the chance of winning."""
    legal = keeps(position.rules, position.players[0], points, roll)
    chances = {option: win_chance(position, option) for option in legal}
    chosen = next(option for option in chances if (option.keep, option.action) == (keep, action))
    best = max((chosen, *chances), key=chances.__getitem__)
    return chosen, best, chances[best] - chances[chosen]


def _worked_out() -> int:
    return _judge.cache_info().misses + best_chances.cache_info().misses
