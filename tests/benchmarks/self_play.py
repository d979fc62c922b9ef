"""Whole games through the real engine with seeded dice, and how they compare with the forecasts.

A result is mostly luck, so it takes thousands of games to check a forecast by counting wins. As in
a backgammon rollout, each turn's luck is therefore noted too: the chances that its ending gave,
less their mean over the endings that it might have had. Luck is 0 on average, however wrong the
chances are, so taking it off a result takes away noise and nothing else.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scorekeeper.farkle import moves
from scorekeeper.farkle.odds.chances import solved_turn, win_chance, win_chances
from scorekeeper.farkle.odds.options import options
from scorekeeper.farkle.odds.situation import situation_of
from scorekeeper.farkle.odds.turn import BestPlay
from scorekeeper.farkle.scoring import scoring
from scorekeeper.farkle.stakes import stakes_for
from scorekeeper.farkle.state import new_game, seat
from scorekeeper.farkle.turns import play


class Played(NamedTuple):
    """By turn and seat."""

    forecasts: np.ndarray
    results: np.ndarray
    without_luck: np.ndarray  # the result, less the luck from that turn on


def roll(chance, game):
    return tuple(sorted(chance.choices(range(1, 7), k=game.turn.dice_left)))


def play_game(chance, rules, players, to_win):
    """The players with the ids `to_win` follow that advice, and the others play for points."""
    game = new_game(rules, seat([f"P{id}" for id in range(players)]))
    forecasts, luck = [], []
    while game.turn:
        position = situation_of(game)
        after = np.zeros((len(solved_turn(position, 0).after), players))
        after[:, np.array(position.ids) - 1] = solved_turn(position, 0).after
        if game.turn.player in to_win:
            forecasts.append(list(win_chances(game).values()))
            game = _play_turn(chance, game, lambda option, at=position: win_chance(at, option))
        else:
            worth, endings = _for_points(game, len(after) - 2)
            forecasts.append(endings @ after)
            game = _play_turn(chance, game, worth)
        banked = min(game.last.points // 50, len(after) - 2)
        luck.append(after[banked if game.last.outcome == "banked" else -1] - forecasts[-1])
    results = np.tile(list(win_chances(game).values()), (len(luck), 1))
    return Played(np.array(forecasts), results, results - np.cumsum(luck[::-1], axis=0)[::-1])


def _play_turn(chance, game, worth):
    number = game.turn.number
    while game.turns_finished < number:
        game = play(game, moves.Roll(roll(chance, game)))
        if game.turns_finished < number:
            best = max(options(game, game.turn), key=worth)
            game = play(game, moves.Keep(best.keep, bank=best.action == "bank"))
    return game


def _for_points(game, rows):
    """As the plain advice plays: for this turn's points, and on a last turn for the lead."""
    player = game.player(game.turn.player)
    gap = game.gap_to_lead(player.id) if game.final_round else None
    return _solve(scoring(game.rules), stakes_for(game.rules, player), gap, rows)


@lru_cache(maxsize=256)
def _solve(table, stakes, gap, rows):
    changes = np.append(np.arange(rows + 1) * 50, -stakes.penalty)
    worths = (changes - changes.min()) / np.ptp(changes)
    if gap is not None:
        worths = (changes >= gap) * (1 - 1e-6) + worths * 1e-6
    best = BestPlay(table, stakes, worths[:, None])

    def worth(option):
        row = option.points // 50
        if option.action == "bank" or row >= rows:
            return worths[min(row, rows)] * (option.action == "bank")
        return best.rolling[row, option.dice - 1, 0]

    return worth, best.endings(0, table.dice_count)[:, 0]
