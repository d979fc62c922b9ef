"""Costly work has a lock and a budget, and ordinary play is never refused for another's."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Barrier, Event

import pytest
from limits import RateLimitItemPerDay, RateLimitItemPerMinute

from scorekeeper.api.http import bodies
from scorekeeper.api.limits import costly, rates
from scorekeeper.api.limits.counts import Counts
from scorekeeper.farkle import history

from ..support.client import ok, refused
from ..support.long_games import AT, export, imported, turns


@pytest.fixture
def api(open_api, sqlite_url, monkeypatch):
    monkeypatch.setattr(costly, "SMALL_GAME", 100)
    return open_api(sqlite_url, rate_limit=True, trusted_proxies=1)


@pytest.fixture
def one_job_each(monkeypatch):
    """Leaves a budget that any job uses up."""
    return lambda: monkeypatch.setattr(costly, "BUDGET", RateLimitItemPerMinute(1))


def at(address):
    return {"X-Forwarded-For": address}


def long_game(api):
    """Correcting turn 1 upwards would have ended it before its last turns."""
    return imported(api, export(turns(200), target=5100))


def conflict(game, address):
    return game.send("PUT /turns/1", at(address), points=1000)


def play_an_ordinary_game(api):
    game = api.start().play("Ann: paper 350", "Bo: farkle", "Ann: 112345 bank")
    ok(game.send("PUT /turns/1", points=400))
    ok(game.send("POST /moves", moves=[{"type": "declare_farkle"}] * 60))
    for path in "/turns", "/events", "/stats", "/scoresheet", "/export":
        assert api.get(game.path + path).status_code == 200


@contextmanager
def another_job(api, large):
    begun, over = Event(), Event()

    def work():
        with api.app.test_request_context(), costly.costly(large):
            begun.set()
            over.wait(60)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(work)
        try:
            assert begun.wait(60)
            yield
        finally:
            over.set()


def test_large_jobs_use_up_their_addresss_budget_for_a_minute(api, one_job_each, monkeypatch):
    game, other = long_game(api), long_game(api)
    one_job_each()
    api.headers.update(at("192.0.2.1"))
    refused(conflict(game, "192.0.2.1"), 409, "correction_conflict")

    reply = conflict(other, "192.0.2.1")
    seconds = refused(reply, 429, "rate_limited")["retry_after"]
    assert 0 < seconds == int(reply.headers["Retry-After"]) <= 60
    refused(conflict(game, "192.0.2.2"), 409, "correction_conflict")
    ok(game.send("POST /farkles"))
    assert [len(game.get("/turns")["items"]) for _ in "12"] == [200, 200]
    play_an_ordinary_game(api)

    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + seconds)
    refused(conflict(game, "192.0.2.1"), 409, "correction_conflict")


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("PUT /turns/1", {"points": 10_000}, 409),
        ("POST /moves", {"moves": [{"type": "declare_farkle"}] * 499 + [{"type": "sing"}]}, 422),
        ("GET /export", {}, 200),
    ],
)
def test_a_small_job_is_charged_to_its_own_table_even_if_refused(
    api, one_job_each, route, body, status
):
    game = api.start().play("Ann: paper 350", "Bo: farkle", "Ann: farkle")
    one_job_each()
    assert [game.send(route, **body).status_code for _ in "12"] == [status, 429]
    assert game.send(route, at("192.0.2.1"), **body).status_code == status
    assert api.get(f"{game.path}/scoresheet").status_code == 200
    ok(game.send("POST /farkles"))
    play_an_ordinary_game(api)


def test_with_the_limits_off_there_is_no_budget(open_api, sqlite_url, one_job_each):
    game = open_api(sqlite_url, rate_limit=False).start()
    one_job_each()
    assert game.get("/export") == game.get("/export")


def test_an_import_larger_than_the_budget_is_let_in_once(api, one_job_each, monkeypatch):
    monkeypatch.setattr(bodies, "SMALL_BODY", 1000)
    one_job_each()
    file = export(turns(200))
    assert imported(api, file).get()["version"] == 201
    refused(api.post("/imports", json=file), 429, "rate_limited")


def test_a_large_job_holds_up_only_large_jobs(api, monkeypatch):
    game = long_game(api)
    monkeypatch.setattr(costly, "LONGEST_WAIT", 0.01)
    with another_job(api, large=True):
        play_an_ordinary_game(api)
        refused(api.get(f"{game.path}/export"), 503, "unavailable")
    assert game.get("/export")


def test_a_small_job_waits_for_another_and_moves_and_pages_do_not(api, monkeypatch):
    game = imported(api, export(turns(60)))
    monkeypatch.setattr(costly, "LONGEST_WAIT", 0.01)
    with ThreadPoolExecutor(1) as pool, another_job(api, large=False):
        correction = pool.submit(game.send, "PUT /turns/1", points=100)
        ok(game.send("POST /farkles"))
        assert len(game.get("/turns")["items"]) == 61
        assert not wait([correction], 0.1).done
    ok(correction.result())


def test_a_correction_counts_the_renames_that_it_judges_again(api, monkeypatch):
    renames = [{"type": "change_player", "player": 1, "name": f"A{n}"} for n in range(100)]
    game = imported(api, export([*turns(2), *renames]))
    monkeypatch.setattr(history, "MOST_REJUDGED", 150)
    ok(game.send("PUT /turns/1", points=150))
    refused(game.send("PUT /turns/1", points=200), 409, "game_too_long")


def test_500_moves_at_their_longest_are_a_small_job(api):
    game = api.start(target=1_000_000)
    roll = {"type": "roll", "dice": [1, 1, 1, 5, 5, 2], "keep": [1, 1, 1, 5, 5], "bank": True}
    moves = [{**roll, "player": number % 2 + 1, "at": AT} for number in range(500)]
    with another_job(api, large=True):
        reply = api.post(f"{game.path}/moves", content=json.dumps({"moves": moves}, indent=4))
    assert ok(reply)["version"] == 501


def test_an_embedded_app_leaves_the_interpreters_settings_alone(api):
    interval = sys.getswitchinterval()
    play_an_ordinary_game(api)
    with another_job(api, large=True):
        assert sys.getswitchinterval() == interval


def test_an_ipv6_network_counts_as_one_address(open_api, sqlite_url, monkeypatch):
    monkeypatch.setitem(rates.RATES, "clubs", "5 per hour")
    api = open_api(sqlite_url, rate_limit=True, trusted_proxies=1, signup_key="secret")

    def guess(address):
        return api.post("/clubs", json={"name": "Mine"}, headers=at(address)).status_code

    assert {guess(f"2001:db8:0:1:{host:x}::1") for host in range(5)} == {401}
    assert guess("2001:db8:0:1::ffff") == guess("[2001:db8:0:1::1]:4000") == 429
    assert guess("2001:db8:0:2::1") == guess("not:an:address") == 401
    assert {guess(f"::ffff:192.0.2.{host}") for host in range(6)} == {401}


def test_an_address_stores_only_so_much_in_a_day(api, monkeypatch):
    monkeypatch.setattr(rates, "STORED", RateLimitItemPerDay(400_000))
    game, mine = api.start(), at("192.0.2.1")
    fines = [{"type": "adjust", "player": 1, "points": -50, "note": "x" * 40}] * 500
    statuses = [game.send("POST /moves", mine, moves=fines).status_code for _ in range(3)]
    assert statuses == [200, 200, 429]
    assert "stored" in refused(game.send("POST /farkles", mine), 429, "rate_limited")["detail"]
    ok(game.send("GET", mine))
    ok(game.send("POST /farkles", at("192.0.2.2")))
    assert game.send("DELETE", mine).status_code == 204


def test_a_limit_does_not_last_longer_when_the_clock_is_set_back(api, monkeypatch):
    monkeypatch.setitem(rates.RATES, "clubs", "1 per hour")
    api.new_club()
    refused(api.post("/clubs", json={"name": "Mine"}), 429, "rate_limited")
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() - 2 * 24 * 3600)
    assert api.new_club()


def test_requests_that_come_together_are_all_counted():
    counts, threads = Counts(), 16
    limit, callers = RateLimitItemPerDay(threads), [str(number) for number in range(1000)]
    together = Barrier(threads)

    def count_each_caller(_):
        for caller in callers:
            together.wait(timeout=30)
            counts.add(limit, caller)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(count_each_caller, range(threads)))
    finally:
        sys.setswitchinterval(interval)
    assert [caller for caller in callers if not counts.seconds_to_wait(limit, caller)] == []
