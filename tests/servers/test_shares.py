"""Costly work has a share, and ordinary play is never refused for another's."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from scorekeeper.api.http import bodies
from scorekeeper.api.limits import costly as shares
from scorekeeper.api.limits import pacing
from scorekeeper.farkle import history

from ..support.client import ok, refused
from ..support.long_games import AT, export, imported, turns
from ..support.servers import until


@pytest.fixture
def api(open_api, sqlite_url):
    return open_api(sqlite_url, rate_limit=True, trusted_proxies=1)


@pytest.fixture
def long_game(api, monkeypatch):
    monkeypatch.setattr(shares, "SMALL_GAME", 100)
    # Correcting turn 1 upwards would have ended this one before its last turns.
    return lambda: imported(api, export(turns(200), target=5100))


def at(address):
    return {"X-Forwarded-For": address}


def conflict(game, address):
    return game.send("PUT /turns/1", at(address), points=1000)


def play_an_ordinary_game(api):
    game = api.start().play("Ann: paper 350", "Bo: farkle", "Ann: 112345 bank")
    ok(game.send("PUT /turns/1", points=400))
    ok(game.send("POST /moves", moves=[{"type": "declare_farkle"}] * 50))
    for path in "/turns", "/stats", "/scoresheet", "/advice":
        assert api.get(game.path + path).status_code == 200
    assert imported(api, game.get("/export")).totals == game.totals


@pytest.mark.parametrize(
    ("share", "status", "same_address", "same_game"),
    [("GAME", 429, 409, 429), ("ADDRESS", 429, 429, 409), ("SERVER", 503, 503, 503)],
)
def test_refused_work_counts_until_a_share_is_used_up(
    api, long_game, monkeypatch, share, status, same_address, same_game
):
    game, other = long_game(), long_game()
    used = api.app.extensions["made"][shares._Shares]._use[shares._SERVER]
    monkeypatch.setattr(shares, f"{share}_SHARE", used + 0.05)
    api.headers.update(at("192.0.2.1"))
    refused(conflict(game, "192.0.2.1"), 409, "correction_conflict")
    until(lambda: conflict(game, "192.0.2.1").status_code != 409)
    monkeypatch.setattr(shares, f"{share}_SHARE", 0.04)  # so that it does not fade meanwhile

    reply = conflict(game, "192.0.2.1")
    assert (reply.status_code, reply.json()["retry_after"] > 0) == (status, True)
    assert conflict(other, "192.0.2.1").status_code == same_address
    assert conflict(game, "192.0.2.2").status_code == same_game
    ok(game.send("POST /farkles"))
    play_an_ordinary_game(api)

    monkeypatch.setattr(shares, "FADING", 0.01)
    until(lambda: conflict(game, "192.0.2.1").status_code == 409)


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("PUT /turns/1", {"points": 10_000}, 409),
        ("POST /moves", {"moves": [{"type": "declare_farkle"}] * 499 + [{"type": "sing"}]}, 422),
    ],
)
def test_a_short_correction_and_a_mistyped_batch_count_too(api, monkeypatch, route, body, status):
    game = api.start().play("Ann: paper 350", "Bo: farkle", "Ann: farkle")
    monkeypatch.setattr(shares, "ORDINARY_USE", 0)
    monkeypatch.setattr(shares, "GAME_SHARE", 1e-9)
    assert [game.send(route, **body).status_code for _ in range(2)] == [status, 429]
    ok(game.send("POST /farkles"))


def test_a_correction_counts_the_renames_that_it_judges_again(api, monkeypatch):
    renames = [{"type": "change_player", "player": 1, "name": f"A{n}"} for n in range(100)]
    game = imported(api, export([*turns(2), *renames]))
    monkeypatch.setattr(history, "MOST_REJUDGED", 150)
    ok(game.send("PUT /turns/1", points=150))
    refused(game.send("PUT /turns/1", points=200), 409, "game_too_long")


def test_a_long_page_counts_and_a_short_one_does_not(api, monkeypatch):
    game = imported(api, export(turns(60)))
    monkeypatch.setattr(shares, "ORDINARY_USE", 0)
    monkeypatch.setattr(shares, "GAME_SHARE", 1e-9)
    for path in "/turns", "/events":
        queries = "", "", "?limit=50"
        assert [api.get(game.path + path + q).status_code for q in queries] == [200, 429, 200]


def test_a_watcher_cannot_use_up_a_scorers_share(api, monkeypatch):
    game = api.start().play("Ann: paper 350")
    monkeypatch.setattr(shares, "ORDINARY_USE", 0.05)
    monkeypatch.setattr(shares, "GAME_SHARE", 0.05)
    until(lambda: api.get(f"{game.path}/export").status_code == 429)
    ok(game.send("POST /moves", moves=[{"type": "declare_farkle"}] * 20))
    assert api.get(f"{game.path}/export", headers=at("192.0.2.1")).status_code == 200


def test_500_moves_at_their_longest_are_an_ordinary_batch(api):
    game = api.start()
    roll = {"type": "roll", "dice": [1, 1, 1, 5, 5, 2], "keep": [1, 1, 1, 5, 5], "bank": True}
    ok(game.send("PATCH", rules={"target": 1_000_000}))
    moves = [{**roll, "player": number % 2 + 1, "at": AT} for number in range(500)]
    body = json.dumps({"moves": moves}, indent=4)
    assert len(body) < bodies.SMALL_BODY
    assert ok(api.post(f"{game.path}/moves", content=body))["version"] == 502


def test_a_job_larger_than_every_share_is_let_in_once(api, monkeypatch):
    for share in "GAME", "ADDRESS", "SERVER":
        monkeypatch.setattr(shares, f"{share}_SHARE", 0.001)
    file = export(turns(4000))
    assert imported(api, file).get()["version"] == 4001
    refused(api.post("/imports", json=file), 429, "rate_limited")


@pytest.mark.parametrize("large", [True, False])
def test_a_slow_job_holds_up_no_ordinary_game(api, long_game, monkeypatch, large):
    game = long_game()
    monkeypatch.setattr(shares, "SHORT_WAIT", 0.01)
    monkeypatch.setattr(shares, "LONGEST_WAIT", 0.05)
    monkeypatch.setattr(shares, "ORDINARY_USE", 10)  # also on a slow machine
    begun, over = Event(), Event()

    def work():
        with api.app.test_request_context(), shares.costly(large):
            begun.set()
            over.wait(60)

    with ThreadPoolExecutor() as pool:
        pool.submit(work)
        try:
            assert begun.wait(60)
            play_an_ordinary_game(api)
            assert api.get(f"{game.path}/export").status_code == (503 if large else 200)
        finally:
            over.set()
    assert game.get("/export")


def test_whoever_has_had_least_goes_first(api, monkeypatch):
    monkeypatch.setattr(shares, "SHORT_WAIT", 60)
    order = []

    def job(address, then=lambda: None):
        caller = {"REMOTE_ADDR": address}
        with api.app.test_request_context(environ_base=caller), shares.costly():
            order.append(address)
            then()

    def queue_up():
        lane = api.app.extensions["made"][shares._Shares]._small
        for count, address in enumerate(["hog", "hog", "quiet"], 1):
            pool.submit(job, address)
            until(lambda count=count: len(lane._waiting) == count)

    with ThreadPoolExecutor(3) as pool:
        job("hog", queue_up)
    assert order == ["hog", "quiet", "hog", "hog"]


def test_an_address_waits_only_for_itself_and_only_when_others_are_there(api, monkeypatch):
    monkeypatch.setattr(pacing, "STUCK_AFTER", 60)
    at_work, over = [], Event()

    def request():
        caller = {"REMOTE_ADDR": "192.0.2.1"}
        with api.app.test_request_context(environ_base=caller), pacing.paced():
            at_work.append(1)
            over.wait(60)

    with ThreadPoolExecutor(20) as pool:
        try:
            alone = [pool.submit(request) for _ in range(10)]
            until(lambda: len(at_work) == 10)
            api.start()
            beside_another = [pool.submit(request) for _ in range(10)]
            until(lambda: len(at_work) >= 10 + pacing.AT_ONCE)
            play_an_ordinary_game(api)
            assert len(at_work) == 10 + pacing.AT_ONCE
        finally:
            over.set()
    assert [done.exception() for done in alone + beside_another] == [None] * 20


def test_an_ipv6_network_counts_as_one_address(open_api, sqlite_url):
    api = open_api(sqlite_url, rate_limit=True, trusted_proxies=1, signup_key="secret")

    def guess(address):
        return api.post("/clubs", json={"name": "Mine"}, headers=at(address)).status_code

    assert {guess(f"2001:db8:0:1:{host:x}::1") for host in range(200)} == {401}
    assert guess("2001:db8:0:1::ffff") == guess("[2001:db8:0:1::1]:4000") == 429
    assert guess("2001:db8:0:2::1") == guess("not:an:address") == 401
    assert {guess(f"::ffff:192.0.2.{host}") for host in range(201)} == {401}
