"""A game's log, and the one way into it: a move gives a new entry, or a refusal."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from msgspec import json
from msgspec.structs import replace

from . import refusals
from .corrections import check_turn_exists, correct, steps_since
from .moves import (
    CORRECTION_TYPES,
    ChangeGame,
    ChangePlayer,
    Correction,
    Create,
    DeclareResult,
    Event,
    Finish,
    Join,
    Move,
    Redo,
    Rematch,
    RematchDeleted,
    Roll,
    TableMove,
    TurnMove,
    Undo,
    player_of,
    turn_of,
    type_of,
)
from .rules import Rules
from .seats import current_turn
from .sheet import Line, Lines, with_totals, write_down
from .state import Game, Redoable, Step, Undoable, new_game
from .table import change_table, check_seating, declare_result
from .turns import play

MOST_EVENTS = 20_000
SPARE_EVENTS = 10  # so that a full game can still be finished and have its rematch
MOST_REJUDGED = 500_000  # bounds the work of importing a log that is full of corrections
# Each change is logged with all the rules, and a game's export must stay small enough to import.
MOST_RULES_CHANGES = 100


class Entry(NamedTuple):
    """One row of the log."""

    event: Event
    game: Game  # as the event left it
    replaced: Lines  # the lines that it changed or removed, as they were, for an undo to put back


class Past(Protocol):
    """The part of a log that is stored."""

    def entry(self, version: int) -> Entry: ...

    def lines(self, first: int) -> Lines:
        """The sheet, from that line on."""


class Log:
    """A game that takes moves.

    >>> log = Log.begin(STANDARD, seat(["Ann", "Bo"]))
    >>> log.enter(DeclareTurn(350)).game.player(1).total
    350
    """

    def __init__(self, game: Game, past: Past | None) -> None:
        self.game = game
        self.entries: list[Entry] = []  # those that were entered here and are not in `past`
        self.written: Lines = {}  # the lines of the sheet that those entries wrote
        self._past = past

    @classmethod
    def begin(
        cls, rules: Rules, create: Create, name: str | None = None, counted: bool = True
    ) -> "Log":
        check_seating(rules, [seat.name for seat in create.players])
        log = cls(new_game(rules, create, name, counted), None)
        log.entries.append(Entry(create, log.game, {}))
        return log

    def entry(self, version: int) -> Entry:
        place = version - 1 - self.game.version + len(self.entries)
        return self._past.entry(version) if self._past and place < 0 else self.entries[place]

    def steps(self) -> Iterator[Step]:
        """The moves that have not been undone, newest first, as they were when made."""
        game = self.game
        while game.undoable:
            event, after, _ = self.entry(game.undoable.version)
            game = self.entry(game.undoable.version - 1).game
            yield Step(game, event, after)

    def sheet(self) -> list[Line]:
        return list(with_totals(self._lines(1).values()))

    def enter(self, move: Move) -> Entry:
        """Judge a move. The entry holds it with its player, keep and rules filled in."""
        if not has_room(self.game, type(move)):
            detail = f"A game holds {MOST_EVENTS} entries. This one can only be finished."
            raise refusals.GameTooLong(detail, limit=MOST_EVENTS)
        given, (move, game, lines) = move, self._judge(move)
        _check_filled_in(given, move)
        old = self._lines(min((game.lines + 1, *lines)))
        written = {at: line for at, line in lines.items() if line != old.get(at)}
        replaced = {at: line for at, line in old.items() if at in written or at > game.lines}
        for at in replaced:
            self.written.pop(at, None)
        self.written |= written
        self.game = replace(game, version=self.game.version + 1)
        self.entries.append(Entry(move, self.game, replaced))
        return self.entries[-1]

    def _judge(self, move: Move) -> tuple[Move, Game, Lines]:
        game = self.game
        if isinstance(move, Undo):
            return self._undo(move)
        if isinstance(move, Redo):
            return self._redo()
        if isinstance(move, Rematch | RematchDeleted):
            # The seats are not checked, since a correction may have changed them after the rematch.
            if game.turn:
                raise refusals.GameNotFinished
            rematch = move.game if isinstance(move, Rematch) else None
            return move, replace(game, rematch=rematch, redoable=None), {}
        if isinstance(move, DeclareResult):
            return move, declare_result(game, move), {}  # it cannot be undone
        if isinstance(move, Correction):
            move, after, lines = self._correct(move)
        else:
            move, after = (
                _change_table(game, move) if isinstance(move, TableMove) else _play(game, move)
            )
            after, lines = write_down(Step(game, move, after))
        undoable = Undoable(game.version + 1, type_of(move), player_of(move), bool(game.turn))
        return move, replace(after, undoable=undoable, redoable=None), lines

    def _undo(self, move: Undo) -> tuple[Undo, Game, Lines]:
        game, taken = self.game, undoable(self.game)
        if not taken:
            raise refusals.RematchStarted if game.rematch else refusals.NothingToUndo
        if move.player not in (None, taken.player):
            current_turn(game, move.player)
        earlier, lines = self._before(taken.version)
        redoable = Redoable(taken.version, taken.type, taken.player, game.version + 1)
        return Undo(taken.version, taken.player), replace(earlier, redoable=redoable), lines

    def _redo(self) -> tuple[Redo, Game, Lines]:
        """Goes back to the game before the latest undo, which knows what can be redone next."""
        if not (taken := self.game.redoable):
            raise refusals.NothingToRedo
        game, lines = self._before(taken.undone_by)
        if taken.type in CORRECTION_TYPES and lines:
            game = _count_rejudged(game, max(game.lines, self.game.lines) - min(lines))
        return Redo(taken.version, taken.player), game, lines

    def _correct(self, move: Correction) -> tuple[Correction, Game, Lines]:
        check_turn_exists(self.game, move)
        steps = steps_since(turn_of(move), self.steps())
        # At least 1, since `rejudged` also tells that a game has been corrected.
        present = _count_rejudged(self.game, max(len(steps), 1))
        move, game, lines = correct(present, move, steps)
        return move, _gone_back_to(game, present), lines

    def _before(self, version: int) -> tuple[Game, Lines]:
        replaced = self.entry(version).replaced
        return _gone_back_to(self.entry(version - 1).game, self.game), replaced

    def _lines(self, first: int) -> Lines:
        places = range(first, self.game.lines + 1)
        needs_past = self._past and any(at not in self.written for at in places)
        stored = self._past.lines(first) if self._past and needs_past else {}
        return {at: self.written.get(at) or stored[at] for at in places}


def has_room(game: Game, kind: type[Move]) -> bool:
    if kind in (Finish, RematchDeleted):
        return game.version <= MOST_EVENTS + SPARE_EVENTS
    return game.version < MOST_EVENTS + (SPARE_EVENTS if kind is Rematch else 0)


def undoable(game: Game) -> Undoable | None:
    """What an undo would take back, if one would be accepted."""
    if game.undoable and game.rematch and game.undoable.made_in_play:
        return None
    return game.undoable if has_room(game, Undo) else None


def redoable(game: Game) -> Redoable | None:
    return game.redoable if has_room(game, Redo) else None


def _check_filled_in(given: Move, accepted: Move) -> None:
    """A move from an export or a phone may say what the log will fill in, but must be right."""
    fields = ("undoes",) if isinstance(given, Undo) else ("player", "redoes", "dropped_from")
    for field in fields:
        said, found = getattr(given, field, None), getattr(accepted, field, None)
        if said not in (None, found):
            raise refusals.InvalidEntry(f"Played through, its {field} is {found}, not {said}.")


def _play(game: Game, move: TurnMove) -> tuple[TurnMove, Game]:
    after, player = play(game, move), current_turn(game).player
    if isinstance(move, Roll) and after.last:
        return Roll(move.dice, after.last.keep, bank=move.bank, player=player), after
    return replace(move, player=player), after


def _change_table(game: Game, move: TableMove) -> tuple[TableMove, Game]:
    if isinstance(move, Join):
        move = replace(move, player=game.next_player_id)
    after = change_table(game, move)
    if isinstance(move, Join | ChangePlayer):
        check_seating(after.rules, [player.name for player in after.players])
    if isinstance(move, ChangeGame) and move.rules is not None:
        if game.rules_changes == MOST_RULES_CHANGES:
            detail = f"A game's rules can be changed {MOST_RULES_CHANGES} times."
            raise refusals.GameTooLong(detail, limit=MOST_RULES_CHANGES)
        # The log gets every rule, since a later release may change the preset behind them.
        move = replace(move, rules=json.decode(json.encode(after.rules)))
        after = replace(after, rules_changes=game.rules_changes + 1)
    return move, after


def _count_rejudged(game: Game, entries: int) -> Game:
    if game.rejudged + entries > MOST_REJUDGED:
        detail = f"A game's corrections may have {MOST_REJUDGED} entries judged again, in all."
        raise refusals.GameTooLong(detail, limit=MOST_REJUDGED)
    return replace(game, rejudged=game.rejudged + entries)


def _gone_back_to(earlier: Game, present: Game) -> Game:
    """The earlier game, with the counters and the rematch that going back does not undo."""
    return replace(
        earlier,
        next_player_id=present.next_player_id,
        rematch=present.rematch,
        rejudged=present.rejudged,
        rules_changes=present.rules_changes,
    )
