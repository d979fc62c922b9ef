import io
import os
import re
import socket
import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest
import segno

from scorekeeper.cli.greeting import show_qr_code

from ..support.client import Game, bearer, refused
from ..support.commands import output, refusal, run
from ..support.servers import command, free_port, one_line, until


def test_serve_says_where_things_are_and_which_setting_is_mistyped(serve, sqlite_url):
    server = serve(sqlite_url, sign_up_key="secret")
    until(lambda: "Ctrl-C" in server.log)
    for fact in (
        f"//localhost:{server.port}/docs",
        sqlite_url.removeprefix("sqlite:///"),
        "--host 0.0.0.0",
    ):
        assert fact in server.log
    assert "SIGN_UP_KEY is not a setting. The nearest is SCOREKEEPER_SIGNUP_KEY." in server.log


@pytest.mark.parametrize(
    ("terminal", "encoding"), [(True, "utf-8"), (True, "ascii"), (False, "utf-8")]
)
def test_the_qr_code_is_black_on_white_or_left_out(monkeypatch, terminal, encoding):
    link, screen = "http://192.168.1.20:8000/", io.TextIOWrapper(io.BytesIO(), encoding)
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdout", screen)
    show_qr_code(link)
    shown = screen.buffer.getvalue().decode()
    if not terminal or encoding == "ascii":
        assert shown == ""
        return
    white_on_black = re.findall(r"\x1b\[38;5;231m\x1b\[48;5;16m(.*)\x1b\[0m", shown)
    dark = [[c not in light for c in line] for line in white_on_black for light in ("█▀", "█▄")]
    assert dark[:-1] == [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]


def test_keeping_score_needs_no_numpy(serve, sqlite_url, tmp_path, monkeypatch):
    """On an old processor, to import it kills the process."""
    (tmp_path / "numpy.py").write_text("import os; os.abort()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    api = serve(sqlite_url).api
    game = api.start(key=api.new_club(), target=1000).play("Ann: 111234 bank", "Bo: 223466")
    assert game.get("/stats")["players"]
    assert api.all_of("/club/stats", game.key)[0]["name"] == "Ann"
    assert command(sqlite_url, "check").returncode == 0


def test_the_default_database_is_in_the_users_data_folder(serve, tmp_path, monkeypatch):
    home = tmp_path / "Åse's 100%25 home?"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    game = serve("").api.start()
    assert len(list(home.rglob("scorekeeper.db"))) == 1
    assert game.id in command("", "games").stdout


def test_no_worker_outlives_the_command(serve, sqlite_url):
    server = serve(sqlite_url, "--workers", "2")
    server.process.kill()
    assert until(lambda: not server.listening())


def test_a_port_in_use_is_not_shared(serve, sqlite_url):
    assert "in use" in one_line(command(sqlite_url, "serve", "--port", serve(sqlite_url).port))


def test_the_log_holds_no_key_and_no_whole_id(serve, sqlite_url):
    server = serve(sqlite_url)
    game = server.api.start(key=server.api.new_club()).play("Ann: farkle")
    server.api.get(f"/{game.key}/%1b%0a?key={game.key}")
    server.api.get(f"/farkle{game.path[:-1]}")  # a proxy has left its prefix on
    own = "/scoring-tables", "/service-worker.js", "/scorepad-0123456789ab/main.js"
    for path in own:
        server.api.post(path)
    for path in *own, f"/games/{game.id[:6]}.../farkles":
        assert f"POST {path} " in server.log
    for secret in game.id[:8], game.key[7:12], "\x1b":
        assert secret not in server.log


@pytest.mark.parametrize("framing", ["Content-Length: 23", "Transfer-Encoding: chunked"])
def test_a_body_lost_on_the_way_is_not_read_as_empty(serve, sqlite_url, framing):
    server = serve(sqlite_url)
    game = server.api.start()
    with socket.create_connection(("127.0.0.1", server.port), 60) as phone:
        head = f"POST {game.path}/farkles HTTP/1.1\r\nHost: test\r\n{framing}\r\n"
        phone.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in phone.recv(100)
    until(lambda: "/farkles" in server.log)
    assert game.get()["version"] == 1


def test_a_chunked_body_is_read_whole_or_refused(serve, sqlite_url):
    api = serve(sqlite_url).api
    assert api.post("/scores", content=iter([b'{"dice":', b'"1"}'])).status_code == 200
    refused(api.post("/scores", content=iter([b'{"dice": "1"}', b" " * 70_000])), 413, "too_large")


@pytest.mark.parametrize(
    ("url", "settings", "says"),
    [
        ("sqlite:///{folder}/text/games.db", {}, "Cannot use the database"),
        ("sqlite:///{folder}/text", {}, "not a database"),
        ("sqlite://", {}, "needs a file"),
        ("games.db", {}, "sqlite:///FILE"),
        ("postgresql://ann:hunter2@127.0.0.1:{port}/farkle", {}, "Cannot use the database"),
        ("sqlite:///{folder}/games.db", {"rate_limit": "maybe"}, "SCOREKEEPER_RATE_LIMIT"),
        ("sqlite:///{folder}/games.db", {"trusted_proxies": "yes"}, "SCOREKEEPER_TRUSTED_PROXIES"),
        ("sqlite:///{folder}/games.db", {"signup_key": "hunter2blåbær"}, "SCOREKEEPER_SIGNUP_KEY"),
        (
            "sqlite:///{folder}/games.db",
            {"cors_origins": "app.example"},
            "SCOREKEEPER_CORS_ORIGINS",
        ),
        (
            "sqlite:///{folder}/games.db",
            {"rate_limit": "on", "rate_limit_storage": "x://a:hunter2@b"},
            "STORAGE",
        ),
    ],
)
def test_a_server_that_cannot_start_says_why_in_one_line(tmp_path, url, settings, says):
    (tmp_path / "text").write_text("Not a database, and not a folder either.")
    url = url.format(folder=tmp_path, port=free_port())
    line = one_line(command(url, "serve", "--port", free_port(), **settings))
    assert says in line
    assert "hunter2" not in line


@pytest.mark.everyday
def test_a_lost_game_and_a_lost_key(open_api, new_database):
    api = open_api(url := new_database())
    game = api.start("Åse Bo", api.new_club()).play("Åse: paper 350")
    (line,) = output(url, "games").splitlines()
    assert (line.split()[0], line.split("  ")[-1]) == (game.id, "Åse 350, Bo 0")

    club_id, *_ = output(url, "clubs").split()
    new_key = output(url, "replace-owner-key", club_id).strip()
    refused(api.get("/games", headers=bearer(game.key)), 401, "unauthorized")
    assert Game(api, game.id, new_key).send("DELETE").status_code == 204
    assert "no club" in refusal(url, "replace-owner-key", "unknown")


@pytest.mark.everyday
def test_check_fails_on_a_difference(open_api, sqlite_url):
    game = open_api(sqlite_url).start().play("Ann: paper 350")
    with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"))) as connection, connection:
        connection.execute("UPDATE events SET event = replace(event, '350', '950')")
    done = run(sqlite_url, "check")
    assert (done.exit_code, done.stdout.split(":")[0]) == (1, game.id)


def test_a_postgresql_that_cannot_hold_every_name(cluster):
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as connection:
        connection.execute("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    assert "UTF8" in one_line(command(cluster.url("latin"), "serve", "--port", free_port()))
