"""Correcting a finished turn: the one time that the past is judged again."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from . import refusals
from .moves import ChangePlayer, Correct, DeclareTurn, TableMove, TurnMove, player_of
from .seats import current_turn
from .sheet import Lines, write_down
from .state import Game, Step
from .table import changed_player, check_seating, rearrange
from .turns import declare_turn, play


class ScriptedMove(NamedTuple):
    """A move to make again. A Correct stands for its whole turn, at the place where that ended."""

    move: TurnMove | TableMove | Correct
    version: int  # of the entry that holds the move
    turn: int
    ends_turn: bool
    original: Step  # what happened at this place at first


def steps_since(turn: int, newest_first: Iterable[Step]) -> list[Step]:
    """Oldest first, from the start of that turn, or of an earlier one corrected since."""
    steps = []
    for step in newest_first:
        steps.append(step)
        if isinstance(step.event, Correct):
            turn = min(turn, step.event.turn)
        then = step.before.turn
        if then and then.number <= turn and not then.begun:
            break
    return steps[::-1]


def script(steps: Iterable[Step]) -> list[ScriptedMove]:
    """What the steps come to, with the corrections among them in place."""
    moves: list[ScriptedMove] = []
    for step in steps:
        before, event, after = step
        if isinstance(event, Correct):
            _replace_turn(moves, event, after.version)
            while event.dropped_from and _is_dropped(moves[-1], event.dropped_from, after):
                moves.pop()
        elif isinstance(event, TurnMove | TableMove):
            turn = before.turns_finished + 1
            moves.append(ScriptedMove(event, after.version, turn, step.ended_turn, step))
    return moves


def correct(present: Game, move: Correct, steps: list[Step]) -> tuple[Correct, Game, Lines]:
    """The move as it is logged, the game that it gives, and the lines that were scored anew."""
    moves = script(steps)
    ending = next(one for one in moves if one.turn == move.turn and one.ends_turn)
    move = replace(move, player=current_turn(ending.original.before).player, dropped_from=None)
    _replace_turn(moves, move, present.version + 1)
    game, lines = steps[0].before, Lines()
    for one in moves:
        try:
            game, new = write_down(_judge(game, one))
        except refusals.Refusal as cause:
            if one.move is move:
                raise
            if not move.drop_later or game.turns_finished < move.turn:
                raise _conflict(present, game, one, cause) from cause
            move = replace(move, dropped_from=one.original.after.version)
            break
        lines |= new
    return move, _named_as(present, game), lines


def as_corrected(steps: list[Step]) -> Iterator[Step]:
    """The whole game played again with its corrections in place."""
    game = steps[0].before
    for one in script(steps):
        step = _judge(game, one)
        game, _ = write_down(step)
        yield step._replace(after=game)


def _replace_turn(moves: list[ScriptedMove], correction: Correct, version: int) -> None:
    later = []
    while moves and moves[-1].turn >= correction.turn:
        later.append(moves.pop())
    for one in reversed(later):
        if one.turn == correction.turn and one.ends_turn:
            moves.append(one._replace(move=correction, version=version))
            if isinstance(one.move, TableMove):  # it forfeited the turn, and now comes after it
                moves.append(one._replace(turn=one.turn + 1, ends_turn=False))
        elif one.turn > correction.turn or isinstance(one.move, TableMove):
            moves.append(one)


def _is_dropped(one: ScriptedMove, dropped_from: int, left: Game) -> bool:
    if isinstance(one.move, Correct):
        return one.turn > left.turns_finished
    return one.version >= dropped_from


def _judge(game: Game, one: ScriptedMove) -> Step:
    move, original = one.move, one.original
    game = replace(game, version=original.before.version)  # which its notes may refer to
    if isinstance(move, TurnMove):
        return Step(game, move, play(game, move))
    if isinstance(move, Correct):
        dice_left = original.after.last.dice_offered if original.after.last else 0
        after = declare_turn(game, current_turn(game, move.player), move.points, dice_left)
        return Step(game, DeclareTurn(move.points), after)
    if game.turn or not original.ended_turn:
        return Step(game, move, rearrange(game, move))
    # This entry forfeited a turn which, corrected, has ended the game without its help.
    after = game.with_player(changed_player(game, move)) if isinstance(move, ChangePlayer) else game
    return Step(game, move, after)


def _conflict(
    present: Game, game: Game, one: ScriptedMove, cause: refusals.Refusal
) -> refusals.Refusal:
    before, _, after = one.original
    turn = current_turn(before)
    id = player_of(one.move) or turn.player
    player = next(p for p in present.players + before.players + after.players if p.id == id)
    dropped = present.turns_finished - game.turns_finished
    return refusals.CorrectionConflict(cause, one.version, turn, player, dropped)


def _named_as(present: Game, game: Game) -> Game:
    """Names and `counted` are no play, and stay even where the play around them is dropped."""
    names = {player.id: player.name for player in present.players}
    players = tuple(replace(p, name=names.get(p.id, p.name)) for p in game.players)
    check_seating(game.rules, [player.name for player in players])
    return replace(game, players=players, name=present.name, counted=present.counted)
