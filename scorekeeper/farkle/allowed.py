"""What would be accepted now, so that a client needs no rules of its own."""

from .dice import Dice
from .history import has_room, redoable, undoable
from .moves import Rematch, Roll
from .rules import FEWEST_PLAYERS
from .stakes import stakes_for
from .state import Game, Turn

ACTIONS = (
    *("roll", "keep", "bank", "declare_keep", "declare_farkle", "declare_turn"),
    *("piggyback", "undo", "redo", "join", "finish", "rematch"),
)


def allowed(game: Game) -> list[str]:
    turn, rules = game.turn, game.rules
    undo, redo = undoable(game) is not None, redoable(game) is not None
    if not turn:
        enough = sum(player.active for player in game.players) >= FEWEST_PLAYERS
        rematch = bool(game.rematch) or (enough and has_room(game, Rematch))
        return _true_ones(undo=undo, redo=redo, rematch=rematch)
    if not has_room(game, Roll):
        return ["finish"]
    due = turn.roll is None
    declare = due and not rules.require_dice
    stakes = stakes_for(rules, game.player(turn.player))
    return _true_ones(
        roll=due,
        keep=not due,
        bank=due and not turn.must_keep and stakes.may_bank(turn.points, turn.hot_dice),
        declare_keep=declare,
        declare_farkle=declare,
        declare_turn=declare and not turn.begun,
        piggyback=game.offer is not None,
        undo=undo,
        redo=redo,
        join=not game.final_round and len(game.players) < rules.max_players,
        finish=True,
    )


def bankable_keeps(game: Game, turn: Turn) -> list[Dice]:
    """The keeps of the waiting roll that may be banked at once."""
    if not turn.roll:
        return []
    stakes = stakes_for(game.rules, game.player(turn.player))
    return [
        option.dice
        for option in game.keep_options
        if stakes.may_bank(turn.points + option.points, option.dice == turn.roll)
    ]


def _true_ones(**moves: bool) -> list[str]:
    return [move for move, accepted in moves.items() if accepted]
