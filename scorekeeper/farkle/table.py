"""Who is at the table: seating, joining, sitting out, stopping and playing again."""

from collections.abc import Sequence

from msgspec.structs import replace

from . import refusals
from .moves import ChangePlayer, Create, Finish, Join, Seat, TableMove
from .names import name_key
from .rules import FEWEST_PLAYERS, Rules
from .state import Game, Player
from .turns import current_turn, forfeit, strike_from_final_round


def check_seating(rules: Rules, names: Sequence[str]) -> None:
    if len(names) < FEWEST_PLAYERS:
        raise refusals.TooFewPlayers(FEWEST_PLAYERS)
    if len(names) > rules.max_players:
        raise refusals.TooManyPlayers(rules.max_players)
    taken: dict[str, str] = {}
    for name in names:
        key = name_key(name)
        if key in taken:
            raise refusals.NameTaken(taken[key])
        taken[key] = name


def rearrange(game: Game, move: TableMove) -> Game:
    match move:
        case Join():
            return _join(game, move)
        case ChangePlayer():
            return _change_player(game, move)
        case Finish():
            return replace(forfeit(game, current_turn(game)), turn=None, final_round=None)


def changed_player(game: Game, move: ChangePlayer) -> Player:
    if all(player.id != move.player for player in game.players):
        raise refusals.NotFound(f"This game has no player {move.player}.")
    player = game.player(move.player)
    active = player.active if move.active is None else move.active
    return replace(player, name=move.name or player.name, active=active)


def seat_rematch(game: Game) -> Create:
    if game.turn:
        raise refusals.GameNotFinished
    rotated = game.players[1:] + game.players[:1]
    seats = tuple(Seat(player.id, player.name) for player in rotated if player.active)
    check_seating(game.rules, [seat.name for seat in seats])
    return Create(seats, game.next_player_id)


def _join(game: Game, move: Join) -> Game:
    current_turn(game)
    if game.final_round:
        raise refusals.TargetReached
    newcomer = Player(move.player or game.next_player_id, move.name)
    players = (*game.players, newcomer)
    check_seating(game.rules, [player.name for player in players])
    return replace(game, players=players, next_player_id=newcomer.id + 1)


def _change_player(game: Game, move: ChangePlayer) -> Game:
    player = changed_player(game, move)
    was_active = game.player(player.id).active
    game = game.with_player(player)
    check_seating(game.rules, [seated.name for seated in game.players])
    if player.active == was_active:
        return game  # a name can be put right even when the game is over
    turn = current_turn(game)
    if player.active:
        if game.final_round:
            raise refusals.TargetReached
        return game
    if not game.final_round and sum(seated.active for seated in game.players) < FEWEST_PLAYERS:
        raise refusals.TooFewPlayers(FEWEST_PLAYERS)
    if player.id == turn.player:
        return forfeit(game, turn)
    return strike_from_final_round(game, player.id)
