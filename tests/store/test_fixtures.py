"""What this release stores must open in every later one. The fixtures are never made anew."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.store.admin import audit

from ..support import FIXTURES
from ..support.client import Game, ok, refused
from ..support.club import Club

# They open nothing but the fixture.
OWNER, WATCHER, GUEST = ("farkle_" + digit * 43 for digit in "012")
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


def test_what_a_stopped_server_left_staged_in_database_3_is_cleared_away(open_api, tmp_path):
    file = shutil.copy(FIXTURES / "database-3.sqlite", tmp_path)
    parts = "events", "texts", "sheet"

    def counts():
        with closing(sqlite3.connect(file)) as database:
            return [
                database.execute(f"SELECT count(*) FROM {t}").fetchone() for t in ("games", *parts)
            ]

    before = counts()
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(
            "INSERT INTO games (number, id, rules, status, created_at) "
            "VALUES (99, 'abandoned', '', 'staged', '2026-01-01T12:00:00.000Z')"
        )
        for table in parts:
            _, *row = database.execute(f"SELECT * FROM {table}").fetchone()
            database.execute(f"INSERT INTO {table} VALUES (99{', ?' * len(row)})", row)
    open_api(f"sqlite:///{file}")
    assert counts() == before


def test_database_4_keeps_its_old_result_and_the_links_to_its_deleted_game(open_api, tmp_path):
    api = open_api(f"sqlite:///{shutil.copy(FIXTURES / 'database-4.sqlite', tmp_path)}")
    assert Club(api, OWNER).rows("/club/results", "name", "total") == [
        *(("Bo", 1000), ("Åse", 350), ("Åse", 10_250), ("Bo", 8400))
    ]
    earlier = refused(api.get("/games/CL0R5iJDXRgLx7Z4eHJ61D"), 404, "not_found")["instead"]
    rematch = Game(api, earlier, OWNER).rematch()
    assert Game(api, rematch.id, GUEST).play("Bo: paper 50").totals == {"Bo": 50, "Åse": 0}
    database = api.store.database
    assert [audit.difference(database, id) for id in audit.game_ids(database)] == [None] * 3
