"""One turn: roll, keep, bank or farkle, and who is up next."""

from msgspec.structs import replace

from . import refusals
from .dice import Dice, without
from .moves import Bank, DeclareFarkle, DeclareKeep, DeclareTurn, Keep, Roll, TurnMove
from .scoring import scoring
from .stakes import stakes_for
from .state import FinalRound, Game, Last, Player, Turn


def current_turn(game: Game, player: int | None = None) -> Turn:
    if game.turn is None:
        raise refusals.GameFinished
    if player is not None and player != game.turn.player:
        raise refusals.NotYourTurn(game.player(game.turn.player))
    return game.turn


def play(game: Game, move: TurnMove) -> Game:
    turn = current_turn(game, move.player)
    if game.rules.require_dice and isinstance(move, DeclareKeep | DeclareFarkle | DeclareTurn):
        raise refusals.DiceRequired
    if turn.roll and not isinstance(move, Keep | DeclareTurn):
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
            return _keep(game, turn, None, move.dice, move.bank)
        case Bank():
            if not turn.points:
                raise refusals.RollRequired("Nothing has been kept in this turn yet.")
            return _bank(game, turn)
        case DeclareFarkle():
            return _farkle(game, turn)
        case DeclareTurn():
            return declare_turn(game, turn, move.points)


def declare_turn(game: Game, turn: Turn, points: int) -> Game:
    if turn.begun:
        raise refusals.TurnInProgress
    return _bank(game, replace(turn, points=points)) if points else _farkle(game, turn)


def forfeit(game: Game, turn: Turn) -> Game:
    """Give up the turn. One that has not begun leaves no trace, and passes on its number."""
    if not turn.begun:
        return _pass_dice(game, turn, turn.number)
    last = Last(turn.number, turn.player, "forfeited", turn.roll, None, turn.points)
    return _pass_dice(replace(game, last=last), turn, turn.number + 1)


def _roll(game: Game, turn: Turn, move: Roll) -> Game:
    if len(move.dice) != turn.dice_left:
        raise refusals.WrongDiceCount(turn.dice_left, len(move.dice))
    if move.keep:
        return _keep(game, turn, move.dice, move.keep, move.bank)
    options = scoring(game.rules).options(move.dice)
    if not options:
        return _farkle(game, turn, move.dice)
    if move.keep_best or move.bank:
        return _keep(game, turn, move.dice, options[0].dice, move.bank)
    last = Last(turn.number, turn.player, "rolled", move.dice, None, turn.points)
    return replace(game, turn=replace(turn, roll=move.dice, hot_dice=False), last=last)


def _keep(game: Game, turn: Turn, roll: Dice | None, keep: Dice, bank: bool) -> Game:
    table = scoring(game.rules)
    seen = roll or keep
    if not any(option.dice == keep for option in table.options(seen)):
        if absent := without(keep, seen):
            raise refusals.KeepNotInRoll(absent, seen, table.options(seen))
        # What is left of a roll depends on its size, and a declared keep stands for any roll.
        options = tuple(
            replace(option, dice_left=turn.dice_left - len(option.dice) or table.dice_count)
            for option in table.options(seen)
        )
        raise refusals.KeepDoesNotScore(table.dead_dice(keep), seen, options)
    left = turn.dice_left - len(keep)
    points = turn.points + table.keeps[keep]
    turn = Turn(turn.number, turn.round, turn.player, left or table.dice_count, points, not left)
    if bank:
        return _bank(game, turn, roll, keep)
    last = Last(turn.number, turn.player, "kept" if left else "hot_dice", roll, keep, points)
    return replace(game, turn=turn, last=last)


def _bank(game: Game, turn: Turn, roll: Dice | None = None, keep: Dice | None = None) -> Game:
    player = game.player(turn.player)
    stakes = stakes_for(game.rules, player)
    stakes.check_bank(turn.points, turn.hot_dice)
    change = stakes.banked(turn.points)
    if change:
        player = replace(player, opened=True, farkles_in_a_row=0)
    outcome = "banked" if change else "overshot"
    last = Last(turn.number, player.id, outcome, roll, keep, turn.points, change)
    return _end_turn(game, turn, player, last)


def _farkle(game: Game, turn: Turn, roll: Dice | None = None) -> Game:
    player = game.player(turn.player)
    penalty = stakes_for(game.rules, player).penalty
    player = replace(player, farkles_in_a_row=0 if penalty else player.farkles_in_a_row + 1)
    last = Last(turn.number, player.id, "farkle", roll, None, turn.points, -penalty)
    return _end_turn(game, turn, player, last)


def _end_turn(game: Game, turn: Turn, player: Player, last: Last) -> Game:
    if last.change:
        player = replace(player, total=player.total + last.change, reached_in_turn=turn.number)
    final_round = game.final_round
    if not final_round and player.total >= game.rules.target:
        final_round = FinalRound(player.id, _owed_a_last_turn(game, player.id))
    game = replace(game.with_player(player), last=last, final_round=final_round)
    return _pass_dice(game, turn, turn.number + 1)


def _owed_a_last_turn(game: Game, starter: int) -> tuple[int, ...]:
    seat = game.seat_of(starter)
    later, earlier = game.players[seat + 1 :], game.players[:seat]
    owed = {"final_round": later + earlier, "finish_round": later, "immediate": ()}
    return tuple(player.id for player in owed[game.rules.ending] if player.active)


def _pass_dice(game: Game, turn: Turn, number: int) -> Game:
    seat = game.seat_of(turn.player)
    if game.final_round:
        game = strike_from_final_round(game, turn.player)
        if not game.final_round:
            return replace(game, turn=None)
        up = game.final_round.remaining[0]
    else:
        up = next(p.id for p in game.players[seat + 1 :] + game.players[:seat] if p.active)
    wrapped = game.seat_of(up) < seat
    return replace(game, turn=Turn(number, turn.round + wrapped, up, game.rules.dice_count))


def strike_from_final_round(game: Game, player: int) -> Game:
    if not game.final_round:
        return game
    remaining = tuple(other for other in game.final_round.remaining if other != player)
    final_round = replace(game.final_round, remaining=remaining) if remaining else None
    return replace(game, final_round=final_round)
