"""Several moves at once, from a phone that has been offline."""

from random import Random

import msgspec
import pytest

from scorekeeper.farkle.refusals import Refusal
from scorekeeper.store.admin import audit

from ..support import strategies
from ..support.client import Game, ok, refused
from ..support.notation import Table

FARKLE = {"type": "declare_farkle"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_any_moves_in_any_batches_give_the_game_that_the_engine_gives(api, seed):
    chance, rules = (
        Random(seed),
        {"piggyback": True, "farkle_penalty": 500, "farkle_penalty_after": 2},
    )
    table, game, waiting = Table("Ann Bo Cy", **rules), api.start("Ann Bo Cy", **rules), []
    for _ in range(300):
        try:
            move = strategies.some_move(chance, table.game)
            waiting.append(msgspec.to_builtins(move))
            table.enter(move)
        except Refusal:
            waiting.pop()
        if waiting and chance.random() < 0.15:
            ok(game.send("POST /moves", moves=waiting))
            waiting.clear()
            record = api.store.read.game(game.id)
            assert (record.game, list(api.store.read.sheet(record))) == (
                table.game,
                table.log.sheet(),
            )
            assert [t["total"] for t in game.get("/turns")["items"]] == [
                t.total for t in table.turns
            ]
    assert audit.difference(api.store.database, game.id) is None


def test_all_are_stored_or_none_and_a_retry_counts_once(api):
    game, once = api.start(), {"Idempotency-Key": "a"}
    problem = refused(
        game.send("POST /moves", moves=[FARKLE, {"type": "bank"}]), 409, "roll_required"
    )
    assert (problem["index"], game.get()["version"]) == (1, 1)
    for _ in range(2):
        assert (
            ok(game.send("POST /moves", once, moves=[FARKLE] * 500, expected_version=1))["version"]
            == 501
        )
    assert "index" not in refused(
        game.send("POST /moves", moves=[FARKLE], expected_version=1), 409, "stale_version"
    )
    assert (
        "not 501"
        in refused(game.send("POST /moves", moves=[FARKLE] * 501), 422, "invalid_request")["detail"]
    )


@pytest.mark.parametrize(
    ("move", "says"),
    [
        ({"type": "rematch"}, "must be one of: roll, keep"),
        ({"type": "bank", "points": 50}, "The type bank has no points. Its fields are: player."),
        ({"type": "declare_turn", "points": -50}, "below 0"),
        ({"type": "roll"}, "The type roll needs dice."),
        ({"type": "join", "name": " "}, "cannot be empty"),
        ({"type": "bank", "version": 3}, "Unknown name"),
        ("bank", "JSON object"),
    ],
)
def test_a_malformed_move_is_told_by_its_index(api, move, says):
    problem = refused(api.start().send("POST /moves", moves=[FARKLE, move]), 422, "invalid_request")
    assert problem["index"] == 1
    assert says in problem["detail"]


def test_an_empty_name_clears_a_games_name_also_in_its_export(api):
    game = api.start()
    ok(game.send("PATCH", name="Cabin"))
    assert ok(game.send("PATCH", name=None))["name"] == "Cabin"
    assert ok(game.send("PATCH", name=" "))["name"] is None
    assert ok(api.post("/imports", json=game.get("/export")), 201)["name"] is None


def test_times_are_held_between_the_entry_before_and_now(api):
    body = {"players": ["Ann", "Bo"], "at": "2020-01-01T20:00:00+01:00"}
    game = Game(api, ok(api.post("/games", json=body), 201)["id"])
    times = "2019-01-01T00:00:00Z", "2020-01-01T19:05:00Z", "2020-01-01T19:04:00Z"
    ok(
        game.send(
            "POST /moves",
            moves=[*(FARKLE | {"at": at} for at in times[:2]), {"type": "finish", "at": times[2]}],
        )
    )
    rematch = Game(api, ok(game.send("POST /rematch", at="2020-01-01T19:30:00Z"), 201)["id"])
    minutes = [event["at"][:16] for event in game.get("/events")["items"]]
    assert minutes == [f"2020-01-01T19:{minute}" for minute in ("00", "00", "05", "05", "30")]
    assert rematch.get()["created_at"] == "2020-01-01T19:30:00.000Z"
    future = ok(rematch.send("POST /moves", moves=[FARKLE | {"at": "2999-01-01T00:00:00Z"}]))
    assert future["updated_at"] <= api.start().get()["created_at"]
