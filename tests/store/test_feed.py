import threading

import pytest

from scorekeeper.store.games.records import NoSuchGame
from scorekeeper.store.live.listeners import BACKLOG

from ..support.client import Game, refused
from ..support.servers import until


def heard(listener):
    return [record.game.version for record in iter(lambda: listener.wait(0), None)]


def test_a_slow_listener_holds_only_the_newest_versions(api):
    game = api.start()
    listener = api.store.feed.listen(game.id)
    game.play(*["Ann: farkle", "Bo: farkle"] * BACKLOG)
    assert heard(listener) == list(range(BACKLOG + 2, 2 * BACKLOG + 2))
    api.store.feed.leave(listener)


def test_a_refusal_or_a_repeat_is_not_announced(api):
    game = api.start()
    listener = api.store.feed.listen(game.id)
    game.send("POST /banks")
    for _ in range(2):
        game.send("POST /farkles", {"Idempotency-Key": "a"})
    assert heard(listener) == [1, 2]
    game.send("DELETE")
    with pytest.raises(NoSuchGame):
        listener.wait(0)
    api.store.feed.leave(listener)


def test_a_stream_that_never_starts_takes_no_place(open_api, new_database):
    api = open_api(new_database(), max_streams=1)
    game = api.start()
    refused(api.get("/games/unknown/stream"), 404, "not_found")
    assert api.head(f"{game.path}/stream").status_code == 200
    with game.stream() as events:
        assert next(events)["id"] == "1"
        refused(api.get(f"{game.path}/stream"), 503, "unavailable")


def test_an_idle_stream_gets_heartbeats(api, monkeypatch):
    monkeypatch.setattr("scorekeeper.api.http.streams.HEARTBEAT_SECONDS", 0.01)
    with api.start().stream() as events:
        assert ["comment" in next(events) for _ in range(3)] == [False, True, True]


def test_the_feed_rests_without_listeners_and_wakes_for_the_next(open_api, new_database):
    url = new_database()
    api, elsewhere = open_api(url), open_api(url)
    game = api.start()
    for version in 1, 2:
        before = set(threading.enumerate())
        listener = api.store.feed.listen(game.id)
        (watcher,) = (t for t in set(threading.enumerate()) - before if t.name == "feed")
        Game(elsewhere, game.id).send("POST /farkles")
        assert [listener.wait(60).game.version for _ in "12"] == [version, version + 1]
        api.store.feed.leave(listener)
        until(lambda watcher=watcher: not watcher.is_alive())


def test_a_server_with_one_thread_tells_clients_to_poll(api):
    path = f"{api.start().path}/stream"
    reply = api.app.test_client().get(path, multithread=False)
    assert (reply.status_code, "Poll GET" in reply.json["detail"]) == (503, True)
