"""The sheet: a line for each finished turn and each adjustment, as it was scored."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .dice import Dice
from .moves import Adjust, DeclareFarkle, DeclareKeep, DeclareTurn, Keep, Roll
from .scoring import scoring
from .state import Outcome, Step


class TurnRoll(NamedTuple):
    dice: Dice | None  # None when only the keep was entered
    keep: Dice | None
    points: int


class FinishedTurn(Struct, frozen=True):
    number: int
    round: int
    player: int
    outcome: Outcome
    points: int
    taken_over: int
    change: int
    declared: bool
    hot_dice: int
    luck: float  # summed over the rolls that were entered whole
    rolls: tuple[TurnRoll, ...]
    total: int = 0  # filled in when the sheet is read, since a correction further up changes it


class Adjustment(Struct, frozen=True):
    after_turn: int
    player: int
    change: int
    note: str | None
    total: int = 0


Line = FinishedTurn | Adjustment
Lines = dict[int, Line]  # by their place on the sheet, from 1


def new_lines(step: Step, step_at: Callable[[int], Step]) -> Lines:
    """What a move adds to the sheet. `step_at` gives the turn's earlier moves, by version."""
    before, event, after = step
    if isinstance(event, Adjust):
        line = Adjustment(before.turns_finished, event.player, event.points, event.note)
        return {after.lines: line}
    return {after.lines: _finished_turn(step, step_at)} if step.ended_turn else {}


def with_totals(lines: Iterable[Line]) -> Iterator[Line]:
    """A sheet from its first line, added up anew."""
    totals: Counter[int] = Counter()
    for line in lines:
        totals[line.player] += line.change
        yield replace(line, total=totals[line.player])


def _finished_turn(ending: Step, step_at: Callable[[int], Step]) -> FinishedTurn:
    steps = [ending]
    while (turn := steps[-1].before.turn) and turn.latest_move:
        steps.append(step_at(turn.latest_move))
    rolls: list[TurnRoll] = []
    declared, hot_dice = False, 0
    for before, event, after in reversed(steps):
        turn, last = before.turn, after.last
        assert turn and last  # noqa: PT018
        if isinstance(event, Keep):
            rolls.pop()  # the roll that waited
        if isinstance(event, Roll | Keep | DeclareKeep):
            rolls.append(TurnRoll(last.dice, last.keep, last.points - turn.points))
            hot_dice += len(last.keep or ()) == turn.dice_left and last.outcome is not Outcome.WON
        declared |= isinstance(event, DeclareKeep | DeclareFarkle | DeclareTurn)
    assert turn and last  # noqa: PT018
    table = scoring(ending.before.rules)
    return FinishedTurn(
        number=turn.number,
        round=turn.round,
        player=turn.player,
        outcome=last.outcome,
        points=last.points,
        taken_over=turn.taken_over,
        change=last.change,
        declared=declared,
        hot_dice=hot_dice,
        luck=float(sum(table.luck(roll.dice) for roll in rolls if roll.dice)),
        rolls=tuple(rolls),
    )
