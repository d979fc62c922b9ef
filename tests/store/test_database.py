import pytest
from sqlalchemy import func, select

from scorekeeper.store.admin import audit
from scorekeeper.store.admin.migration import locate
from scorekeeper.store.games import receipts
from scorekeeper.store.games.records import NoSuchGame
from scorekeeper.store.tables import events, games, metadata, results, sheet

from ..support.client import ok, refused


def test_sqlite_syncs_every_commit(open_api, sqlite_url):
    database = open_api(sqlite_url).store.database
    for transaction in database.writing("test"), database.reading():
        with transaction as connection:
            names = "journal_mode", "synchronous", "foreign_keys"
            pragmas = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]
        assert pragmas == ["wal", 2, 1]


def test_a_move_and_its_key_are_stored_together_or_not_at_all(api, monkeypatch):
    def fail(*_):
        raise OSError("no space left")

    game = api.start()
    with monkeypatch.context() as patch:
        patch.setattr(receipts, "keep", fail)
        refused(game.send("POST /farkles", {"Idempotency-Key": "a"}), 503, "unavailable")
    assert len(game.get("/events")["items"]) == 1
    assert ok(game.send("POST /farkles", {"Idempotency-Key": "a"}))["version"] == 2


def test_a_deleted_game_leaves_no_rows(open_api, new_database):
    api = open_api(new_database())
    game = api.start(key=api.new_club())
    api.add_key(game.key, game=game.id)
    ok(game.send("POST /finish", {"Idempotency-Key": "a"}))
    for deleted in game.rematch(), game:
        deleted.send("DELETE")
    with api.store.database.reading() as connection:
        tables = metadata.tables.items()
        left = {
            name for name, t in tables if connection.scalar(select(func.count()).select_from(t))
        }
    assert left == {"clubs", "keys"}


def test_a_read_begun_before_a_deletion_never_gets_a_later_games_log(api):
    game = api.start()
    record = api.store.read.game(game.id)
    game.send("DELETE")
    api.start()
    with pytest.raises(NoSuchGame):
        api.store.read.log(record)


def entry(game, version):
    return events.update().where(events.c.game == game, events.c.version == version)


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (
            lambda n: entry(n, 2).values(event=func.replace(events.c.event, "350", "950")),
            "entry 2 differs",
        ),
        (lambda n: sheet.update().where(sheet.c.game == n).values(total=950), "sheet"),
        (lambda n: entry(n, 1).values(event="{"), "entry 1 cannot"),
        (
            lambda n: events.delete().where(events.c.game == n, events.c.version == 2),
            "entry 2 is missing",
        ),
        (
            lambda n: events.delete().where(events.c.game == n, events.c.version == 3),
            "does not end",
        ),
        (
            lambda n: games.update().where(games.c.number == n).values(status="playing"),
            "does not end",
        ),
        (lambda n: results.update().where(results.c.game == n).values(wins=0), "leaderboard"),
    ],
)
def test_the_audit_finds_damage(api, damage, says):
    game = api.start(key=api.new_club()).play("Ann: paper 350").finish()
    number = api.store.read.game(game.id).number
    with api.store.database.writing(game.id) as connection:
        connection.execute(damage(number))
    assert says in audit.difference(api.store.database, game.id)


def test_a_password_is_never_shown():
    assert (
        "hunter2" not in locate("postgresql://ann:hunter2@localhost/farkle?password=hunter2").place
    )
