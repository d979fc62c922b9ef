"""The one way into a game's log: a game and a move give a new entry, or a refusal."""

from msgspec.structs import replace

from . import refusals
from .moves import (
    Correct,
    Create,
    Finish,
    Join,
    Move,
    Rematch,
    RematchDeleted,
    Roll,
    TableMove,
    TurnMove,
    Undo,
    player_of,
    type_of,
)
from .replay import Entry, Past, Step, replay, standing
from .rules import Rules
from .state import Game, Undoable, new_game
from .table import check_seating, rearrange, seat_rematch
from .turns import current_turn, play

MOST_EVENTS = 20_000
SPARE_EVENTS = 10  # so that a full game can still be finished and have its rematch
MOST_REJUDGED = 500_000  # bounds the work of replaying a log that is full of corrections


class Log:
    """A whole game in memory."""

    def __init__(self, rules: Rules, create: Create) -> None:
        check_seating(rules, [seat.name for seat in create.players])
        self.entries = [Entry(create, new_game(rules, create))]

    @property
    def game(self) -> Game:
        return self.entries[-1].game

    def past(self, version: int) -> Entry:
        return self.entries[version - 1]

    def enter(self, move: Move) -> Entry:
        self.entries.append(enter(self.game, move, self.past))
        return self.entries[-1]


def enter(game: Game, move: Move, past: Past) -> Entry:
    """Judge a move. The entry holds it with its player and its keep filled in."""
    if not has_room(game, type(move)):
        raise refusals.GameTooLong(
            f"A game holds {MOST_EVENTS} entries. This one can only be finished.", limit=MOST_EVENTS
        )
    version = game.version + 1
    if isinstance(move, Undo):
        return _undo(game, move, past)
    if isinstance(move, Rematch | RematchDeleted):
        seat_rematch(game)
        rematch = move.game if isinstance(move, Rematch) else None
        return Entry(move, replace(game, version=version, rematch=rematch))
    if isinstance(move, Correct):
        move, after = _correct(game, move, past)
    elif isinstance(move, TableMove):
        if isinstance(move, Join):
            move = replace(move, player=game.next_player_id)
        after = rearrange(game, move)
    else:
        after = play(game, move)
        move = _resolved(move, game, after)
    undoable = Undoable(version, type_of(move), player_of(move), game.turn is not None)
    return Entry(move, replace(after, version=version, undoable=undoable))


def has_room(game: Game, kind: type[Move]) -> bool:
    if kind in (Finish, RematchDeleted):
        return game.version <= MOST_EVENTS + SPARE_EVENTS
    return game.version < MOST_EVENTS + (SPARE_EVENTS if kind is Rematch else 0)


def undoable(game: Game) -> Undoable | None:
    """What an undo would take back, if one would be accepted."""
    if game.undoable and game.rematch and game.undoable.made_in_play:
        return None
    return game.undoable if has_room(game, Undo) else None


def _resolved(move: TurnMove, before: Game, after: Game) -> TurnMove:
    player = current_turn(before).player
    if isinstance(move, Roll) and after.last:
        return Roll(move.dice, after.last.keep, bank=move.bank, player=player)
    return replace(move, player=player)


def _undo(game: Game, move: Undo, past: Past) -> Entry:
    taken = undoable(game)
    if not taken:
        raise refusals.RematchStarted if game.rematch else refusals.NothingToUndo
    if move.player not in (None, taken.player):
        current_turn(game, move.player)
    restored = replace(_carry(past(taken.version - 1).game, game), version=game.version + 1)
    return Entry(Undo(taken.version, taken.player), restored)


def _correct(game: Game, move: Correct, past: Past) -> tuple[Correct, Game]:
    if not 1 <= move.turn <= game.turns_finished:
        raise refusals.NotFound(f"This game has no finished turn {move.turn}.")
    steps = _steps_since(move.turn, game, past)
    rejudged = game.rejudged + len(steps)
    if rejudged > MOST_REJUDGED:
        raise refusals.GameTooLong(
            f"A game's corrections may have {MOST_REJUDGED} entries judged again, in all.",
            limit=MOST_REJUDGED,
        )
    ended = next(s for s in steps if s.after.turns_finished == move.turn and s.ended_turn)
    move = replace(move, player=current_turn(ended.before).player)
    version = game.version + 1
    try:
        *_, final = replay([*steps, Step(game, move, replace(game, version=version))])
    except refusals.CorrectionConflict as conflict:
        if conflict.facts["version"] == version and conflict.__cause__:
            raise conflict.__cause__ from None  # the correction itself breaks a rule
        raise
    if game.rematch and final.after.turn:
        raise refusals.RematchStarted
    return move, replace(_carry(final.after, game), rejudged=rejudged)


def _steps_since(turn: int, game: Game, past: Past) -> list[Step]:
    """Standing steps from the start of that turn, or of an earlier one corrected since."""
    steps = []
    for step in standing(game, past):
        steps.append(step)
        if isinstance(step.event, Correct):
            turn = min(turn, step.event.turn)
        then = step.before.turn
        if then and then.number <= turn and not then.begun:
            break
    return steps[::-1]


def _carry(earlier: Game, present: Game) -> Game:
    """Going back in a game does not take these back."""
    return replace(
        earlier,
        next_player_id=present.next_player_id,
        rematch=present.rematch,
        rejudged=present.rejudged,
    )
