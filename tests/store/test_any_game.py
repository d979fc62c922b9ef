"""Whatever is played, a game is the same as answered, as stored and as imported."""

from random import Random
from typing import get_args

import msgspec
import pytest

from scorekeeper.farkle import moves
from scorekeeper.farkle.rules import PRESETS
from scorekeeper.store.admin import audit

from ..support.client import ok
from ..support.long_games import imported
from ..support.strategies import some_move

OF_ITS_OWN = "id", "rematch"  # which an export leaves out


def without(state, fields):
    return {name: value for name, value in state.items() if name not in fields}


def latest(listener):
    """The engine's own value behind the last answer. JSON would not tell a list from a tuple."""
    return list(iter(lambda: listener.wait(0), None))[-1].game


def send_some_move(chance, game):
    """By its own route, or now and then as a batch."""
    move = some_move(chance, game.api.store.read.game(game.id).game)
    if chance.random() < 0.2:
        return move, game.send("POST /moves", moves=[msgspec.to_builtins(move)])
    return move, game.enter(move)


def play_and_compare(api, chance, preset):
    """Gives the kinds of move that were accepted."""
    rules = {"preset": preset, "target": chance.choice((1000, 3000)), "piggyback": True}
    game, accepted = api.start("Ann Bo Cy", api.new_club(), **rules), set()
    listener = api.store.feed.listen(game.id)
    answered = ok(game.send("PATCH", seats=chance.sample([1, 2, 3], 3)))
    assert latest(listener) == api.store.read.game(game.id).game
    for _ in range(100):
        move, reply = send_some_move(chance, game)
        assert reply.status_code < 500, move
        if reply.is_success:
            answered = reply.json()
            accepted.add(moves.type_of(move))
            assert game.get() == answered, move
            assert latest(listener) == api.store.read.game(game.id).game, move
        if not answered["turn"] and answered["undoable"] and chance.random() < 0.5:
            answered = ok(game.send("POST /undo"))
    api.store.feed.leave(listener)
    assert game.get() == answered
    assert audit.difference(api.store.database, game.id) is None

    copy = imported(api, game.get("/export"), api.new_club())
    assert without(copy.get(), OF_ITS_OWN) == without(answered, OF_ITS_OWN)
    for path in "/turns", "/adjustments", "/stats", "/export":
        assert copy.get(path) == game.get(path)
    return accepted


def test_every_kind_of_move_in_any_order(api):
    chance = Random(0)
    accepted = set().union(*(play_and_compare(api, chance, preset) for preset in PRESETS))
    kinds = moves.TurnMove | moves.TableMove | moves.Correction | moves.Undo | moves.Redo
    assert accepted >= set(map(moves.type_of, get_args(kinds)))


@pytest.mark.slow
def test_more_such_games(open_api, sqlite_url):
    api, chance = open_api(sqlite_url), Random(1)
    assert all(play_and_compare(api, chance, preset) for preset in [*PRESETS] * 3)


def test_the_target_is_reached_after_a_change_of_seats(api):
    game = api.start(target=1000)
    ok(game.send("PATCH", seats=[2, 1]))
    assert ok(game.send("POST /turns", points=1000))["status"] == "final_round"
