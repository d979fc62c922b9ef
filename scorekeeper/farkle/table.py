"""What happens around the turns: players come and go, rules change, and the table plays again."""

from collections.abc import Sequence

from msgspec.structs import replace

from . import refusals
from .moves import (
    Adjust,
    ChangeGame,
    ChangePlayer,
    Create,
    DeclareResult,
    Finish,
    Join,
    RemovePlayer,
    Seat,
    TableMove,
)
from .names import name_key
from .rules import FEWEST_PLAYERS, Rules, overridden
from .seats import current_turn, has_reached_target, pass_dice, reseat, strike_from_final_round
from .state import Game, Player, Turn
from .turns import forfeit


def change_table(game: Game, move: TableMove) -> Game:
    """Judges a move that is not part of a turn.

    The caller checks that names differ. That is slow, and a correction need not do it again for
    each move.
    """
    match move:
        case Join():
            return _join(game, move)
        case ChangePlayer():
            return _change_player(game, move)
        case RemovePlayer():
            return _remove_player(game, move)
        case Adjust():
            return _adjust(game, move)
        case ChangeGame():
            return _change_game(game, move)
        case Finish():
            return replace(forfeit(game, current_turn(game)), turn=None, final_round=None)


def declare_result(game: Game, move: DeclareResult) -> Game:
    if game.version > 1:
        raise refusals.InvalidEntry("A result stands for a whole game, so it follows the create.")
    if not len(move.totals) == len(move.ranks) == len(game.players) or min(move.ranks) != 1:
        raise refusals.InvalidEntry("A result has a total and a rank for each seat, and a winner.")
    players = (
        replace(player, total=total, played=True, reached_at=rank)
        for player, total, rank in zip(game.players, move.totals, move.ranks, strict=True)
    )
    return replace(game, players=tuple(players), turn=None)


def check_seating(rules: Rules, names: Sequence[str]) -> None:
    _check_count(rules, len(names))
    taken: dict[str, str] = {}
    for name in names:
        key = name_key(name)
        if key in taken:
            raise refusals.NameTaken(taken[key])
        taken[key] = name


def changed_player(game: Game, move: ChangePlayer) -> Player:
    player = _seated(game, move.player)
    active = player.active if move.active is None else move.active
    return replace(player, name=move.name or player.name, active=active)


def seat_rematch(game: Game, first: int | None = None) -> Create:
    """The active players, from `first` or else from the second seat."""
    if game.turn:
        raise refusals.GameNotFinished
    if first and not _seated(game, first).active:
        raise refusals.SittingOut(game.player(first))
    start = game.seats.index(first) if first else 1
    rotated = game.players[start:] + game.players[:start]
    seats = tuple(Seat(player.id, player.name) for player in rotated if player.active)
    _check_count(game.rules, len(seats))
    return Create(seats, game.next_player_id)


def _join(game: Game, move: Join) -> Game:
    turn = _before_target(game)
    _check_count(game.rules, len(game.players) + 1)
    id = move.player or game.next_player_id
    players, turn = (
        (*game.players, Player(id, move.name)),
        replace(turn, to_come=(*turn.to_come, id)),
    )
    return replace(game, players=players, turn=turn, next_player_id=id + 1)


def _change_player(game: Game, move: ChangePlayer) -> Game:
    player = changed_player(game, move)
    was_active = game.player(player.id).active
    game = game.with_player(player)
    if player.active == was_active:
        return game  # a name can be put right even when the game is over
    if player.active:
        _before_target(game)
        return game
    turn = current_turn(game)
    if not game.final_round:
        _check_two_stay(game)
    if player.id == turn.player:
        return forfeit(game, turn)
    return strike_from_final_round(game, player.id)


def _remove_player(game: Game, move: RemovePlayer) -> Game:
    player, turn = _seated(game, move.player), current_turn(game)
    if player.began or (player.id == turn.player and turn.begun):
        raise refusals.HasPlayed(player)
    _before_target(game)
    turn = replace(turn, to_come=tuple(id for id in turn.to_come if id != player.id))
    game = replace(game, players=tuple(p for p in game.players if p is not player), turn=turn)
    _check_two_stay(game)
    return pass_dice(game, turn) if player.id == turn.player else game


def _adjust(game: Game, move: Adjust) -> Game:
    current_turn(game)
    game = game.with_line(_seated(game, move.player), move.points)
    _check_game_goes_on(game)
    return game


def _change_game(game: Game, move: ChangeGame) -> Game:
    counted = game.counted if move.counted is None else move.counted
    name = game.name if move.name is None else move.name or None
    game = replace(game, name=name, counted=counted)
    if move.rules is not None:
        game = _change_rules(game, _between_turns(game), overridden(game.rules, move.rules))
    if move.seats:
        game = reseat(game, _between_turns(game), move.seats)
    return game


def _change_rules(game: Game, turn: Turn, rules: Rules) -> Game:
    if rules == game.rules:
        return game
    _check_count(rules, len(game.players))
    last = game.last and replace(game.last, dice_offered=0)  # the offer lapses
    game = replace(game, rules=rules, turn=replace(turn, dice_left=rules.dice_count), last=last)
    _check_game_goes_on(game)
    return game


def _seated(game: Game, player: int) -> Player:
    if player not in game.seats:
        raise refusals.NotFound(f"This game has no player {player}.")
    return game.player(player)


def _before_target(game: Game) -> Turn:
    """The current turn, unless someone has reached the target."""
    if game.final_round:
        raise refusals.TargetReached
    return current_turn(game)


def _between_turns(game: Game) -> Turn:
    """As `_before_target`, unless the turn has begun."""
    turn = _before_target(game)
    if turn.begun:
        raise refusals.TurnInProgress("Rules and seats change between turns. Play this one out.")
    return turn


def _check_count(rules: Rules, players: int) -> None:
    if players < FEWEST_PLAYERS:
        raise refusals.TooFewPlayers(FEWEST_PLAYERS)
    if players > rules.max_players:
        raise refusals.TooManyPlayers(rules.max_players)


def _check_two_stay(game: Game) -> None:
    if sum(player.active for player in game.players) < FEWEST_PLAYERS:
        raise refusals.TooFewPlayers(FEWEST_PLAYERS)


def _check_game_goes_on(game: Game) -> None:
    """Only a turn may bring the game to its end."""
    round = current_turn(game).round
    if 0 < game.rules.rounds < round:
        raise refusals.WouldEndGame(f"the game is in round {round} already")
    for player in () if game.final_round else game.players:
        if has_reached_target(game, player):
            raise refusals.WouldEndGame(f"{player.name} would have reached the target")
