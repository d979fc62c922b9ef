import re

import pytest
from sqlalchemy import select

from scorekeeper.api.limits import rates
from scorekeeper.store.tables import keys

from ..support.client import OPERATIONS, SPEC, Game, bearer, example_of, ok, refused

# Writes that are not to anything that exists.
NOT_IN_A_CLUB = {"/clubs", "/scores", "/scoring-tables", "/qr-codes"}
FOR_ANYONE = {"/games", "/imports", *NOT_IN_A_CLUB}
AS_JSON = {"Accept": "application/json"}  # a typed line is otherwise answered in text


def test_every_write_of_the_app_is_in_the_spec(api):
    """So the test below tries them all."""
    served = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in api.app.url_map.iter_rules()
        for method in rule.methods - {"GET", "HEAD", "OPTIONS"}
    }
    assert served == {(method, path) for method, path, _ in OPERATIONS if method != "GET"}


def test_every_write_in_the_spec_checks_access(api):
    owner = api.new_club()
    game, other_game = api.start(key=owner), api.start(key=owner)
    revoked = api.add_key(owner)
    api.delete(f"/club/keys/{revoked['id']}", headers=bearer(owner))
    strangers = [(None, 401), ("farkle_wrong", 401), (revoked["key"], 401)]
    strangers.append((api.add_key(owner, game=other_game.id)["key"], 403))
    for method, path, operation in OPERATIONS:
        if (method == "GET" and "{id}" in path) or path in ("/health", "/presets"):
            continue
        if (method == "POST" and path in FOR_ANYONE) or (
            path == "/club/cookie" and method != "PUT"
        ):
            continue
        assert operation.get("security", SPEC["security"])
        url = path.format(id=game.id, number=1, player=1)
        other_club = [(api.new_club(), 403)] if path.startswith("/games/") else []
        for key, status in strangers + other_club:
            reply = api.request(
                method, url, json=example_of(operation), headers=bearer(key) | AS_JSON
            )
            refused(reply, status, {401: "unauthorized", 403: "forbidden"}[status])
    assert (game.get()["version"], game.get()["open"]) == (1, False)


@pytest.mark.parametrize("header", ["Bearer farkle_wrong", "Bearer", "Basic YTpi", ""])
def test_a_bad_key_never_makes_an_open_game(api, header):
    reply = api.post("/games", json={"players": ["A", "B"]}, headers={"Authorization": header})
    refused(reply, 401, "unauthorized")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_an_added_key_plays_but_does_not_manage(api):
    owner = api.new_club()
    added = api.add_key(owner, label="Bo's phone")
    game = api.start(key=added["key"]).play("Ann: paper 50")
    assert [found["id"] for found in api.all_of("/games", added["key"])] == [game.id]
    refused(game.send("DELETE"), 403, "forbidden")
    refused(api.get("/club/keys", headers=bearer(added["key"])), 403, "forbidden")
    assert api.all_of("/club/keys", owner) == [{k: v for k, v in added.items() if k != "key"}]
    refused(
        api.delete(f"/club/keys/{added['id']}", headers=bearer(api.new_club())), 404, "not_found"
    )
    assert Game(api, game.id, owner).send("DELETE").status_code == 204
    refused(api.post(f"{game.path}/farkles"), 404, "not_found")


def test_a_one_game_key_follows_rematches_forwards_only(api):
    owner = api.new_club()
    first = api.start(key=owner).finish()
    second = first.rematch().finish()
    third = second.rematch()
    key = api.add_key(owner, game=second.id)["key"]
    fourth = Game(api, third.id, key).finish().rematch()
    refused(Game(api, first.id, key).send("POST /rematch"), 403, "forbidden")
    refused(api.post("/games", json={"players": ["A", "B"]}, headers=bearer(key)), 403, "forbidden")
    second.send("DELETE")
    third.send("DELETE")
    assert fourth.play("Bo: paper 50").totals["Bo"] == 50


def test_an_app_can_ask_what_its_key_may_do(api):
    owner = api.new_club()
    game, guest = api.start(key=owner), api.add_key(owner)["key"]

    def rights(game, key):
        return list(ok(api.get(f"{game.path}/access", headers=bearer(key))).values())

    assert rights(game, owner) == rights(api.start(), None) == [True, True]
    assert rights(game, guest) == [True, False]
    assert rights(game, None) == rights(game, api.new_club()) == [False, False]


def test_no_key_is_made_for_someone_elses_game(api):
    for game in api.start(), api.start(key=api.new_club()):
        reply = api.post("/club/keys", json={"game": game.id}, headers=bearer(api.new_club()))
        refused(reply, 404, "not_found")


def test_a_club_lists_its_own_games_newest_first(api):
    owner = api.new_club()
    games = [api.start(key=owner) for _ in range(5)]
    games[1].finish(), games[3].finish(), api.start(), api.start(key=api.new_club())
    assert [g["id"] for g in api.all_of("/games?limit=2", owner)] == [g.id for g in games[::-1]]
    finished = api.all_of("/games?limit=1&status=finished", owner)
    assert finished == [games[3].get(), games[1].get()]
    assert "scorekeeper games" in refused(api.get("/games"), 401, "unauthorized")["detail"]


def test_keys_are_stored_as_hashes(api):
    owner = api.new_club()
    with api.store.database.reading() as connection:
        stored = str(connection.execute(select(keys)).all())
    assert owner.startswith("farkle_")
    assert owner[7:20] not in stored


def test_with_a_sign_up_key_no_route_makes_an_open_game(open_api, sqlite_url):
    earlier = open_api(sqlite_url).start().finish()
    api = open_api(sqlite_url, signup_key="blåbær")
    refused(api.post("/clubs", json={"name": "A"}), 401, "unauthorized")
    refused(api.post("/clubs", json={"name": "A"}, headers=bearer("wrong")), 401, "unauthorized")
    refused(api.post("/games", json={"players": ["A", "B"]}), 401, "unauthorized")
    refused(api.post("/imports", json=earlier.get("/export")), 401, "unauthorized")
    refused(api.post(f"{earlier.path}/rematch"), 401, "unauthorized")
    ok(api.post(f"{earlier.path}/undo"))
    api = open_api(sqlite_url, signup_key="blueberry")
    club = ok(api.post("/clubs", json={"name": "A"}, headers=bearer("blueberry")), 201)
    assert api.start(key=club["key"]).finish().rematch().get()["open"] is False


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Origin": "https://app.example"}, 200),
        ({"Origin": "https://public.example", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "https://app.example.net"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_page_writes_only_from_its_own_or_a_listed_origin(open_api, sqlite_url, headers, status):
    game = open_api(sqlite_url, cors_origins=("https://app.example",)).start()
    reply = game.send("POST /farkles", headers)
    assert reply.status_code == status
    listed = headers["Origin"] == "https://app.example"
    assert ("Access-Control-Allow-Origin" in reply.headers) == listed


def test_a_listed_origin_may_send_both_headers(open_api, sqlite_url):
    asking = {
        "Origin": "https://app.example",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, idempotency-key",
    }
    reply = open_api(sqlite_url, cors_origins=("https://app.example",)).options(
        "/games", headers=asking
    )
    assert reply.headers["Access-Control-Allow-Headers"] == "authorization, idempotency-key"
    assert (
        "Access-Control-Allow-Origin"
        not in open_api(sqlite_url).options("/games", headers=asking).headers
    )


@pytest.mark.parametrize(
    ("what", "path", "headers"),
    [
        ("games", "/games", {}),
        ("clubs", "/clubs", {}),
        ("imports", "/imports", {}),
        ("failed keys", "/games", bearer("farkle_wrong")),
    ],
)
def test_a_rate_limit_stops_one_thing_and_never_a_move(
    open_api, sqlite_url, monkeypatch, what, path, headers
):
    unlimited = open_api(sqlite_url)
    game = unlimited.start(key=unlimited.new_club())
    monkeypatch.setitem(rates.RATES, what, "2 per hour")
    game.api = api = open_api(sqlite_url, rate_limit=True)
    *allowed, stopped = (api.post(path, headers=headers) for _ in range(3))
    assert 429 not in [reply.status_code for reply in allowed]
    assert refused(stopped, 429, "rate_limited")["retry_after"] == int(
        stopped.headers["Retry-After"]
    )
    assert unlimited.post(path, headers=headers).status_code != 429
    game.play("Ann: farkle")


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 201)])
def test_a_forwarded_address_counts_only_behind_a_trusted_proxy(
    open_api, sqlite_url, monkeypatch, proxies, status
):
    monkeypatch.setitem(rates.RATES, "clubs", "1 per hour")
    api = open_api(sqlite_url, rate_limit=True, trusted_proxies=proxies)
    for address in "203.0.113.1", "203.0.113.2":
        reply = api.post("/clubs", json={"name": "A"}, headers={"X-Forwarded-For": address})
    assert reply.status_code == status


def test_a_watch_key_reads_every_list_and_writes_nothing(api):
    owner = api.new_club()
    game, watcher = api.start(key=owner), api.add_key(owner, watch=True)["key"]
    for path in "/games", "/club/stats", "/club/results", "/club/players", "/club/renames":
        assert api.all_of(path, watcher) == api.all_of(path, owner)
    refused(api.get("/club/keys", headers=bearer(watcher)), 403, "forbidden")
    for method, path, operation in OPERATIONS:
        if method != "GET" and path not in NOT_IN_A_CLUB | {"/club/cookie"}:
            url, body = path.format(id=game.id, number=1, player=1), example_of(operation)
            reply = api.request(method, url, json=body, headers=bearer(watcher) | AS_JSON)
            refused(reply, 403, "forbidden")
    assert not ok(api.get(f"{game.path}/access", headers=bearer(watcher)))["score"]
    both = api.post("/club/keys", json={"watch": True, "game": game.id}, headers=bearer(owner))
    refused(both, 422, "invalid_request")


def test_a_key_tells_its_club_and_role(api):
    owner = api.new_club()
    api.start(key=owner)
    keys = owner, api.add_key(owner)["key"], api.add_key(owner, watch=True)["key"]
    clubs = [ok(api.get("/club", headers=bearer(key))) for key in keys]
    assert [club.pop("role") for club in clubs] == ["owner", "member", "watcher"]
    assert clubs == [clubs[0] | {"name": "Fridays", "games": 1}] * 3


def test_the_owner_finds_the_keys_that_reach_a_guests_rematch(api):
    owner = api.new_club()
    game, other = api.start(key=owner).finish(), api.start(key=owner)
    link = api.add_key(owner, game=game.id)
    api.add_key(owner), api.add_key(owner, game=other.id)
    rematch = Game(api, game.id, link["key"]).rematch()
    later = api.add_key(owner, game=rematch.id)
    for asked in game, rematch:
        found = api.all_of(f"/club/keys?game={asked.id}", owner)
        assert [key["id"] for key in found] == [link["id"], later["id"]]


def test_the_cookie_gives_the_key_back_and_opens_nothing_itself(open_api, sqlite_url):
    api = open_api(sqlite_url)
    owner = api.new_club()
    game = api.start(key=owner)
    assert ok(api.get("/club/cookie")) == {"key": None}
    reply = api.put("https://localhost/club/cookie", headers=bearer(owner))
    cookie, *attributes = reply.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "Secure", "SameSite=Strict", "Path=/club/cookie"} < set(attributes)
    sent = {"Cookie": cookie}
    reply = api.get("/club/cookie", headers=sent)
    assert (ok(reply), reply.headers["Cache-Control"]) == ({"key": owner}, "no-store")
    assert ok(api.get("http://localhost:8001/club/cookie", headers=sent)) == {"key": None}
    for method, path in ("POST", f"{game.path}/farkles"), ("POST", "/club/keys"), ("GET", "/games"):
        refused(api.request(method, path, headers=sent), 401, "unauthorized")


@pytest.mark.parametrize(
    "page",
    [
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Origin": "http://localhost"},
    ],
)
def test_no_other_origin_reads_or_replaces_the_cookie(open_api, sqlite_url, page):
    api = open_api(sqlite_url, cors_origins=("*",))
    owner = api.new_club()
    reply = api.get("/club/cookie", headers=page | {"Cookie": f"farkle_club={owner}"})
    refused(reply, 403, "forbidden")
    assert "Access-Control-Allow-Credentials" not in reply.headers
    reply = api.put("/club/cookie", headers=page | bearer(owner))
    assert (reply.status_code, reply.headers.get("Set-Cookie")) == (403, None)
