"""What this release stores must open in every later one. The fixtures are never made anew."""

import json
import shutil

import pytest

from scorekeeper.store.admin import audit

from ..support import FIXTURES
from ..support.client import Game, ok, refused
from ..support.club import Club

# They open nothing but the fixture.
OWNER, WATCHER = ("farkle_" + digit * 43 for digit in "01")
EXPORT = json.loads((FIXTURES / "export-2.json").read_text(encoding="utf-8"))


@pytest.fixture
def club(open_api, tmp_path):
    url = f"sqlite:///{shutil.copy(FIXTURES / 'database-3.sqlite', tmp_path)}"
    return Club(open_api(url), OWNER)


def is_the_easter_game(game):
    state = game.get()
    assert (state["name"], state["rules"]["single_five"]) == ("Påske", 100)
    assert state["rules"]["combinations"][0]["dice"] == [2, 3, 4, 6]
    assert game.totals == {"Aase": 1250, "Bo": 950}
    turns = game.get("/turns")["items"]
    assert [(turn["change"], turn["taken_over"], len(turn["rolls"])) for turn in turns] == [
        *((900, 0, 9), (950, 900, 1), (350, 0, 0), (100, 0, 1), (0, 0, 0))
    ]
    assert [line["note"] for line in game.get("/adjustments")["items"]] == ["Dice on the floor"]


def test_an_export_of_format_2_opens(api):
    is_the_easter_game(Club(api).bring_in(EXPORT))


def test_the_games_of_database_3_open_and_play_on(club):
    rematch, finished = (Game(club.api, id, OWNER) for id in club.game_ids("player=Åse"))
    is_the_easter_game(finished)
    assert not ok(rematch.send("POST /redo"))["counted"]
    (turn,) = rematch.play("Bo: keep 1 bank").get("/turns")["items"]
    assert (turn["change"], len(turn["rolls"])) == (1000, 10)
    database = club.api.store.database
    assert [audit.difference(database, id) for id in audit.game_ids(database)] == [None] * 2


def test_the_club_of_database_3_keeps_its_renames_and_keys(club):
    watcher = Club(club.api, WATCHER)
    assert watcher.rows("/club/results", "game_name", "name", "total") == [
        *(("Påske", "Åse", 1250), ("Påske", "Bo", 950))
    ]
    refused(watcher.send("POST", "/imports", json=EXPORT), 403, "forbidden")
    assert not club.bring_in(EXPORT).get()["counted"]
