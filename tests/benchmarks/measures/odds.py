"""The chance of winning: what it costs, how near it is to the truth, and what it is good for."""

import json
import time
from random import Random
from statistics import fmean, stdev

import numpy as np

from scorekeeper.farkle.moves import Keep, Roll
from scorekeeper.farkle.odds.advice import review_turn
from scorekeeper.farkle.odds.chances import win_chances
from scorekeeper.farkle.odds.options import options
from scorekeeper.farkle.odds.review import played_turns
from scorekeeper.farkle.rules import PRESETS, house_rules

from ...support.notation import Table
from ...support.positions import error, solved_sets
from ..self_play import play_game, roll

EIGHT = "A B C D E F G H"
TABLES = ("standard", 4), ("standard", 8), ("zilch", 3), ("tavern", 8)


def milliseconds(job, *arguments):
    began = time.thread_time()
    job(*arguments)
    return 1000 * (time.thread_time() - began)


def moves_by_rule_of_thumb(chance, table):
    """Plays the game to its end, and gives it after each move."""
    while turn := table.game.turn:
        if turn.roll:
            best = next(options(table.game, turn))  # a bank, if that is allowed
            table.enter(Keep(best.keep, bank=best.action == "bank" and best.dice < 3))
        else:
            table.enter(Roll(roll(chance, table.game)))
        yield table.game


def whole_review(table):
    return list(map(review_turn, played_turns(table.game, list(table.log.steps())[::-1])))


def odds_cost(_bench):
    """The worker's own time. Run it alone or first, since answers are remembered."""
    for preset in PRESETS:
        cost = milliseconds(win_chances, Table(preset=preset).game)
        yield f"first chances under {preset}, ms", f"{cost:.0f}"
    for preset in "standard", "zilch":
        chance, costs = Random(1), {}
        for game in moves_by_rule_of_thumb(chance, Table(EIGHT, preset=preset)):
            costs.setdefault(game.status, []).append(milliseconds(win_chances, game))
        for status in "playing", "final_round":
            figure = f"{fmean(costs[status]):.1f}, at most {max(costs[status]):.0f}"
            yield f"chances for 8 under {preset}, {status}, ms", figure
        table = Table(EIGHT, preset=preset)
        next(game for game in moves_by_rule_of_thumb(chance, table) if game.turns_finished == 100)
        for which in "first", "second":
            cost = milliseconds(whole_review, table)
            yield f"{which} review of 100 turns under {preset}, ms", f"{cost:.0f}"


def odds_accuracy(_bench):
    for solved in solved_sets():
        rules, players = solved["rules"], solved["positions"][0]["players"]
        errors = [error(rules, position) for position in solved["positions"]]
        final = "the final round of " * (players[-1][0] >= house_rules(**rules).target)
        what = f"error for {final}{len(players)}, {json.dumps(rules)}"
        yield what, f"{fmean(errors):.5f}, at most {max(errors):.5f}"


def odds_calibration(bench):
    """How often each tenth of the forecasts came true, less what was forecast."""
    for preset, players in TABLES:
        chance, everyone = Random(1), range(1, players + 1)
        games = [play_game(chance, PRESETS[preset], players, everyone) for _ in range(bench.rounds)]
        forecasts, results, without_luck = (np.vstack(part) for part in zip(*games, strict=True))
        tenths = np.minimum(forecasts * 10, 9).astype(int)
        for name, found in ("by wins", results), ("without luck", without_luck):
            off = ((found - forecasts)[tenths == tenth].mean() for tenth in np.unique(tenths))
            what = f"{preset}, {players} players, {len(games)} games, {name}"
            yield what, " ".join(f"{by:+.3f}" for by in off)


def odds_advantage(bench):
    """One player follows the advice to win, from each seat in turn. The others play for points."""
    for preset, players in ("standard", 2), *TABLES[:3]:
        chance, results, without_luck = Random(2), [], []
        for number in range(-(-bench.rounds // players) * players):
            seat = number % players
            game = play_game(chance, PRESETS[preset], players, [seat + 1])
            results.append(game.results[0, seat])
            without_luck.append(game.without_luck[0, seat])
        figures = (
            f"{fmean(wins):.3f} ± {stdev(wins) / len(wins) ** 0.5:.3f}"
            for wins in (results, without_luck)
        )
        what = f"{preset}, {players} players, {len(results)} games: wins; without luck"
        yield what, "; ".join(figures)


MEASURES = odds_cost, odds_accuracy, odds_calibration, odds_advantage
