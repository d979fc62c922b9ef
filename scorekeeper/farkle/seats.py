"""Who is up next, and when the game is over."""

from msgspec.structs import replace

from . import refusals
from .rules import Ending
from .state import FinalRound, Game, Player, Turn


def current_turn(game: Game, player: int | None = None) -> Turn:
    if game.turn is None:
        raise refusals.GameFinished
    if player is not None and player != game.turn.player:
        raise refusals.NotYourTurn(game.player(game.turn.player))
    return game.turn


def has_reached_target(game: Game, player: Player) -> bool:
    return not game.rules.rounds and player.total >= game.rules.target


def start_final_round(game: Game, turn: Turn) -> Game:
    earlier = tuple(id for id in game.seats if id != turn.player and id not in turn.to_come)
    owed = {
        Ending.FINAL_ROUND: turn.to_come + earlier,
        Ending.FINISH_ROUND: turn.to_come,
        Ending.IMMEDIATE: (),
    }
    remaining = tuple(id for id in owed[game.rules.ending] if game.player(id).active)
    return replace(game, final_round=FinalRound(turn.player, remaining))


def pass_dice(game: Game, turn: Turn) -> Game:
    """Gives the dice to the next player, or ends the game. The turn is over or never began."""
    if game.final_round:
        game = strike_from_final_round(game, turn.player)
        if not game.final_round:
            return replace(game, turn=None)
        may_play = game.final_round.remaining
    else:
        may_play = tuple([player.id for player in game.players if player.active])
    round, to_come = turn.round, turn.to_come
    if not any(id in may_play for id in to_come):
        if round == game.rules.rounds:
            return replace(game, turn=None)
        round, to_come = round + 1, game.seats
    place = next(place for place, id in enumerate(to_come) if id in may_play)
    up, later = to_come[place], to_come[place + 1 :]
    following = Turn(game.turns_finished + 1, round, up, later, game.rules.dice_count)
    return replace(game, turn=following)


def strike_from_final_round(game: Game, player: int) -> Game:
    if not game.final_round:
        return game
    remaining = tuple(other for other in game.final_round.remaining if other != player)
    final_round = replace(game.final_round, remaining=remaining) if remaining else None
    return replace(game, final_round=final_round)


def reseat(game: Game, turn: Turn, seats: tuple[int, ...]) -> Game:
    """Nobody loses a turn or gets two: those yet to play finish the round in the new order."""
    if sorted(seats) != sorted(game.seats):
        raise refusals.WrongSeats(game.seats)
    game = replace(game, players=tuple(map(game.player, seats)))
    if not game.turns_finished:
        return pass_dice(game, replace(turn, round=1, to_come=seats))
    to_come = tuple(id for id in seats if id in turn.to_come)
    return replace(game, turn=replace(turn, to_come=to_come))
