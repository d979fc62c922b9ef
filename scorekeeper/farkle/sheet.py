"""The sheet: a line for each finished turn and each adjustment, as it was scored."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from .moves import Adjust, DeclareFarkle, DeclareKeep, DeclareTurn, TurnMove
from .scoring import scoring
from .state import Game, Last, Notes, Outcome, Step, Turn, TurnRoll

ROLLS_IN_NOTES = 8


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
    whole_rolls: int
    luck: float
    rolls: tuple[TurnRoll, ...]
    earlier_rolls: int  # as in Notes; `with_all_rolls` fetches them
    total: int = 0  # filled in when the sheet is read, since a correction further up changes it


class Adjustment(Struct, frozen=True):
    after_turn: int
    player: int
    change: int
    note: str | None
    total: int = 0


Line = FinishedTurn | Adjustment
Lines = dict[int, Line]  # by their place on the sheet, from 1


def write_down(step: Step) -> tuple[Game, Lines]:
    """The game after a move with its notes up to date, and what the move adds to the sheet."""
    before, event, after = step
    turn, last = before.turn, after.last
    if isinstance(event, Adjust):
        line = Adjustment(before.turns_finished, event.player, event.points, event.note)
        return after, {after.lines: line}
    if not (turn and last and (isinstance(event, TurnMove) or step.ended_turn)):
        return after, {}
    notes = _with_move(before, turn, last)
    if isinstance(event, DeclareKeep | DeclareFarkle | DeclareTurn):
        notes = replace(notes, declared=True)
    if not step.ended_turn:
        return replace(after, notes=notes), {}
    finished = FinishedTurn(
        *(turn.number, turn.round, turn.player, last.outcome),
        *(last.points, turn.taken_over, last.change),
        **asdict(notes),
    )
    return replace(after, notes=None), {after.lines: finished}


def with_all_rolls(turn: FinishedTurn, game_at: Callable[[int], Game]) -> FinishedTurn:
    parts, version = [turn.rolls], turn.earlier_rolls
    while version and (notes := game_at(version).notes):
        parts.append(notes.rolls)
        version = notes.earlier_rolls
    return replace(
        turn, rolls=tuple(roll for part in parts[::-1] for roll in part), earlier_rolls=0
    )


def with_totals(lines: Iterable[Line]) -> Iterator[Line]:
    """Fills in the running totals. The lines must begin with the sheet's first."""
    totals: Counter[int] = Counter()
    for line in lines:
        totals[line.player] += line.change
        yield replace(line, total=totals[line.player])


def _with_move(before: Game, turn: Turn, last: Last) -> Notes:
    notes = before.notes or Notes()
    if last.outcome is Outcome.ROLLED or not (last.dice or last.keep):
        return notes  # a roll is noted with its keep
    if len(notes.rolls) == ROLLS_IN_NOTES:
        notes = replace(notes, rolls=(), earlier_rolls=before.version)
    hot = len(last.keep or ()) == turn.dice_left and last.outcome is not Outcome.WON
    return replace(
        notes,
        hot_dice=notes.hot_dice + hot,
        whole_rolls=notes.whole_rolls + bool(last.dice),
        luck=notes.luck + (scoring(before.rules).luck(last.dice) if last.dice else 0),
        rolls=(*notes.rolls, TurnRoll(last.dice, last.keep, last.points - turn.points)),
    )
