"""scorekeeper backup"""

import shutil
import stat
import subprocess
from pathlib import Path

import pytest

from ..support import damage, releases
from ..support.client import Game, bearer
from ..support.commands import output, refusal, rows, run
from ..support.servers import SCOREKEEPER, environment, on_a_small_disk

pytestmark = pytest.mark.everyday


@pytest.fixture
def game(open_api, sqlite_url):
    return open_api(sqlite_url).start()


def back_up(url, *arguments):
    return Path(output(url, "backup", *arguments).rpartition(" to ")[2].removesuffix(".\n"))


def test_each_backup_to_a_folder_is_new_and_the_newest_are_kept(
    game, open_api, sqlite_url, tmp_path
):
    folder = tmp_path / "Åse's [backups]"
    made = [back_up(sqlite_url, f"{folder}/"), back_up(sqlite_url, folder)]
    assert sorted(folder.iterdir()) == made
    others = [
        folder / name
        for name in (
            *("games.db", "games-before-easter.db", f"{made[0].name}.gz"),
            made[0].name.replace("games", "games-2"),
        )
    ]
    for file in others:
        file.touch()
    game.play("Ann: paper 350")
    made.append(back_up(sqlite_url, folder, "--keep", 2))
    assert set(folder.iterdir()) == {*made[1:], *others}
    assert stat.S_IMODE(made[2].stat().st_mode) == 0o600
    assert Game(open_api(f"sqlite:///{made[2]}"), game.id).totals["Ann"] == 350


def test_a_backup_of_either_kind_is_one_file_with_every_row(open_api, new_database, tmp_path):
    api = open_api(url := new_database())
    api.start("Åse 李雷", api.new_club()).play("Åse: 111234 bank").finish()
    made = [back_up(url, f"{tmp_path}/backups/", "--keep", 1) for _ in range(2)]
    assert rows(f"sqlite:///{made[1]}") == rows(url)
    assert list(made[1].parent.iterdir()) == [made[1]]
    assert stat.S_IMODE(made[1].stat().st_mode) == 0o600


def test_an_older_releases_database_is_backed_up_as_it_is(open_api, new_database, tmp_path):
    url = releases.fill(new_database(), "0001", tmp_path)
    old = back_up(url, f"{tmp_path}/backups/")
    assert releases.revision_at(url) == releases.revision_at(f"sqlite:///{old}") == "0001"
    open_api(url)
    assert [back_up(url, old.parent, "--keep", 1)] == list(old.parent.iterdir())


def test_what_cannot_be_judged_is_neither_counted_nor_removed(game, sqlite_url, tmp_path):
    folder = tmp_path / "backups"
    oldest, older = (back_up(sqlite_url, f"{folder}/") for _ in range(2))
    future, unreadable, a_folder = (
        folder / f"games-{year}-01-01-000000-000000.db" for year in (2999, 2002, 2001)
    )
    shutil.copy(older, future)
    unreadable.write_text("Dear diary")
    a_folder.mkdir()
    done = run(sqlite_url, "backup", folder, "--keep", 2)
    assert (done.exit_code, done.stderr.count("left alone")) == (0, 2)
    assert [path.exists() for path in (older, future, unreadable, a_folder)] == [True] * 4
    assert not oldest.exists()


def test_what_a_killed_backup_left_is_removed_after_a_day(game, sqlite_url, tmp_path):
    made = back_up(sqlite_url, f"{tmp_path}/backups/")
    (under_way := made.with_name(f"{made.name}.a.partial")).mkdir()
    long_ago = made.with_name("games-2001-01-01-000000-000000.db")
    Path(f"{long_ago}.b.partial-journal").touch()
    shutil.copytree(tmp_path / "backups", f"{long_ago}.c.partial")
    made = back_up(sqlite_url, made.parent, "--keep", 1)
    assert set(made.parent.iterdir()) == {made, under_way}


@pytest.mark.parametrize("table", ["events", "keys", "ix_games_club_number"])
def test_a_damaged_page_is_not_backed_up(game, sqlite_url, tmp_path, table):
    made = back_up(sqlite_url, f"{tmp_path}/backups/")
    game.api.store.close()
    damage.zero_page(tmp_path / "games.db", table)
    assert "is damaged" in refusal(sqlite_url, "backup", made.parent, "--keep", 1)
    assert list(made.parent.iterdir()) == [made]


def test_a_copy_with_a_damaged_game_replaces_no_backup(open_api, new_database, tmp_path):
    game = open_api(url := new_database()).start().play("Ann: paper 350")
    made = back_up(url, f"{tmp_path}/backups/")
    damage.execute(url, "UPDATE events SET event = replace(event, '350', '950')")
    assert game.id in refusal(url, "backup", made.parent, "--keep", 1)
    first, second = sorted(made.parent.iterdir())
    assert (first, second.suffix) == (made, ".damaged")


def test_a_database_that_has_begun_afresh_replaces_no_backup(game, open_api, sqlite_url, tmp_path):
    made = back_up(sqlite_url, f"{tmp_path}/backups/")
    game.api.store.close()
    (tmp_path / "games.db").unlink()
    afresh = open_api(sqlite_url)
    assert "is empty" in refusal(sqlite_url, "backup", made.parent, "--keep", 30)
    assert list(made.parent.iterdir()) == [made]

    afresh.start(key=afresh.new_club())
    for night in 1, 2:
        assert str(made) in refusal(sqlite_url, "backup", made.parent, "--keep", 1)
        assert len(list(made.parent.iterdir())) == 1 + night
    output(sqlite_url, "restore", made)
    assert [back_up(sqlite_url, made.parent, "--keep", 1)] == list(made.parent.iterdir())


@pytest.mark.parametrize("keep", [(), ("--keep", 1)])
def test_backups_work_again_once_a_lost_database_is_restored(
    game, open_api, sqlite_url, tmp_path, keep
):
    folder, api = tmp_path / "backups", game.api
    _, good = (back_up(sqlite_url, f"{folder}/") for _ in range(2))
    for _ in range(2):
        api.store.close()
        (tmp_path / "games.db").unlink()
        (api := open_api(sqlite_url)).start()
        run(sqlite_url, "backup", folder, *keep)
    assert f"no club or game with {good}." in refusal(sqlite_url, "backup", folder, "--keep", 1)
    strays = {f"{file.name}.stray" for file in folder.iterdir() if file > good}
    assert len(strays) == 3

    output(sqlite_url, "restore", good)
    for _ in range(2):
        made = back_up(sqlite_url, folder, "--keep", 1)
        assert {file.name for file in folder.iterdir()} == {made.name, *strays}


def test_a_database_whose_only_club_was_erased_is_still_the_same(open_api, sqlite_url, tmp_path):
    api = open_api(sqlite_url)
    game = api.start(key=api.new_club())
    made = back_up(sqlite_url, f"{tmp_path}/backups/")
    assert api.delete("/club", headers=bearer(game.key)).is_success
    assert [back_up(sqlite_url, made.parent, "--keep", 1)] == list(made.parent.iterdir())


@pytest.mark.slow
def test_a_full_disk_leaves_nothing_behind(game, sqlite_url, tmp_path):
    steps = ["sh", "-c", '"$@"; ls -A "$0"', tmp_path / "disk", *SCOREKEEPER, "backup", "disk/"]
    done = subprocess.run(
        [*on_a_small_disk(tmp_path / "disk", 40_000), *steps],
        cwd=tmp_path,
        env=environment(sqlite_url),
        capture_output=True,
        encoding="utf-8",
    )
    assert ("disk is full" in done.stderr, done.stdout) == (True, "")


def test_a_backup_overwrites_nothing_and_needs_a_database(open_api, sqlite_url, tmp_path):
    assert "no database" in refusal(sqlite_url, "backup", tmp_path / "copy")
    open_api(sqlite_url)
    assert back_up(sqlite_url, tmp_path / "copy").is_file()
    assert "exists" in refusal(sqlite_url, "backup", tmp_path / "copy")
    assert "needs a folder" in refusal(sqlite_url, "backup", tmp_path / "new", "--keep", 3)
    assert run(sqlite_url, "backup", tmp_path, "--keep", 0).exit_code == 2
    for unmounted in "no/copy", "no/folder/":
        assert "Cannot back up" in refusal(sqlite_url, "backup", f"{tmp_path}/{unmounted}")
