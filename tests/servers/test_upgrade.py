"""What happens around a migration. The migrations themselves are tested with the store."""

import itertools
import re
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from alembic import command
from sqlalchemy import inspect

from scorekeeper.store.admin import progress
from scorekeeper.store.admin.migration import latest_revision, locate, migrate
from scorekeeper.store.database import Unusable

from ..support import FIXTURES, releases
from ..support.client import bearer, ok, refused
from ..support.commands import output, refusal, run

pytestmark = pytest.mark.everyday


@pytest.fixture
def old_file(tmp_path):
    return shutil.copy(FIXTURES / "database-1.sqlite", tmp_path)


def upgrade(url):
    with closing(locate(url)) as database:
        migrate(database)


@pytest.mark.parametrize("release", [pytest.param("0001", marks=pytest.mark.slow), "0003"])
def test_only_a_server_upgrades_and_it_says_so(new_database, open_api, tmp_path, caplog, release):
    url, elsewhere = releases.fill(new_database(), release, tmp_path), new_database()
    listed = run(url, "games")
    assert "Only `scorekeeper serve` upgrades" in listed.stderr
    key = output(url, "replace-owner-key", output(url, "clubs").split()[0]).strip()
    assert output(url, "check").endswith("With a difference: 0.\n")
    output(url, "copy", elsewhere)
    assert (releases.revision_at(url), caplog.messages) == (release, [])

    for upgraded in url, url, elsewhere:
        api = open_api(upgraded)
        assert ok(api.get("/games", headers=bearer(key)))["items"][0]["id"] in listed.stdout
        assert run(upgraded, "games").output == listed.stdout
    (said,) = caplog.messages
    assert f"from revision {release} to {latest_revision()}" in said


def test_a_database_that_a_newer_release_has_upgraded(new_database, open_api, tmp_path):
    api = open_api(url := new_database())
    ok(api.get("/health"))
    with api.store.database.writing("test") as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "revision 9999" in refused(api.get("/health"), 503, "unavailable")["detail"]
    for words in "games", "clubs", "check", "replace-owner-key id":
        assert "newer release" in refusal(url, *words.split())
    if url.startswith("sqlite"):
        output(url, "backup", tmp_path / "copy")
        assert releases.revision_at(f"sqlite:///{tmp_path}/copy") == "9999"


def test_a_slow_upgrade_shows_its_progress(old_file, monkeypatch, capsys):
    slow_clock = SimpleNamespace(monotonic=itertools.count(step=10).__next__)
    monkeypatch.setattr(progress, "time", slow_clock)
    upgrade(f"sqlite:///{old_file}")
    assert re.search(r"Upgrading the database: (\d+) of \1\n$", capsys.readouterr().err)
    upgrade(f"sqlite:///{old_file}")
    assert capsys.readouterr().err == ""


def test_an_upgrade_gives_unused_space_back(old_file):
    with closing(sqlite3.connect(old_file)) as old:
        old.executescript("CREATE TABLE gone AS SELECT zeroblob(100000); DROP TABLE gone")
    upgrade(f"sqlite:///{old_file}")
    with closing(sqlite3.connect(old_file)) as new:
        assert new.execute("PRAGMA freelist_count").fetchone() == (0,)


def test_an_upgrade_that_gives_up_changes_nothing(new_database, monkeypatch):
    def upgrade_and_give_up(*arguments, upgrade=command.upgrade):
        upgrade(*arguments)
        raise Unusable("One game cannot be read.")

    monkeypatch.setattr(command, "upgrade", upgrade_and_give_up)
    with closing(locate(new_database())) as database:
        with pytest.raises(Unusable, match="One game"):
            migrate(database)
        with database.reading() as connection:
            assert inspect(connection).get_table_names() == []


def test_an_sqlite_that_is_too_old_is_named(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(Unusable, match=r"3\.33 or later"):
        locate(sqlite_url)
