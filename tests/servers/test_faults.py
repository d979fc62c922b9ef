"""Each fault gives 503, stores nothing, and heals without a restart."""

import os
import shutil
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import psycopg
import pytest

from ..support import missing
from ..support.client import Game, bearer, ok, refused
from ..support.servers import Server, command, one_line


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


@contextmanager
def frozen(pids):
    def send(what):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, what)

    try:
        send(signal.SIGSTOP)
        yield
    finally:
        send(signal.SIGCONT)


def test_a_frozen_postgresql(serve, cluster):
    server = serve(cluster.new_database())
    game = server.api.start()
    with game.stream() as events:
        assert next(events)["id"] == "1"
        with frozen(cluster.processes()), ThreadPoolExecutor() as pool:
            health = pool.submit(server.api.get, "/health")
            check = pool.submit(command, server.database_url, "check")
            cannot_write(game)
            refused(health.result(), 503, "unavailable")
            assert "cannot be used" in one_line(check.result())
        has_healed(game, server)
        assert next(event for event in events if "id" in event)["id"] == "2"


def test_writes_that_wait_for_one_game_leave_connections_for_the_others(serve, cluster):
    server = serve(url := cluster.new_database())
    locked, other = server.api.start(), server.api.start()
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with psycopg.connect(url) as intruder, ThreadPoolExecutor(40) as pool:
        intruder.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [locked.id])
        writes = [pool.submit(cannot_write, locked) for _ in range(40)]
        most = 0
        while not all(write.done() for write in writes):
            ok(other.send("POST /farkles"))
            most = max(most, *intruder.execute(waiting).fetchone())
    assert ([write.exception() for write in writes], most) == ([None] * 40, 1)
    has_healed(locked, server)


def test_answered_moves_outlive_a_crash_of_a_postgresql_that_would_not_sync(open_api, cluster):
    url = cluster.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET synchronous_commit = off")
    api = open_api(url)
    game = api.start().play(*["Ann: paper 50", "Bo: farkle"] * 5)
    with api.store.database.reading() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
    cluster.stop()
    cluster.start()
    assert game.totals == {"Ann": 250, "Bo": 0}


def test_a_frozen_redis_is_replaced_by_memory(open_api, sqlite_url, tmp_path, cleanup, caplog):
    if not shutil.which("redis-server"):
        missing("Redis")
    program = ["redis-server", "--port", "{port}", "--bind", "127.0.0.1", "--dir", tmp_path]
    redis = Server("", tmp_path, program=program)
    cleanup.callback(redis.kill)
    settings = {"rate_limit": True, "rate_limit_storage": f"redis://127.0.0.1:{redis.wait().port}"}
    one, other = open_api(sqlite_url, **settings), open_api(sqlite_url, **settings)

    def guesses(api, count):
        return [api.get("/games", headers=bearer("wrong")).status_code for _ in range(count)]

    assert guesses(one, 60) + guesses(other, 61) == [401] * 120 + [429]
    with frozen([redis.process.pid]):
        assert one.start().get()["version"] == 1
        assert caplog.text.count("SCOREKEEPER_RATE_LIMIT_STORAGE does not answer") == 1
        assert guesses(one, 121) == [401] * 120 + [429]
        assert open_api(sqlite_url, **settings).start()
        assert caplog.text.count("SCOREKEEPER_RATE_LIMIT_STORAGE does not answer") == 2
