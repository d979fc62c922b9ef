"""An SQLite file that is removed or replaced while it is served."""

import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from scorekeeper.store.admin.migration import locate, migrate
from scorekeeper.store.database import Unusable

from ..support.client import Game, ok, refused
from ..support.commands import output

pytestmark = [
    pytest.mark.everyday,
    pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let go of an open file"),
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def game(open_api, sqlite_url, file, tmp_path):
    """It has one move more than the files `backup` and `by-hand`."""
    game = open_api(sqlite_url).start()
    output(sqlite_url, "backup", tmp_path / "backup")
    game.api.store.close()
    shutil.copy(file, tmp_path / "by-hand")
    return Game(open_api(sqlite_url), game.id).play("Ann: paper 350")


TAKINGS = {
    "removed": lambda file: file.unlink(),
    "replaced": lambda file: file.with_name("backup").rename(file),
    "overwritten": lambda file: shutil.copyfile(file.with_name("backup"), file),
    "overwritten by hand": lambda file: shutil.copyfile(file.with_name("by-hand"), file),
    "emptied": lambda file: file.write_bytes(b""),
    "its WAL removed": lambda file: file.with_name("games.db-wal").unlink(),
    "its folder removed": lambda file: shutil.rmtree(file.parent),
}


@pytest.mark.parametrize("first", ["a move", "a health check"])
@pytest.mark.parametrize("how", TAKINGS)
def test_nothing_is_acknowledged_once_the_file_is_taken(game, file, how, first, caplog):
    TAKINGS[how](file)
    existed = file.exists()
    requests = [lambda: game.send("POST /farkles"), lambda: game.api.get("/health")]
    for send in requests * 2 if first == "a move" else requests[::-1] * 2:
        refused(send(), 503, "unavailable")
    assert "while in use. " in caplog.text
    assert file.exists() == existed


@pytest.mark.parametrize("ahead", [0, 1])
def test_another_database_is_noticed_in_the_files_place(open_api, tmp_path, ahead):
    files = [tmp_path / "a.db", tmp_path / "b.db"]
    for count, file in enumerate(files):
        open_api(f"sqlite:///{file}").store.close()
        with closing(sqlite3.connect(file)) as sqlite:
            sqlite.execute(f"PRAGMA user_version = {100 * (count + 1)}")
    api = open_api(f"sqlite:///{files[1 - ahead]}")
    game = api.start()
    shutil.copyfile(files[ahead], files[1 - ahead])
    refused(api.get("/health"), 503, "unavailable")
    refused(game.send("POST /farkles"), 503, "unavailable")


@pytest.mark.parametrize("since", ["a deletion", "a large write"])
def test_a_copy_that_was_made_while_serving_is_noticed_once_it_is_stale(game, file, since):
    other = game.api.start()
    stale = file.read_bytes()
    if since == "a deletion":
        other.send("DELETE")
    else:
        with game.api.store.database.writing("large") as connection:
            connection.exec_driver_sql("CREATE TABLE large AS SELECT zeroblob(5000000)")
    file.write_bytes(stale)
    refused(game.api.get("/health"), 503, "unavailable")


def test_what_is_done_through_sqlite_raises_no_alarm(game, open_api, sqlite_url, file, tmp_path):
    second = Game(open_api(sqlite_url), game.id)
    with (
        closing(sqlite3.connect(file)) as tool,
        closing(sqlite3.connect(tmp_path / "by-hand")) as old,
    ):
        for work in (
            lambda: None,
            lambda: tool.execute("VACUUM"),
            lambda: old.backup(tool),
            lambda: second.api.start().send("DELETE"),
            lambda: output(sqlite_url, "backup", f"{tmp_path}/backups/"),
            lambda: output(sqlite_url, "restore", tmp_path / "backup"),
            file.touch,
        ):
            for checkpoint in "PASSIVE", "TRUNCATE", None:
                work()
                if checkpoint:
                    tool.execute(f"PRAGMA wal_checkpoint({checkpoint})").close()
                for each in game, second:
                    ok(each.api.get("/health"))
                    ok(each.send("POST /farkles"))


def test_checkpoints_in_the_middle_of_requests_raise_no_alarm(game, open_api, sqlite_url, file):
    def play(game):
        for _ in range(30):
            ok(game.send("POST /farkles"))
            ok(game.api.get("/health"))

    games = [api.start() for api in (game.api, open_api(sqlite_url)) * 2]
    with ThreadPoolExecutor() as pool, closing(sqlite3.connect(file)) as tool:
        tables = [pool.submit(play, game) for game in games]
        while wait(tables, 0.002).not_done:
            with game.api.store.database.writing("keeps the writers out"):
                tool.execute("PRAGMA wal_checkpoint(PASSIVE)").close()
    assert [table.exception() for table in tables] == [None] * 4


def test_a_file_that_is_moved_away_gets_every_answered_move(game, file, open_api):
    ok(game.api.get("/health"))
    moved = file.rename(file.with_name("moved.db"))
    refused(game.send("POST /farkles"), 503, "unavailable")
    copy = shutil.copy(moved, file.with_name("copy.db"))
    assert Game(open_api(f"sqlite:///{copy}"), game.id).get()["version"] == 2
    moved.rename(file)
    assert ok(game.send("POST /farkles"))["version"] == 3


@pytest.mark.slow
@pytest.mark.parametrize("last", ["a move", "a deletion, which empties the WAL"])
@pytest.mark.parametrize("how", [how for how in TAKINGS if "folder" not in how])
def test_a_restore_and_a_restart_mend_it(serve, sqlite_url, file, tmp_path, how, last):
    migrate(locate(sqlite_url))
    shutil.copy(file, tmp_path / "by-hand")
    server = serve(sqlite_url)
    game = server.api.start()
    output(sqlite_url, "backup", tmp_path / "backup")
    spare = shutil.copy(tmp_path / "backup", tmp_path / "spare")
    game.play("Ann: paper 350")
    if last != "a move":
        server.api.start().send("DELETE")
    TAKINGS[how](file)
    refused(server.api.get("/health"), 503, "unavailable")
    output(sqlite_url, "restore", spare)
    refused(game.send("POST /farkles"), 503, "unavailable")
    server.kill()
    server.launch().wait()
    assert game.play("Ann: paper 50").totals == {"Ann": 50, "Bo": 0}
    output(sqlite_url, "check")


def test_a_backup_is_not_opened_beside_another_files_wal(game, file, tmp_path):
    """As when it is copied into place by hand after a crash."""
    copy = Path(shutil.copy(tmp_path / "backup", tmp_path / "copy.db"))
    shutil.copy(f"{file}-wal", f"{copy}-wal")
    with pytest.raises(Unusable, match="would damage this one"):
        create_app(Settings(f"sqlite:///{copy}"))
    assert copy.read_bytes() == (tmp_path / "backup").read_bytes()
    output(f"sqlite:///{copy}", "restore", tmp_path / "backup")
    assert game.id in output(f"sqlite:///{copy}", "games")
