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
from scorekeeper.store.admin.migration import locate, migrate
from scorekeeper.store.database import Unusable

from ..support import FIXTURES


@pytest.fixture
def old_file(tmp_path):
    return shutil.copy(FIXTURES / "database-1.sqlite", tmp_path)


def upgrade(url):
    with closing(locate(url)) as database:
        migrate(database)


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
