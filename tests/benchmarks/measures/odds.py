"""The chance of winning: what it costs, how near it is to the truth, and what it is good for."""

import json
from random import Random
from statistics import fmean, median, stdev

import numpy as np

from scorekeeper.farkle.rules import PRESETS, house_rules

from ...support.positions import error, solved_sets
from ..self_play import play_game
from ..tools import Caller, seed

TABLES = ("standard", 4), ("standard", 8), ("zilch", 3), ("tavern", 8)


def odds_cost(bench):
    url = bench.sqlite()
    (game,), server = seed(url, 1), bench.serve(url)
    caller, api, chance = Caller(server), bench.client(server), Random(1)
    lone_roll = median(caller.roll(game) for _ in range(200))

    def rolls(game, path):
        return caller.time("GET", game.path + path) / lone_roll

    def play_a_turn(game, asked=None):
        """By a rule of thumb. Gives the game, and notes what each answer on the way cost."""
        state = game.get()
        number = state["turn"]["number"]
        while (turn := state["turn"]) and turn["number"] == number:
            if asked:
                asked(state)
            if turn["roll"]:
                keep = turn["keep_options"][0]
                bank = keep["dice_left"] < 3 and keep["dice"] in turn["bankable_keeps"]
                state = game.send("POST /keeps", dice=keep["dice"], bank=bank).json()
            else:
                dice = chance.choices(range(1, 7), k=turn["dice_left"])
                state = game.send("POST /rolls", dice=dice).json()
        return state

    for preset in sorted(PRESETS, reverse=True):  # the slowest first, so that it also loads numpy
        cost = rolls(api.start(preset=preset), "/chances")
        yield f"first chances under {preset}, in rolls", f"{cost:.0f}"

    for preset, path in ("standard", "/chances"), ("zilch", "/advice?objective=win"):
        game, costs = api.start("A B C D E F G H", preset=preset), {}

        def asked(state, game=game, costs=costs, path=path):
            costs.setdefault(state["status"], []).append(rolls(game, path))

        while play_a_turn(game, asked)["turn"]:
            pass
        for status, found in costs.items():
            what = f"{path}, 8 players, {preset}, {status}, in rolls"
            yield what, f"{median(found):.1f}, at most {max(found):.0f}"

    for preset in "standard", "zilch":
        game = api.start("A B C D E F G H", preset=preset)
        for _ in range(100):
            play_a_turn(game)
        yield f"review of 100 turns under {preset}, in rolls", f"{rolls(game, '/review'):.0f}"
        further = median(play_a_turn(game) and rolls(game, "/review") for _ in range(5))
        yield "the same after one more turn", f"{further:.0f}"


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
