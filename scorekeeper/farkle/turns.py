"""One turn: roll, keep, and bank or farkle."""

from msgspec.structs import replace

from . import refusals
from .dice import Dice, without
from .moves import Bank, DeclareFarkle, DeclareKeep, DeclareTurn, Keep, Piggyback, Roll, TurnMove
from .scoring import scoring
from .seats import current_turn, has_reached_target, pass_dice, start_final_round
from .stakes import is_penalty_due, stakes_for
from .state import Game, Last, Outcome, Player, Turn


def play(game: Game, move: TurnMove) -> Game:
    turn = current_turn(game, move.player)
    if game.rules.require_dice and isinstance(move, DeclareKeep | DeclareFarkle | DeclareTurn):
        raise refusals.DiceRequired
    if turn.roll and not isinstance(move, Keep | DeclareTurn | Piggyback):
        raise refusals.KeepRequired(turn.roll, game.keep_options)
    match move:
        case Roll():
            return _roll(game, turn, move)
        case Keep():
            if not turn.roll:
                raise refusals.RollRequired("No roll is waiting for a keep.")
            return _keep(game, turn, turn.roll, move.dice, move.bank)
        case DeclareKeep():
            if len(move.dice) > turn.dice_left:
                raise refusals.WrongDiceCount(turn.dice_left, len(move.dice))
            if scoring(game.rules).wins(move.dice):
                return _win(game, turn, None, move.dice)
            return _keep(game, turn, None, move.dice, move.bank)
        case Bank():
            if not turn.points:
                raise refusals.RollRequired("Nothing has been kept in this turn yet.")
            return _bank(game, turn, turn.dice_left)
        case DeclareFarkle():
            return _farkle(game, turn)
        case DeclareTurn():
            return declare_turn(game, turn, move.points)
        case Piggyback():
            return _piggyback(game, turn)


def declare_turn(game: Game, turn: Turn, points: int, dice_left: int = 0) -> Game:
    if turn.begun:
        raise refusals.TurnInProgress
    return _bank(game, replace(turn, points=points), dice_left) if points else _farkle(game, turn)


def forfeit(game: Game, turn: Turn) -> Game:
    """Give up the turn. If it has not begun, it gets no line on the sheet and no number."""
    if turn.begun:
        last = Last(turn.number, turn.player, Outcome.FORFEITED, turn.roll, None, turn.points)
        game = _end_turn(game, game.player(turn.player), last)
    return pass_dice(game, turn)


def _roll(game: Game, turn: Turn, move: Roll) -> Game:
    if len(move.dice) != turn.dice_left:
        raise refusals.WrongDiceCount(turn.dice_left, len(move.dice))
    table = scoring(game.rules)
    if table.wins(move.dice):
        return _win(game, turn, move.dice, None)
    if move.keep:
        return _keep(game, turn, move.dice, move.keep, move.bank)
    options = table.options(move.dice)
    if not options:
        return _farkle(game, turn, move.dice)
    if move.keep_best or move.bank:
        return _keep(game, turn, move.dice, options[0].dice, move.bank)
    return _go_on(game, replace(turn, roll=move.dice, hot_dice=False), Outcome.ROLLED, move.dice)


def _keep(game: Game, turn: Turn, roll: Dice | None, keep: Dice, bank: bool) -> Game:
    table = scoring(game.rules)
    seen = roll or keep
    if not any(option.dice == keep for option in table.options(seen)):
        if absent := without(keep, seen):
            raise refusals.KeepNotInRoll(absent, seen, table.options(seen))
        # A declared keep has no roll, so the dice that are left are counted from the turn.
        options = tuple(
            replace(option, dice_left=turn.dice_left - len(option.dice) or table.dice_count)
            for option in table.options(seen)
        )
        raise refusals.KeepDoesNotScore(table.dead_dice(keep), seen, options)
    left, points = turn.dice_left - len(keep), turn.points + table.keeps[keep]
    turn = replace(
        turn, dice_left=left or table.dice_count, points=points, hot_dice=not left, roll=None
    )
    if bank:
        return _bank(game, turn, turn.dice_left, roll, keep)
    return _go_on(game, turn, Outcome.KEPT if left else Outcome.HOT_DICE, roll, keep)


def _piggyback(game: Game, turn: Turn) -> Game:
    if not (offer := game.offer):
        raise refusals.NoOffer(game.rules.piggyback)
    turn = replace(turn, dice_left=offer.dice_left, points=offer.points, taken_over=offer.points)
    return _go_on(game, turn, Outcome.PIGGYBACKED)


def _go_on(
    game: Game, turn: Turn, outcome: Outcome, roll: Dice | None = None, keep: Dice | None = None
) -> Game:
    last = Last(turn.number, turn.player, outcome, roll, keep, turn.points)
    return replace(game, turn=turn, last=last)


def _bank(
    game: Game, turn: Turn, dice_left: int, roll: Dice | None = None, keep: Dice | None = None
) -> Game:
    if turn.must_keep:
        raise refusals.MustRoll("Points that were taken over need a keep before they are banked.")
    player = game.player(turn.player)
    stakes = stakes_for(game.rules, player)
    stakes.check_bank(turn.points, turn.hot_dice)
    change = stakes.banked(turn.points)
    if change:
        player = replace(player, opened=True, farkles_in_a_row=0)
    outcome = Outcome.BANKED if change else Outcome.OVERSHOT
    offered = dice_left if game.rules.piggyback else 0
    last = Last(turn.number, player.id, outcome, roll, keep, turn.points, change, offered)
    game = _end_turn(game, player, last)
    if not game.final_round and has_reached_target(game, game.player(player.id)):
        game = start_final_round(game, turn)
    return pass_dice(game, turn)


def _farkle(game: Game, turn: Turn, roll: Dice | None = None) -> Game:
    player = game.player(turn.player)
    penalty = stakes_for(game.rules, player).penalty
    in_a_row = 0 if is_penalty_due(game.rules, player) else player.farkles_in_a_row + 1
    last = Last(turn.number, player.id, Outcome.FARKLE, roll, None, turn.points, -penalty)
    return pass_dice(_end_turn(game, replace(player, farkles_in_a_row=in_a_row), last), turn)


def _win(game: Game, turn: Turn, roll: Dice | None, keep: Dice | None) -> Game:
    last = Last(turn.number, turn.player, Outcome.WON, roll, keep, turn.points)
    return replace(_end_turn(game, game.player(turn.player), last), turn=None, final_round=None)


def _end_turn(game: Game, player: Player, last: Last) -> Game:
    played = player.played or last.outcome is not Outcome.FORFEITED
    player = replace(player, began=True, played=played)
    return replace(game.with_line(player, last.change), last=last)
