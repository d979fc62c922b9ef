"""Backing up and restoring by the manual. After it, no client is left holding the lost game."""

import getpass
import os
import shutil
import subprocess
import sys

import psycopg
import pytest

from ..support import FIXTURES, ROOT, manual, postgres, releases
from ..support.client import Game, ok, refused
from ..support.commands import output
from ..support.releases import OWNER
from ..support.servers import environment

AS_THIS_USER = 'sudo() { if [ "$1" = -u ]; then shift 2; fi; "$@"; }; systemctl() { :; }\n'


def paste(steps, folder, **variables):
    """Runs the steps with `folder` as the service's home, and gives the exit status."""
    for theirs, ours in {
        "/opt/scorekeeper/bin/scorekeeper": f"{sys.executable} -m scorekeeper",
        "/var/lib/scorekeeper": str(folder),
        "-o scorekeeper": f"-o {getpass.getuser()}",
    }.items():
        steps = steps.replace(theirs, ours)
    path = f"{postgres.programs()}{os.pathsep}{os.environ['PATH']}"
    own = {"HOME": folder, "XDG_DATA_HOME": "", "PATH": path, "PYTHONPATH": ROOT, **variables}
    return subprocess.run(
        ["sh", "-c", AS_THIS_USER + steps], cwd=folder, env=environment("") | own
    ).returncode


def games(api):
    return api.all_of("/games", OWNER)


def play_on(api):
    """Changes a game that the backup holds, and adds one that it lacks."""
    ok(Game(api, games(api)[0]["id"], OWNER).send("POST /adjustments", player=1, points=50))
    api.start(key=OWNER)


def next_game(events):
    return next(event["data"] for event in events if "data" in event)


@pytest.fixture
def owned(cluster):
    """The URL of a database whose owner is no superuser."""
    url = cluster.new_database()
    name = url.rpartition("/")[2]
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
        connection.execute(f"ALTER SCHEMA public OWNER TO {name}")
    return url.replace("test@", f"{name}@")


def dump(url, folder):
    assert paste(manual.blocks("server.md", "PostgreSQL")[0], folder, URL=url) == 0
    return max(folder.glob("*.dump"))


def restore(url, file):
    return paste(manual.blocks("server.md", "PostgreSQL")[1], file.parent, URL=url, BACKUP=file)


@pytest.mark.skipif(sys.platform != "linux", reason="the steps are for Linux")
@pytest.mark.parametrize("release", releases.RELEASES)
def test_an_older_releases_sqlite_backup_after_a_crash(serve, open_api, tmp_path, release):
    file = tmp_path / ".local" / "share" / "scorekeeper" / "scorekeeper.db"
    file.parent.mkdir(parents=True)
    url = f"sqlite:///{shutil.copy(FIXTURES / releases.RELEASES[release], file)}"
    nightly = manual.file_written("Back up every night").split(maxsplit=6)[-1]
    assert paste(nightly, tmp_path) == 0
    (backup,) = (tmp_path / "backups").iterdir()
    server = serve(url)
    before = games(server.api)
    play_on(server.api)
    server.kill()

    (steps,) = manual.blocks("install.md", "Restore")
    assert paste(steps, tmp_path, BACKUP=f"{backup}.mistyped") != 0
    assert file.with_name("scorekeeper.db-wal").exists()
    assert paste(steps, tmp_path, BACKUP=backup) == 0
    assert releases.revision_at(url) == release
    api = open_api(url)
    assert games(api) == before
    play_on(api)
    assert len(games(open_api(f"sqlite:///{tmp_path}/replaced/scorekeeper.db"))) == len(before) + 1


@pytest.mark.parametrize("release", releases.RELEASES)
def test_an_older_releases_postgresql_backup(open_api, owned, tmp_path, release):
    backup = dump(releases.fill(owned, release, tmp_path), tmp_path)
    before = games(api := open_api(owned))
    play_on(api)
    (cut_short := tmp_path / "cut").write_bytes(backup.read_bytes()[:-200])
    assert restore(owned, cut_short) != 0
    assert len(games(api)) == len(before) + 1

    assert restore(owned, backup) == 0
    assert f"revision {release}" in refused(api.get("/health"), 503, "unavailable")["detail"]
    restarted = open_api(owned)
    assert games(restarted) == before
    play_on(restarted)
    assert restore(owned, dump(owned, tmp_path)) == 0  # the new schema can be backed up too
    assert len(games(restarted)) == len(before) + 1
    assert output(owned, "check").endswith("With a difference: 0.\n")


@pytest.mark.everyday
def test_an_old_etag_does_not_match_the_same_version_of_a_restored_game(
    open_api, sqlite_url, tmp_path
):
    game = open_api(sqlite_url).start()
    output(sqlite_url, "backup", tmp_path / "backup")
    lost = game.send("POST /turns", points=500).headers["ETag"]
    restored = open_api(f"sqlite:///{tmp_path}/backup")
    Game(restored, game.id).play("Ann: paper 50")
    assert ok(restored.get(game.path, headers={"If-None-Match": lost}))["version"] == 2


@pytest.mark.parametrize("first", ["a new stream", "a move", "nothing"])
def test_streams_follow_a_postgresql_that_is_restored_while_serving(serve, owned, tmp_path, first):
    game = serve(owned).api.start()
    backup = dump(owned, tmp_path)
    game.play("Ann: paper 500")
    with game.stream() as old:
        assert next_game(old)["players"][0]["total"] == 500
        assert restore(owned, backup) == 0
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
