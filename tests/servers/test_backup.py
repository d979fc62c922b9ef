"""scorekeeper backup"""

import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from ..support.client import Game
from ..support.commands import output, refusal, run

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


def test_the_new_backup_is_kept_when_the_clock_has_gone_back(game, sqlite_url, tmp_path):
    (tmp_path / "games-2999-01-01-000000-000000.db").touch()
    made = back_up(sqlite_url, tmp_path, "--keep", 1)
    assert list(tmp_path.glob("games-*")) == [made]


def test_a_backup_that_fails_removes_nothing(game, sqlite_url, tmp_path):
    made = back_up(sqlite_url, f"{tmp_path}/backups/")
    game.api.store.close()
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, ["events"]).fetchone()
    with (tmp_path / "games.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    assert "Cannot back up" in refusal(sqlite_url, "backup", made.parent, "--keep", 1)
    assert list(made.parent.iterdir()) == [made]


def test_a_backup_overwrites_nothing_and_needs_a_database(open_api, sqlite_url, tmp_path):
    assert "no database" in refusal(sqlite_url, "backup", tmp_path / "copy")
    open_api(sqlite_url)
    assert back_up(sqlite_url, tmp_path / "copy").is_file()
    assert "exists" in refusal(sqlite_url, "backup", tmp_path / "copy")
    assert "needs a folder" in refusal(sqlite_url, "backup", tmp_path / "new", "--keep", 3)
    assert run(sqlite_url, "backup", tmp_path, "--keep", 0).exit_code == 2
    for unmounted in "no/copy", "no/folder/":
        assert "Cannot back up" in refusal(sqlite_url, "backup", f"{tmp_path}/{unmounted}")
