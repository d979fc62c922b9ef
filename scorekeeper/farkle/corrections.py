"""Correcting, inserting or removing a turn: the one time that the past is judged again."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from . import refusals
from .moves import (
    ChangePlayer,
    Correction,
    DeclareTurn,
    Finish,
    InsertTurn,
    Join,
    RemoveTurn,
    TableMove,
    TurnMove,
    player_of,
    turn_of,
)
from .script import Script, ScriptedMove, WholeTurn
from .seats import current_turn
from .sheet import Lines, write_down
from .state import Game, Outcome, Player, Step
from .table import change_table, changed_player, check_seating
from .turns import declare_turn, play


def check_turn_exists(game: Game, move: Correction) -> None:
    turn = turn_of(move)
    if isinstance(move, InsertTurn):
        if not 1 <= turn <= game.turns_finished + 1:
            raise refusals.NotFound(f"This game has not come to turn {turn}.")
        forfeited = game.last and game.last.outcome is Outcome.FORFEITED
        if turn > game.turns_finished and forfeited and not game.turn:
            raise refusals.GameFinished
    elif not 1 <= turn <= game.turns_finished:
        raise refusals.NotFound(f"This game has no finished turn {turn}.")


def steps_since(turn: int, newest_first: Iterable[Step]) -> list[Step]:
    """The steps that a correction of that turn has to judge again, oldest first.

    They begin with that turn, or with an earlier one that has been corrected since, because the
    states that were stored between that turn and its correction no longer hold.
    """
    steps = []
    for step in newest_first:
        steps.append(step)
        if isinstance(step.event, Correction):
            turn = min(turn, turn_of(step.event))
        then = step.before.turn
        if then and then.number <= turn and not then.begun:
            break
    return steps[::-1]


def correct(present: Game, move: Correction, steps: list[Step]) -> tuple[Correction, Game, Lines]:
    """The move as it is logged, the game that it gives, and the lines that were scored anew."""
    start = steps[0].before if steps else present
    script = Script(start.turns_finished + 1, steps)
    version = present.version + 1
    place = script.amend(replace(move, player=None), version)
    moves = list(script)
    game, lines = start, Lines()

    def play_again(part: list[tuple[ScriptedMove, bool]], may_drop: bool) -> int | None:
        """Gives the version from which the play was dropped, if any was."""
        nonlocal game
        for scripted, ends_turn in part:
            try:
                game, written = write_down(_judge(game, scripted, ends_turn))
            except refusals.Refusal as cause:
                if scripted.version == version:
                    raise
                if may_drop:
                    return scripted.origin
                lost = present.turns_finished + _turns_added(move) - game.turns_finished
                raise _conflict(present, steps, scripted, cause, lost) from cause
            lines.update(written)
        return None

    play_again(moves[:place], may_drop=False)
    player = current_turn(game, move.player if isinstance(move, InsertTurn) else None).player
    dropped_from = play_again(moves[place:], move.drop_later)

    reopens = game.turn is not None and present.turn is None
    finish = reopens and (move.finish or script.ends_early or present.rematch is not None)
    if finish:
        game, written = write_down(_finished_early(game))
        lines |= written
    move = replace(move, player=player, dropped_from=dropped_from, finish=finish)
    return move, _named_as(present, game), lines


def as_corrected(steps: list[Step]) -> Iterator[Step]:
    """The whole game played again with its corrections in place."""
    game = steps[0].before
    script = Script(game.turns_finished + 1, steps)
    for scripted, ends_turn in script:
        step = _judge(game, scripted, ends_turn)
        game, _ = write_down(step)
        yield step._replace(after=game)
    if script.ends_early:
        step = _finished_early(game)
        yield step._replace(after=write_down(step)[0])


def _judge(game: Game, scripted: ScriptedMove, ends_turn: bool) -> Step:
    move = scripted.move
    game = replace(game, version=scripted.origin - 1)  # which the turn's notes may refer to
    if isinstance(move, WholeTurn):
        turn = current_turn(game, move.player)
        after = declare_turn(game, turn, move.points, scripted.dice_offered)
        step = Step(game, DeclareTurn(move.points), after)
    elif isinstance(move, TurnMove):
        step = Step(game, move, play(game, move))
    elif game.turn or not scripted.may_follow_end:
        step = Step(game, move, change_table(game, move))
    elif isinstance(move, ChangePlayer):
        step = Step(game, move, game.with_player(changed_player(game, move)))
    else:
        step = Step(game, move, game)
    if step.ended_turn != ends_turn:
        raise refusals.ForfeitMoved
    return step


def _finished_early(game: Game) -> Step:
    return Step(game, Finish(), change_table(game, Finish()))


def _turns_added(move: Correction) -> int:
    return isinstance(move, InsertTurn) - isinstance(move, RemoveTurn)


def _conflict(
    present: Game, steps: list[Step], refused: ScriptedMove, cause: refusals.Refusal, lost: int
) -> refusals.Refusal:
    """Names the refused move by its turn and player on the sheet as it stands."""
    game = steps[0].before
    turn = current_turn(game)
    for scripted, ends_turn in Script(game.turns_finished + 1, steps):
        turn = game.turn or turn
        if scripted.version == refused.version:
            break
        game = _judge(game, scripted, ends_turn).after
    move = refused.move
    id = (player_of(move) if isinstance(move, TableMove) else None) or turn.player
    joining = (Player(id, move.name),) if isinstance(move, Join) else ()
    player = next(p for p in present.players + game.players + joining if p.id == id)
    return refusals.CorrectionConflict(cause, refused.version, turn, player, lost)


def _named_as(present: Game, game: Game) -> Game:
    """Keeps the present names and `counted`, even where the moves that set them are dropped."""
    names = {player.id: player.name for player in present.players}
    players = tuple(replace(p, name=names.get(p.id, p.name)) for p in game.players)
    check_seating(game.rules, [player.name for player in players])
    return replace(game, players=players, name=present.name, counted=present.counted)
