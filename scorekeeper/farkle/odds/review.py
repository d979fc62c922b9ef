"""A game looked back on: the chances after each turn, and what each decision gave away."""

from collections.abc import Iterable
from heapq import nlargest
from typing import NamedTuple

from msgspec import Struct

from ..corrections import as_corrected
from ..dice import Dice
from ..moves import Bank, Keep, Roll, TurnMove
from ..refusals import GameTooLong
from ..seats import current_turn
from ..state import Game, Step
from .coverage import check_covered
from .options import Action, Option
from .position import Position, position_of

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
