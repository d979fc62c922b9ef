import json
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import ANY

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, inspect

from scorekeeper.store.admin import audit
from scorekeeper.store.admin.migration import alembic_config, locate, migrate
from scorekeeper.store.database import Unusable
from scorekeeper.store.tables import metadata

from ..support import FIXTURES
from ..support.client import Game, ok

# Opens nothing but the fixture.
FIXTURE_KEY = "farkle_" + "0" * 43
SAID_BY_THE_RELEASE = json.loads((FIXTURES / "database-1-corrected.json").read_bytes())


def test_the_migrations_give_the_declared_schema(new_database):
    with closing(locate(new_database())) as database:
        migrate(database)
        with database.reading() as connection:
            assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_left_alone(new_database):
    with closing(locate(new_database())) as database:
        migrate(database)
        with database.writing("test") as connection:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        with pytest.raises(Unusable, match="newer release"):
            migrate(database)


@pytest.fixture
def released(new_database, cleanup):
    """Gives the URL of a database that holds the fixture's rows, as the first release left them."""

    def released(change=""):
        url = new_database()
        fixture = cleanup.enter_context(closing(sqlite3.connect(":memory:")))
        fixture.deserialize((FIXTURES / "database-1-corrected.sqlite").read_bytes())
        fixture.executescript(change)
        fixture.row_factory = sqlite3.Row
        with closing(locate(url)) as database, database.migrating() as connection:
            config, tables = alembic_config(), MetaData()
            config.attributes["connection"] = connection
            command.upgrade(config, "0001")
            tables.reflect(connection, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                if rows := [dict(row) for row in fixture.execute(f"SELECT * FROM {table.name}")]:
                    connection.execute(table.insert(), rows)
        return url

    return released


def all_is_well(api):
    ids = audit.game_ids(api.store.database)
    return ids and not any(audit.difference(api.store.database, id) for id in ids)


def part_of(whole, like):
    """Only the fields that `like` has, at any depth."""
    if isinstance(like, dict):
        return {name: part_of(whole[name], value) for name, value in like.items()}
    if isinstance(like, list):
        return [
            part_of(*pair) for pair in zip([x for x in whole if x != "redo"], like, strict=True)
        ]
    return pytest.approx(whole) if isinstance(like, float) else whole


def test_the_database_of_the_first_release_opens(open_api, tmp_path):
    api = open_api(f"sqlite:///{shutil.copy(FIXTURES / 'database-1.sqlite', tmp_path)}")
    rematch, first = (
        Game(api, game["id"], FIXTURE_KEY) for game in api.all_of("/games", FIXTURE_KEY)
    )
    assert first.totals == {"Åse": 3400, "Bo 🎲": 3150, "李雷": 0, "Dag": -500}
    assert first.get()["rematch"] == rematch.id
    assert api.all_of("/club/stats", FIXTURE_KEY)[0]["name"] == "Åse"

    again = rematch.send("POST /rolls", {"Idempotency-Key": "first-roll"}, dice="111234")
    assert again.headers["Idempotent-Replayed"] == "true"
    assert ok(rematch.send("POST /keeps", dice="111", bank=True))["players"][0]["total"] == 1000
    assert all_is_well(api)


def test_corrected_games_read_as_the_first_release_read_them_and_play_on(open_api, released):
    api = open_api(released())
    for id, replies in SAID_BY_THE_RELEASE.items():
        for path, said in replies.items():
            if path == "/stats":  # it gave these figures even where the dice were unknown
                unsound = "hot_dice", "points_lost", "luck"
                said = {"players": [p | dict.fromkeys(unsound, ANY) for p in said["players"]]}
            assert part_of(Game(api, id).get(path), said) == said
    in_a_turn, _, undone = (Game(api, id, FIXTURE_KEY) for id in SAID_BY_THE_RELEASE)
    last = in_a_turn.play("Åse: bank").get("/turns")["items"][-1]
    assert [roll["points"] for roll in last["rolls"]] == [1500, 50]
    ok(undone.send("POST /moves", moves=[{"type": "redo"}] * 2))
    assert undone.totals == {"Åse": 50, "Bo": 100}
    assert all_is_well(api)


def test_stored_games_are_not_won_without_a_turn(open_api, released):
    api = open_api(released())
    never_played, one_farkle, *_ = api.all_of("/games", FIXTURE_KEY)
    assert (never_played["winners"], one_farkle["winners"]) == ([], [1])
    wins = {row["name"]: row["wins"] for row in api.all_of("/club/stats", FIXTURE_KEY)}
    assert (wins["Eli"], wins.keys() & {"Fia", "Gro", "Hal"}) == (1, set())


def test_a_migration_judges_no_move(open_api, released):
    tightened = (
        """UPDATE games SET rules = replace(rules, '"turn_minimum":0', '"turn_minimum":5000')"""
    )
    api = open_api(released(tightened))
    for id, replies in SAID_BY_THE_RELEASE.items():
        game = Game(api, id)
        assert game.get()["rules"]["turn_minimum"] == 5000
        assert part_of(game.get("/turns"), replies["/turns"]) == replies["/turns"]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ("UPDATE events SET format = 99 WHERE game = 3", "format 99"),
        ("UPDATE events SET state = rtrim(state, ']') || ',1]' WHERE game = 3", "at most length 9"),
        ("""UPDATE games SET rules = '{"jokers": 2}' WHERE number = 3""", "jokers"),
    ],
)
def test_a_game_that_is_not_understood_stops_the_whole_migration(released, change, says):
    with closing(locate(released(change))) as database:
        with pytest.raises(Unusable, match=f"{list(SAID_BY_THE_RELEASE)[2]}.*{says}"):
            migrate(database)
        with database.reading() as connection:
            assert MigrationContext.configure(connection).get_current_revision() == "0001"
            assert "sheet" not in inspect(connection).get_table_names()
