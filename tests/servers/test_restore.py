"""After a restore, no client is left holding the lost game."""

import shutil
import subprocess

import pytest

from ..support import postgres
from ..support.client import Game, ok
from ..support.servers import command


def next_game(events):
    return next(event["data"] for event in events if "data" in event)


def test_an_old_etag_does_not_match_the_same_version_of_a_restored_game(
    open_api, sqlite_url, tmp_path
):
    game = open_api(sqlite_url).start()
    assert command(sqlite_url, "backup", tmp_path / "backup").returncode == 0
    lost = game.send("POST /turns", points=500).headers["ETag"]
    restored = open_api(f"sqlite:///{shutil.copy(tmp_path / 'backup', tmp_path / 'new.db')}")
    Game(restored, game.id).play("Ann: paper 50")
    assert ok(restored.get(game.path, headers={"If-None-Match": lost}))["version"] == 2


@pytest.mark.parametrize("first", ["a new stream", "a move", "nothing"])
def test_streams_follow_a_postgresql_that_is_restored_while_serving(
    serve, cluster, tmp_path, first
):
    url, dump = cluster.new_database(), tmp_path / "dump"
    game = serve(url).api.start()
    subprocess.run([postgres.programs() / "pg_dump", "-Fc", "-f", dump, url], check=True)
    game.play("Ann: paper 500")
    with game.stream() as old:
        assert next_game(old)["players"][0]["total"] == 500
        restore = (
            postgres.programs() / "pg_restore",
            "--clean",
            "--if-exists",
            "--single-transaction",
        )
        subprocess.run([*restore, "-d", url, dump], check=True)
        if first == "a new stream":
            with game.stream() as new:
                assert next_game(new) == game.get()
        elif first == "a move":
            game.play("Ann: paper 50")
        restored = game.get()
        assert restored["players"][0]["total"] < 500
        assert any(event.get("data") == restored for _, event in zip(range(3), old, strict=False))
        game.send("POST /farkles")
        assert next_game(old) == game.get()
