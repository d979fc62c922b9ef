import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.api.http.bodies import MOST_MARKS
from scorekeeper.api.schemas.transfer import IMPORT_LIMIT
from scorekeeper.farkle.history import Log
from scorekeeper.farkle.moves import ChangePlayer, DeclareTurn, Finish, Undo
from scorekeeper.farkle.rules import STANDARD
from scorekeeper.farkle.state import seat
from scorekeeper.store.admin import audit
from scorekeeper.store.games.writer import Draft

from ..support import FIXTURES, strategies
from ..support.client import Game, bearer, ok, refused


def imported(api, file, key=None):
    body = file if isinstance(file, bytes) else json.dumps(file).encode()
    return Game(api, ok(api.post("/imports", content=body, headers=bearer(key)), 201)["id"], key)


def story(game):
    return game.get() | {"id": None}, game.get("/turns"), game.get("/events"), game.get("/stats")


@settings(max_examples=12)
@given(overrides=strategies.overrides, seed=st.integers())
def test_any_game_is_stored_as_played_and_survives_export_and_import(api, overrides, seed):
    owner, chance = api.new_club(), Random(seed)
    game = api.start("Ann Bo Cy", owner, **overrides)
    after = game.get()
    for _ in range(40):
        before = after
        reply = game.enter(strategies.some_move(chance, api.store.read.game(game.id).game))
        after = game.get()
        assert after == (reply.json() if reply.is_success else before)
        assert after["version"] == before["version"] + reply.is_success
        assert ok(api.get("/games", headers=bearer(owner)))["items"] == [after]
    copy = imported(api, game.get("/export"), api.new_club())
    assert story(copy) == story(game)
    assert [audit.difference(api.store.database, g.id) for g in (game, copy)] == [None, None]


def test_a_create_entry_needs_no_next_player_id(api):
    file = api.start().get("/export")
    del file["events"][0]["next_player_id"]
    assert ok(imported(api, file).send("POST /players", name="Cy"))["players"][2]["id"] == 3


def test_a_file_saved_again_imports_the_same(api):
    game = api.start("Åse Bo").play("Åse: 112346 keep 11, 1234 bank")
    text = json.dumps(game.get("/export"), indent=4, sort_keys=True, ensure_ascii=False)
    assert story(imported(api, text.replace("\n", "\r\n").encode("utf-8-sig"))) == story(game)


def test_an_export_links_to_no_game(api):
    game = api.start().finish()
    rematch, file = game.rematch(), game.get("/export")
    assert game.id not in str(file)
    assert rematch.id not in str(file)
    assert imported(api, file).get()["rematch"] is None
    file["events"][-1]["game"] = rematch.id
    refused(api.post("/imports", json=file), 422, "invalid_import")


@pytest.mark.parametrize(
    ("index", "edit", "code"),
    [
        (1, {"keep": [2]}, "keep_does_not_score"),
        (1, {"dice": [1, 2, 3, 4, 5, 7]}, "out_of_range"),
        (1, {"points": 100}, "invalid_entry"),
        (1, {"at": "yesterday"}, "invalid_time"),
        (1, {"at": "0001-01-01T00:00:00+01:00"}, "invalid_time"),
        (2, {"player": 1}, "not_your_turn"),
        (2, {"version": 4}, "invalid_entry"),
        (2, {"type": "cheat"}, "unknown_choice"),
        (3, {"undoes": 2}, "invalid_entry"),
        (4, {"player": 1}, "invalid_entry"),
        (0, {"next_player_id": 2}, "invalid_entry"),
        (0, {"players": [{"id": 1, "name": "A"}, {"id": 2, "name": "a"}]}, "name_taken"),
    ],
)
def test_an_edited_file_is_refused_by_entry_and_nothing_is_stored(api, index, edit, code):
    game, owner = api.start().play("Ann: 112346 keep 11 bank", "Bo: paper 100"), api.new_club()
    game.send("POST /undo")
    game.send("POST /players", name="Cy")
    file = game.get("/export")
    file["events"][index] |= edit
    problem = refused(api.post("/imports", json=file, headers=bearer(owner)), 422, "invalid_import")
    assert (problem["version"], problem["errors"][0]["code"]) == (index + 1, code)
    assert api.all_of("/games", owner) == []


@pytest.mark.parametrize(
    ("file", "says"),
    [({"format_version": 3, "new": 1}, "newer release"), ({}, "format_version"), ([], "object")],
)
def test_a_file_that_is_no_export_of_this_release(api, file, says):
    assert says in refused(api.post("/imports", json=file), 422, "invalid_import")["detail"]


def test_the_export_of_the_first_release_opens(api):
    game = imported(api, (FIXTURES / "export-1.json").read_bytes())
    assert game.totals == {"Åse": 3400, "Bo 🎲": 3150, "李雷": 0, "Dag": -500}
    assert (game.get()["winners"], game.get()["rules"]["preset"]) == ([1], "zilch")


def test_the_longest_game_with_the_longest_entries_fits_an_import(open_api, sqlite_url):
    api, log = open_api(sqlite_url), Log.begin(STANDARD, seat(["Ann", "Bo"]))
    log.enter(DeclareTurn(50))
    while log.game.version < 20_000:
        log.enter(ChangePlayer(1, "🎲" * 40, True) if log.game.version < 12_000 else Undo())
    log.enter(Finish())
    file = Game(api, api.store.write.create(Draft(log, None)).record.id).get("/export")
    busiest = {"version": 2, "type": "", "at": "", "name": "", "counted": 1, "seats": [1] * 20}
    entry = json.dumps([busiest])
    assert 20_011 * (sum(map(entry.count, "[]{},")) - 1) < MOST_MARKS
    assert 20_011 * len(json.dumps(file["events"][2:3], indent=4)) < IMPORT_LIMIT
    assert imported(api, file).get()["version"] == 20_001
    file["events"] *= 2
    assert "not 40002" in refused(api.post("/imports", json=file), 422, "invalid_import")["detail"]
    refused(api.post("/imports", json={"events": [[]] * 250_000}), 413, "too_large")
    refused(api.post("/imports", content=b" " * (IMPORT_LIMIT + 1)), 413, "too_large")
