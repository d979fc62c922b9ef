"""An SQLite file that is removed or replaced while it is served."""

import shutil
import sys
from pathlib import Path

import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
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
def game(open_api, sqlite_url, tmp_path):
    """It has one move more than the file `backup`."""
    game = open_api(sqlite_url).start()
    output(sqlite_url, "backup", tmp_path / "backup")
    return game.play("Ann: paper 350")


TAKINGS = {
    "removed": lambda file: file.unlink(),
    "replaced": lambda file: file.with_name("backup").rename(file),
    "overwritten": lambda file: shutil.copyfile(file.with_name("backup"), file),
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
    assert "while in use. Restart the server" in caplog.text
    assert file.exists() == existed


def test_a_file_that_is_moved_away_gets_every_answered_move(game, file, open_api):
    moved = file.rename(file.with_name("moved.db"))
    refused(game.send("POST /farkles"), 503, "unavailable")
    copy = shutil.copy(moved, file.with_name("copy.db"))
    assert Game(open_api(f"sqlite:///{copy}"), game.id).get()["version"] == 2
    moved.rename(file)
    assert ok(game.send("POST /farkles"))["version"] == 3


@pytest.mark.slow
@pytest.mark.parametrize("how", [how for how in TAKINGS if "folder" not in how])
def test_a_restore_and_a_restart_mend_it(serve, sqlite_url, file, tmp_path, how):
    server = serve(sqlite_url)
    game = server.api.start()
    output(sqlite_url, "backup", tmp_path / "backup")
    spare = shutil.copy(tmp_path / "backup", tmp_path / "spare")
    game.play("Ann: paper 350")
    TAKINGS[how](file)
    refused(game.send("POST /farkles"), 503, "unavailable")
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
