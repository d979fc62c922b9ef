"""Playing the standing entries of a log again, with its corrections in place."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from . import refusals
from .moves import ChangePlayer, Correct, DeclareTurn, Event, TableMove, TurnMove
from .state import Game
from .table import changed_player, rearrange
from .turns import current_turn, declare_turn, play


class Entry(NamedTuple):
    """One line of the log, and the game as that line left it."""

    event: Event
    game: Game


Past = Callable[[int], Entry]  # gives the entry that has a given version


class Step(NamedTuple):
    before: Game
    event: Event
    after: Game

    @property
    def ended_turn(self) -> bool:
        return self.after.turns_finished > self.before.turns_finished


def standing(game: Game, past: Past) -> Iterator[Step]:
    """The entries that have not been undone, newest first, as they were when made."""
    while game.undoable:
        version = game.undoable.version
        event, after = past(version)
        game = past(version - 1).game
        yield Step(game, event, after)


def replay(steps: Sequence[Step]) -> Iterator[Step]:
    """Judge steps again, oldest first, from the game before the first of them."""
    game = steps[0].before
    for version, move, original in _script(steps):
        try:
            after = _judge(game, move, original)
        except refusals.Refusal as cause:
            turn = original.before.turns_finished + 1
            raise refusals.CorrectionConflict(version, turn, cause) from cause
        yield Step(game, DeclareTurn(move.points) if isinstance(move, Correct) else move, after)
        game = after


def _script(steps: Sequence[Step]) -> Iterator[tuple[int, TurnMove | TableMove | Correct, Step]]:
    """What to play: a corrected turn is left out, and declared at the place where it ended."""
    corrections = {
        event.turn: (after.version, event)
        for _, event, after in steps
        if isinstance(event, Correct)
    }
    for step in steps:
        correction = corrections.get(step.before.turns_finished + 1)
        if correction and step.ended_turn:
            yield *correction, step
        if isinstance(step.event, TableMove) or (
            isinstance(step.event, TurnMove) and not correction
        ):
            yield step.after.version, step.event, step


def _judge(game: Game, move: TurnMove | TableMove | Correct, original: Step) -> Game:
    if isinstance(move, TurnMove):
        return play(game, move)
    if isinstance(move, Correct):
        return declare_turn(game, current_turn(game, move.player), move.points)
    if game.turn or not original.ended_turn:
        return rearrange(game, move)
    # This entry forfeited a turn which, corrected, has ended the game without its help.
    return game.with_player(changed_player(game, move)) if isinstance(move, ChangePlayer) else game
