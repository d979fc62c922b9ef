"""The server stops when told to, and what it leaves is one whole file."""

import os
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ..support import FIXTURES, damage
from ..support.client import Game, ok, refused
from ..support.commands import refusal
from ..support.long_games import export, imported, turns
from ..support.servers import SCOREKEEPER, on_a_small_disk, until


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


def stop(server, how=signal.SIGTERM):
    until(lambda: "Ctrl-C" in server.log)
    os.killpg(server.process.pid, how)  # as a terminal does
    assert server.process.wait(60) == 0, server.log


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stop_with_a_stream_open_leaves_one_private_file(serve, open_api, sqlite_url, file, how):
    server = serve(sqlite_url)
    game = server.api.start().play("Ann: paper 350")
    with game.stream():
        stop(server, getattr(signal, how))
    assert not server.listening()
    assert "WARNING" not in server.log
    assert "Traceback" not in server.log
    assert list(file.parent.glob("games.db*")) == [file]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    copy = shutil.copy(file, file.with_name("copy.db"))
    assert Game(open_api(f"sqlite:///{copy}"), game.id).totals == {"Ann": 350, "Bo": 0}


def test_under_nohup_it_outlives_the_terminal(serve, sqlite_url):
    server = serve(sqlite_url, program=["nohup", *SCOREKEEPER, "serve", "--port", "{port}"])
    game, workers = server.api.start(), server.workers
    os.killpg(server.process.pid, signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(2)
    assert game.play("Ann: paper 350").totals["Ann"] == 350
    assert server.workers == workers


@pytest.mark.skipif(sys.platform != "linux", reason="it names a thread as Linux does")
def test_ctrl_c_that_does_not_wake_the_main_thread(serve, sqlite_url):
    """Windows delivers it so."""
    server = serve(sqlite_url)
    until(lambda: "Ctrl-C" in server.log)
    threads = {int(task.name) for task in Path(f"/proc/{server.process.pid}/task").iterdir()}
    os.kill(min(threads - {server.process.pid}), signal.SIGINT)
    assert server.process.wait(60) == 0


def test_deleted_games_leave_the_file(serve, sqlite_url, file):
    server = serve(sqlite_url)
    key = server.api.new_club()
    server.api.start("Keeper Bo", key)
    games = [imported(server.api, export(turns(300), ["Zebulon", "Bo"]), key) for _ in range(3)]
    for game in games:
        ok(game.send("POST /finish", {"Idempotency-Key": "a"}))
    size = sum(part.stat().st_size for part in file.parent.glob("games.db*"))
    for game in games:
        assert game.send("DELETE").status_code == 204
    stop(server)
    left = file.read_bytes().lower()
    assert b"keeper" in left
    assert b"zebulon" not in left
    assert len(left) < size / 2


def test_a_file_that_anyone_could_read_is_made_private(open_api, sqlite_url, file):
    Path(shutil.copy(FIXTURES / "database-1.sqlite", file)).chmod(0o644)
    open_api(sqlite_url).start()
    modes = {(file.parent / f"games.db{end}").stat().st_mode for end in ("", "-wal", "-shm")}
    assert set(map(stat.S_IMODE, modes)) == {0o600}


def test_check_refuses_an_empty_database_and_leaves_it_empty(new_database):
    url = new_database()
    if url.startswith("sqlite"):
        Path(url.removeprefix("sqlite:///")).touch()
    for _ in range(2):
        assert "is empty" in refusal(url, "check")


@pytest.mark.parametrize("harm", ["a zeroed page", "cut short", "a lost row"])
def test_check_finds_damage_outside_the_games(open_api, sqlite_url, file, harm):
    api = open_api(sqlite_url)
    api.start(key=api.new_club())
    api.store.close()
    if harm == "a zeroed page":
        damage.zero_page(file, "keys")
    elif harm == "cut short":
        os.truncate(file, file.stat().st_size // 2)
    else:
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("DELETE FROM clubs")
    line = refusal(sqlite_url, "check")
    assert "is damaged" in line or "malformed" in line


@pytest.mark.parametrize("fits", ["not at all", "in the WAL alone"])
def test_space_comes_back_after_an_import_that_does_not_fit(serve, open_api, tmp_path, fits):
    too_long = export(turns(8000))
    elsewhere = open_api(f"sqlite:///{tmp_path}/elsewhere.db")
    imported(elsewhere, too_long)
    elsewhere.store.close()
    size = int((tmp_path / "elsewhere.db").stat().st_size * (0.6 if fits == "not at all" else 1.3))

    disk = tmp_path / "disk"
    program = [*on_a_small_disk(disk, size), *SCOREKEEPER, "serve", "--port", "{port}"]
    server = serve(f"sqlite:///{disk}/games.db", program=program)
    game = server.api.start()

    refused(server.api.post("/imports", json=too_long), 503, "unavailable")
    assert shutil.disk_usage(f"/proc/{server.process.pid}/root{disk}").free > size / 2
    game.play(*["Ann: farkle", "Bo: farkle"] * 100)
    assert game.send("DELETE").status_code == 204
