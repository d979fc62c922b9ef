import shutil
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from scorekeeper.store import audit
from scorekeeper.store.database import Unusable
from scorekeeper.store.migration import locate, migrate
from scorekeeper.store.tables import metadata

from ..support import FIXTURES
from ..support.client import Game, ok

# Opens nothing but the fixture.
FIXTURE_KEY = "farkle_" + "0" * 43


def test_the_migrations_give_the_declared_schema(new_database):
    with closing(locate(new_database())) as database:
        migrate(database)
        with database.reading() as connection:
            assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_left_alone(new_database):
    with closing(locate(new_database())) as database:
        migrate(database)
        with database.writing("test") as connection:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        with pytest.raises(Unusable, match="newer release"):
            migrate(database)


def test_the_database_of_the_first_release_opens(open_api, tmp_path):
    api = open_api(f"sqlite:///{shutil.copy(FIXTURES / 'database-1.sqlite', tmp_path)}")
    rematch, first = (
        Game(api, game["id"], FIXTURE_KEY) for game in api.all_of("/games", FIXTURE_KEY)
    )
    assert first.totals == {"Åse": 3400, "Bo 🎲": 3150, "李雷": 0, "Dag": -500}
    assert first.get()["rematch"] == rematch.id
    assert api.all_of("/club/stats", FIXTURE_KEY)[0]["name"] == "Åse"

    again = rematch.send("POST /rolls", {"Idempotency-Key": "first-roll"}, dice="111234")
    assert again.headers["Idempotent-Replayed"] == "true"
    assert ok(rematch.send("POST /keeps", dice="111", bank=True))["players"][0]["total"] == 1000
    ids = audit.game_ids(api.store.database)
    assert [audit.difference(api.store.database, id) for id in ids] == [None] * 3
