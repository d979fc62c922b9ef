"""Each fault gives 503, stores nothing, and heals without a restart."""

import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest

from ..support.client import Game, ok, refused
from ..support.servers import command


def cannot_write(game):
    reply = game.send("POST /turns", {"Idempotency-Key": "a"}, points=500)
    refused(reply, 503, "unavailable")
    assert int(reply.headers["Retry-After"]) > 0


def has_healed(game, server):
    assert ok(game.send("POST /turns", {"Idempotency-Key": "a"}, points=500))["version"] == 2
    assert command(server.database_url, "check").returncode == 0


def test_a_locked_sqlite_file(serve, sqlite_url):
    server = serve(sqlite_url)
    game = server.api.start()
    with game.stream() as events:
        with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"))) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            cannot_write(game)
            assert game.get()["version"] == 1
        has_healed(game, server)
        assert [next(events)["id"], next(events)["id"]] == ["1", "2"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a running process's files")
def test_an_sqlite_file_that_cannot_grow(serve, sqlite_url):
    import resource

    server = serve(sqlite_url)
    game, (worker,) = server.api.start(), server.workers
    limits = resource.prlimit(worker, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    cannot_write(game)
    assert game.get()["version"] == 1
    resource.prlimit(worker, resource.RLIMIT_FSIZE, limits)
    has_healed(game, server)


@pytest.mark.parametrize(
    "fault",
    [
        "LOCK TABLE games IN EXCLUSIVE MODE",
        # The error of a full disk, at the last statement of a move.
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON receipts EXECUTE FUNCTION no_room(); COMMIT""",
    ],
    ids=["locked", "full"],
)
def test_a_postgresql_that_takes_no_writes(serve, cluster, fault):
    server = serve(cluster.new_database())
    game = server.api.start()
    with psycopg.connect(server.database_url) as intruder:
        intruder.execute(fault)
        cannot_write(game)
        intruder.execute("DROP FUNCTION IF EXISTS no_room CASCADE")
    has_healed(game, server)


def test_a_postgresql_restart(serve, cluster):
    url = cluster.new_database()
    server, other = serve(url), serve(url)
    game = server.api.start()
    with Game(other.api, game.id).stream() as events:
        assert next(events)["id"] == "1"
        cluster.stop()
        try:
            cannot_write(game)
            refused(server.api.get("/health"), 503, "unavailable")
        finally:
            cluster.start()
        has_healed(game, server)
        assert next(event for event in events if "id" in event)["id"] == "2"
