"""The moves that a game comes to once its corrections are in place, ready to be played again."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .moves import (
    Correct,
    Correction,
    Finish,
    InsertTurn,
    TableMove,
    TurnMove,
    turn_of,
)
from .state import Step


class WholeTurn(Struct, frozen=True):
    """A corrected or inserted turn, of which only the points are known."""

    points: int
    player: int | None


class ScriptedMove(NamedTuple):
    move: TurnMove | TableMove | WholeTurn
    version: int  # of the entry that holds the move
    origin: int  # the version of the entry that first stood at this place
    dice_offered: int = 0  # what that entry left for a piggyback
    may_follow_end: bool = False  # it forfeited a turn that has since been corrected or removed


class Script:
    """A list of moves for each turn, from the first of the steps on.

    Each list holds what the table did before and during that turn, and ends with the move that
    ends the turn. The last list is the turn that is not finished. A turn's number follows from
    its place, so inserting or removing one renumbers the rest.
    """

    def __init__(self, first_turn: int, steps: Iterable[Step]) -> None:
        self._first_turn = first_turn
        self._turns: list[list[ScriptedMove]] = [[]]
        self._shifted_at = 0  # the version of the latest insertion or removal
        # The latest correction would have reopened the game, and ended it early instead.
        self.ends_early = False
        for step in steps:
            self._add(step)

    def __iter__(self) -> Iterator[tuple[ScriptedMove, bool]]:
        """Each move, and whether it ends a turn."""
        for turn in self._turns:
            ending = None if turn is self._turns[-1] else turn[-1]
            for scripted in turn:
                yield self._for_whoever_is_up(scripted), scripted is ending

    def amend(self, correction: Correction, version: int) -> int:
        """Puts a new correction in place, and gives the number of moves that come before it."""
        earlier = self._turns[: turn_of(correction) - self._first_turn]
        return sum(map(len, earlier)) + self._apply(correction, version)

    def _for_whoever_is_up(self, scripted: ScriptedMove) -> ScriptedMove:
        """Play from before an insertion or a removal is no longer held to its player."""
        if scripted.version >= self._shifted_at or isinstance(scripted.move, TableMove):
            return scripted
        return scripted._replace(move=replace(scripted.move, player=None))

    def _add(self, step: Step) -> None:
        _, event, after = step
        if isinstance(event, Correction):
            self._apply(event, after.version)
            if event.dropped_from:
                self._drop(event.dropped_from, after.turns_finished)
            self.ends_early = event.finish
        elif isinstance(event, TurnMove | TableMove):
            offered = after.last.dice_offered if after.last and step.ended_turn else 0
            self._turns[-1].append(ScriptedMove(event, after.version, after.version, offered))
            if step.ended_turn:
                self._turns.append([])

    def _apply(self, correction: Correction, version: int) -> int:
        """Gives the number of moves in its turn that come before the correction."""
        index = turn_of(correction) - self._first_turn
        turn = self._turns[index]
        start = next((at for at, scripted in enumerate(turn) if _is_play(scripted)), len(turn))
        if not isinstance(correction, Correct):
            self._shifted_at = version
        if isinstance(correction, InsertTurn):
            inserted = ScriptedMove(
                WholeTurn(correction.points, correction.player), version, version
            )
            self._turns[index : index + 1] = [*turn[:start], inserted], turn[start:]
            return start

        # What the table did during the turn stands, and a forfeit now comes after it.
        if index + 1 == len(self._turns):  # it was forfeited as a correction ended the game early
            turn.append(ScriptedMove(WholeTurn(0, None), version, version))
            self._turns.append([])
        ending = turn[-1]
        kept = [scripted for scripted in turn if isinstance(scripted.move, TableMove)]
        forfeit = isinstance(ending.move, TableMove)
        following = [kept.pop()._replace(may_follow_end=True)] if forfeit else []
        following += self._turns[index + 1]
        if isinstance(correction, Correct):
            corrected = ending._replace(
                move=WholeTurn(correction.points, correction.player), version=version
            )
            self._turns[index : index + 2] = [*kept, corrected], following
            return len(kept)
        self._turns[index : index + 2] = [kept + following]
        return start

    def _drop(self, origin: int, turns_left: int) -> None:
        """Takes out the move that first stood at that version, and all that follows it."""
        del self._turns[turns_left + 2 - self._first_turn :]
        while origin not in (origins := [scripted.origin for scripted in self._turns[-1]]):
            self._turns.pop()
        del self._turns[-1][origins.index(origin) :]


def _is_play(scripted: ScriptedMove) -> bool:
    """Whether a turn that is inserted has to come before this move."""
    return isinstance(scripted.move, Finish) or not isinstance(scripted.move, TableMove)
