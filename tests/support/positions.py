"""Positions whose exact chances are known, as games."""

import json

from msgspec.structs import replace

from scorekeeper.farkle.odds.chances import win_chances
from scorekeeper.farkle.rules import house_rules
from scorekeeper.farkle.state import FinalRound, Game, Player, Turn

from ..farkle.exact_chances import FIXTURE


def solved_sets():
    return json.loads(FIXTURE.read_text())


def game_at(rules, players, seat=0):
    """Each player is (total, opened, farkles in a row), from the one who is up in that seat."""
    rules = house_rules(**rules)
    seated = [
        Player(id, f"P{id}", total, played=True, opened=opened, farkles_in_a_row=streak)
        for id, (total, opened, streak) in enumerate(players, 1)
    ]
    ids = tuple(player.id for player in seated)
    turn = Turn(1, 1, 1, ids[1 : len(ids) - seat], rules.dice_count)
    game = Game(rules, tuple(seated[-seat:] + seated[:-seat]), turn, len(ids) + 1)
    if seated[-1].total >= rules.target:
        return replace(game, final_round=FinalRound(ids[-1], ids[:-1]))
    return game


def error(rules, position):
    """The largest among the players."""
    found = win_chances(game_at(rules, position["players"], position["seat"]))
    return max(abs(found[id] - exact) for id, exact in enumerate(position["chances"], 1))
