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
from ..support.commands import output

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


def test_database_4_keeps_its_old_result_and_no_link_leads_back(open_api, tmp_path):
    api = open_api(f"sqlite:///{shutil.copy(FIXTURES / 'database-4.sqlite', tmp_path)}")
    assert Club(api, OWNER).rows("/club/results", "name", "total") == [
        *(("Bo", 1000), ("Åse", 350), ("Åse", 10_250), ("Bo", 8400))
    ]
    assert "instead" not in refused(api.get("/games/CL0R5iJDXRgLx7Z4eHJ61D"), 404, "not_found")
    rematch = Game(api, Club(api, OWNER).game_ids("")[0], OWNER).rematch()
    refused(Game(api, rematch.id, GUEST).send("POST /farkles"), 403, "forbidden")
    assert rematch.play("Bo: paper 50").totals == {"Bo": 50, "Åse": 0}
    database = api.store.database
    assert [audit.difference(database, id) for id in audit.game_ids(database)] == [None] * 3


def test_a_link_in_database_4_that_leads_forward_still_does(open_api, tmp_path):
    file = shutil.copy(FIXTURES / "database-4.sqlite", tmp_path)
    with closing(sqlite3.connect(file)) as database, database:
        (later,) = database.execute("SELECT id FROM games ORDER BY created_at").fetchone()
        database.execute("INSERT INTO deleted_games VALUES ('deleted', ?)", [later])
    reply = open_api(f"sqlite:///{file}").get("/games/deleted")
    assert refused(reply, 404, "not_found")["instead"] == later


@pytest.mark.parametrize("hour", ["T12", "T00"])
def test_an_old_result_in_database_4_gets_its_day(open_api, tmp_path, hour):
    file = shutil.copy(FIXTURES / "database-4.sqlite", tmp_path)
    with closing(sqlite3.connect(file)) as database, database:
        id, at = database.execute("SELECT id, created_at FROM games ORDER BY created_at").fetchone()
        stored = at.replace("T12", hour), at
        database.execute("UPDATE games SET created_at = ? WHERE created_at = ?", stored)
        database.execute("UPDATE events SET at = ? WHERE at = ?", stored)
    club = Club(open_api(f"sqlite:///{file}"), OWNER)
    assert (
        Game(club.api, id).get()["day"] == Game(club.api, id).get("/export")["events"][0]["at"][:10]
    )
    again = f"Date,Åse,Bo\n{at[:10]} 00:00,10250,8400\n"
    assert (
        ok(club.send("POST", "/club/results?time_zone=America/New_York", content=again))["added"]
        == 0
    )


def is_the_mended_game(game):
    assert (game.totals, game.get()["status"]) == ({"Åse": 550, "Bo": 250}, "finished")
    assert [turn["change"] for turn in game.get("/turns")["items"]] == [250, 100, 300, 150, 0]


def test_an_export_with_inserted_and_removed_turns_opens(api):
    file = json.loads((FIXTURES / "export-2-mended.json").read_text(encoding="utf-8"))
    is_the_mended_game(Club(api).bring_in(file))


def test_database_5_keeps_its_named_rules_its_upload_and_its_links(open_api, tmp_path):
    api = open_api(f"sqlite:///{shutil.copy(FIXTURES / 'database-5.sqlite', tmp_path)}")
    club = Club(api, OWNER)
    rematch, mended, old = club.game_ids("")
    is_the_mended_game(Game(api, mended))
    assert Game(api, old).get()["day"] == "2019-12-24"
    assert club.rows("/club/uploads", "file_name") == [("jul.csv",)]
    ((name, rules),) = club.rows("/club/rule-sets", "name", "rules")
    assert (name, rules["preset"], rules["target"]) == ("Hytta", "nordic", 5000)
    assert refused(api.get("/games/jvvIBKdpDcHMmuLJj7COJx"), 404, "not_found")["instead"] == rematch
    assert Game(api, rematch, GUEST).play("Åse: paper 50").totals == {"Åse": 50, "Bo": 0}
    database = api.store.database
    assert [audit.difference(database, id) for id in audit.game_ids(database)] == [None] * 3


def test_a_backup_that_records_its_time_is_restored(open_api, sqlite_url, tmp_path):
    output(sqlite_url, "restore", shutil.copy(FIXTURES / "backup-5.sqlite", tmp_path))
    api = open_api(sqlite_url)
    _, mended, _ = Club(api, OWNER).game_ids("")
    is_the_mended_game(Game(api, mended))


def test_a_change_of_rules_from_a_release_with_fewer_rules_passes_the_check(open_api, tmp_path):
    file = shutil.copy(FIXTURES / "database-3.sqlite", tmp_path)
    with closing(sqlite3.connect(file)) as database, database:
        change = "UPDATE events SET event = replace(event, ?1, '') WHERE instr(event, ?1)"
        assert database.execute(change, ['"rounds":0,']).rowcount
    database = open_api(f"sqlite:///{file}").store.database
    assert [audit.difference(database, id) for id in audit.game_ids(database)] == [None] * 2
