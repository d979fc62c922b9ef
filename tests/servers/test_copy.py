"""scorekeeper copy"""

import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest

from scorekeeper.store.admin import copying
from scorekeeper.store.admin.migration import locate, migrate
from scorekeeper.store.database import Unusable

from ..support import FIXTURES
from ..support.client import Game, bearer, ok
from ..support.commands import output, refusal, rows
from ..support.long_games import export, imported, turns


def test_to_postgresql_and_back_with_ids_keys_and_retries(open_api, cluster, tmp_path):
    first = f"sqlite:///{shutil.copy(FIXTURES / 'database-1.sqlite', tmp_path)}"
    api, once = open_api(first), {"Idempotency-Key": "a"}
    owner = api.new_club()
    imported(api, export(turns(copying.BATCH + 1)), owner).finish()
    game = api.start("Åse 李雷", owner)
    game.key = api.add_key(owner, game=game.id)["key"]
    answer = ok(game.send("POST /turns", once, points=500))
    board = api.all_of("/club/stats", owner)

    second, third = cluster.new_database(), f"sqlite:///{tmp_path}/new/back.db"
    for source, target in (first, second), (second, third):
        assert output(source, "copy", target).endswith("Games checked: 5. With a difference: 0.\n")
        assert rows(target) == rows(first)

    for url in second, third:
        api = open_api(url)
        again = Game(api, game.id, game.key).send("POST /turns", once, points=500)
        assert (ok(again), again.headers["Idempotent-Replayed"]) == (answer, "true")
        assert api.all_of("/club/stats", owner) == board
        newest = api.start(key=api.add_key(owner)["key"])
        assert ok(api.get("/games", headers=bearer(owner)))["items"][0]["id"] == newest.id


def test_only_into_an_empty_database(open_api, sqlite_url, cluster):
    open_api(sqlite_url).start()
    open_api(other := cluster.new_database()).new_club()
    for target in other, sqlite_url:
        before = rows(target)
        assert "not empty" in refusal(sqlite_url, "copy", target)
        assert rows(target) == before


def test_an_older_database_in_the_way_is_not_even_upgraded(open_api, sqlite_url, tmp_path):
    open_api(sqlite_url)
    old = shutil.copy(FIXTURES / "database-1.sqlite", tmp_path)
    assert "not empty" in refusal(sqlite_url, "copy", f"sqlite:///{old}")
    with closing(sqlite3.connect(old)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]


def test_a_copy_that_reads_back_otherwise_is_not_kept(open_api, sqlite_url, cluster):
    api = open_api(sqlite_url)
    api.start(key=api.new_club())
    with closing(locate(url := cluster.new_database())) as target:
        migrate(target)
        with psycopg.connect(url) as connection:
            connection.execute(
                """CREATE FUNCTION garble() RETURNS trigger LANGUAGE plpgsql
                AS $$BEGIN NEW.digest := 'x'; RETURN NEW; END$$;
                CREATE TRIGGER garble BEFORE INSERT ON keys
                FOR EACH ROW EXECUTE FUNCTION garble()"""
            )
        with pytest.raises(Unusable, match="keys reads back otherwise"):
            copying.copy_database(api.store.database, target, lambda done, total: None)
    assert not any(rows(url).values())


def test_a_copy_is_of_one_moment_and_tells_its_progress(open_api, new_database, sqlite_url):
    api = open_api(url := new_database())
    game, before, told = api.start(), rows(url), []

    def play_on(done, total):
        told.append((done, total))
        game.send("POST /farkles")

    with closing(locate(sqlite_url)) as target:
        total = copying.copy_database(api.store.database, target, play_on)
    assert rows(sqlite_url) == before
    assert told[-1] == (total, total)
