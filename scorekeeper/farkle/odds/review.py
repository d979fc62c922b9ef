"""A game looked back on: the chances after each turn, and what each decision gave away."""

from collections.abc import Iterable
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


class Decision(NamedTuple):
    position: Position
    points: int  # at stake before the roll
    roll: Dice
    keep: Dice
    action: Action


class PlayedTurn(NamedTuple):
    """The little that a review needs of a turn's moves."""

    number: int
    decisions: list[Decision]
    after: Position | Game  # the game, if that turn ended it


class Verdict(Struct, frozen=True):
    turn: int
    player: int
    roll: Dice
    points: int
    chosen: Option
    best: Option
    cost: float


class ReviewedTurn(NamedTuple):
    number: int
    chances: dict[int, float]
    verdicts: list[Verdict]


class Tally(Struct, frozen=True):
    player: int
    decisions: int
    given_away: float


def check_reviewable(game: Game) -> None:
    check_covered(game.rules)
    if game.turns_finished > MOST_TURNS:
        raise GameTooLong(f"A review takes games of up to {MOST_TURNS} turns.", limit=MOST_TURNS)


def played_turns(game: Game, steps: list[Step]) -> list[PlayedTurn]:
    """From the game's moves that have not been undone, oldest first."""
    turns: list[PlayedTurn] = []
    decisions: list[Decision] = []
    kept: Step | None = None  # until the next move shows what was decided
    for step in as_corrected(steps) if game.rejudged and steps else steps:
        _, event, after = step
        if kept and isinstance(event, TurnMove):
            action = Action.BANK if isinstance(event, Bank) else Action.ROLL
            decisions.append(_decision(kept, action))
            kept = None
        if isinstance(event, Roll | Keep) and after.last and after.last.keep:
            kept = step
        if step.ended_turn:
            if kept is step:
                decisions.append(_decision(step, Action.BANK))
            following = position_of(after) if after.turn else after
            turns.append(PlayedTurn(after.turns_finished, decisions, following))
            decisions, kept = [], None
    return turns


def review_turn(turn: PlayedTurn) -> ReviewedTurn:
    """The answers are remembered, so a turn costs next to nothing the second time."""
    verdicts = [
        Verdict(turn.number, one.position.players[0].id, one.roll, one.points, *_judge(one))
        for one in turn.decisions
    ]
    if isinstance(turn.after, Game):
        return ReviewedTurn(turn.number, win_chances(turn.after), verdicts)
    first_roll = Option(None, Action.ROLL, 0, turn.after.rules.dice_count)
    return ReviewedTurn(turn.number, best_chances(turn.after, (first_roll,)), verdicts)


def tallies(game: Game, verdicts: list[Verdict]) -> list[Tally]:
    costs = {id: [one.cost for one in verdicts if one.player == id] for id in game.seats}
    return [Tally(id, len(own), sum(own)) for id, own in costs.items()]


def mistakes(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return nlargest(MISTAKES, (one for one in verdicts if one.cost), key=lambda one: one.cost)


def _decision(step: Step, action: Action) -> Decision:
    last = step.after.last
    assert last and last.dice and last.keep  # noqa: PT018
    points = current_turn(step.before).points
    return Decision(position_of(step.before), points, last.dice, last.keep, action)


@lru_cache(maxsize=20_000)
def _judge(decision: Decision) -> tuple[Option, Option, float]:
    """What was chosen, what was best, and the difference in the chance of winning."""
    position, points, roll, keep, action = decision
    legal = keeps(position.rules, position.players[0], points, roll)
    chances = {option: win_chance(position, option) for option in legal}
    chosen = next(option for option in chances if (option.keep, option.action) == (keep, action))
    best = max((chosen, *chances), key=chances.__getitem__)
    return chosen, best, chances[best] - chances[chosen]
