"""A long import, stored a piece at a time."""

from datetime import timedelta

import pytest
from sqlalchemy import func, select

from scorekeeper.store.admin import audit
from scorekeeper.store.database import Unavailable
from scorekeeper.store.games import staging
from scorekeeper.store.tables import events, games

from ..support.client import bearer, ok, refused
from ..support.long_games import export, imported, turns

FILE = export([*turns(2 * staging.PIECE), {"type": "finish"}])


@pytest.fixture
def api(open_api, sqlite_url):
    return open_api(sqlite_url)


@pytest.fixture
def between_pieces(monkeypatch):
    execute = staging._Piecemeal.execute

    def call(action):
        def execute_and_call(*arguments):
            execute(*arguments)
            action()

        monkeypatch.setattr(staging._Piecemeal, "execute", execute_and_call)

    return call


def stored(api):
    with api.store.database.reading() as connection:
        return [connection.scalar(select(func.count()).select_from(t)) for t in (games, events)]


def test_others_write_meanwhile_and_see_nothing_of_it(api, between_pieces):
    other = api.start(key=api.new_club())

    def play_and_look():
        ok(other.send("POST /farkles"))
        assert [game["id"] for game in api.all_of("/games", other.key)] == [other.id]
        assert [record.id for record in api.store.read.every_game()] == [other.id]
        assert audit.game_ids(api.store.database) == [other.id]

    between_pieces(play_and_look)
    game = imported(api, FILE, other.key)
    assert other.get()["version"] > 2
    assert audit.difference(api.store.database, game.id) is None
    assert api.all_of("/club/stats", other.key)[0]["points"] == 50 * staging.PIECE


def test_a_failure_or_a_repeat_leaves_nothing(api, between_pieces):
    once = {"Idempotency-Key": "a" * 16, **bearer(api.new_club())}
    assert len({ok(api.post("/imports", json=FILE, headers=once), 201)["id"] for _ in "12"}) == 1

    def fail():
        raise Unavailable("database is locked")

    between_pieces(fail)
    refused(api.post("/imports", json=FILE), 503, "unavailable")
    assert stored(api) == [1, len(FILE["events"])]


def test_what_a_killed_server_had_staged_is_dropped_later(api, cleanup, monkeypatch):
    cleanup.enter_context(staging.staged(api.store.database, "abandoned"))
    imported(api, FILE)
    assert stored(api)[0] == 2
    monkeypatch.setattr(staging, "ABANDONED_AFTER", timedelta())
    imported(api, FILE)
    assert stored(api) == [2, 2 * len(FILE["events"])]
