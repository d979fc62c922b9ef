"""curl, and clients made by a generator."""

import pytest

from ..support.client import ok, refused

TEXT = {"Accept": "text/plain"}


def said(game, route, **body):
    reply = game.send(route, TEXT, **body)
    assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"
    return reply.text.splitlines()


def test_a_new_game_gives_its_id_and_its_scorepad(api):
    reply = api.post("/games?format=text", json={"players": ["Åse", "Bo"]})
    id = reply.headers["Location"].removeprefix("/games/")
    assert (reply.status_code, *reply.text.splitlines()) == (
        201,
        f"Game {id}",
        f"Scorepad: http://localhost/#/game/{id}",
        "Åse is up: roll 6 dice.",
        "Round 1, to 10,000:  > Åse 0   Bo 0",
    )


def test_a_game_in_words(api):
    game = api.start(
        "Åse Bo", target=1000, piggyback=True, farkle_penalty=50, farkle_penalty_after=1
    )
    assert said(game, "POST /rolls", dice="115234") == [
        "Åse rolled 1 1 2 3 4 5. Keep 115 (250), 11 (200), 15 (150), 1 (100) or 5 (50).",
        "Round 1, to 1,000:  > Åse 0   Bo 0",
    ]
    news = [
        said(game, "POST /keeps", dice="11")[0],
        said(game, "POST /banks")[0],
        said(game, "POST /piggybacks")[0],
        said(game, "POST /farkles")[0],
        said(game, "POST /undo")[0],
        said(game, "POST /adjustments", player=2, points=50)[0],
    ]
    assert news == [
        "Åse rolled 1 1 2 3 4 5, kept 1 1 and has 200. Roll 4 dice, or bank.",
        "Åse banked 200 (turn 1). Bo is up: roll 6 dice, or take over 200 with 4 dice.",
        "Bo took over 200. Roll 4 dice.",
        "Bo farkled, lost 200 and paid a penalty of 50 (turn 2). Åse is up: roll 6 dice.",
        "Took back entry 6 (declare farkle). Bo took over 200. Roll 4 dice.",
        "Bo's total is adjusted. Bo took over 200. Roll 4 dice.",
    ]
    assert (
        said(game, "POST /rolls", dice="1112", bank=True)[1] == "Final round:  > Åse 200   Bo 1,250"
    )
    assert said(game, "POST /turns", points=50) == [
        "Åse banked 50 (turn 3). Bo wins.",
        "Game over:  Åse 250   Bo 1,250",
    ]


@pytest.mark.parametrize(
    ("accept", "query", "kind"),
    [
        ("*/*", "", "application/json"),
        ("application/json, text/plain, */*", "", "application/json"),
        ("text/html,application/xml;q=0.9,*/*;q=0.8", "", "application/json"),
        ("text/plain, application/json;q=0.9", "", "text/plain"),
        ("text/plain; charset=utf-8", "", "text/plain"),
        ("text/*", "", "text/plain"),
        ("text/plain", "?format=json", "application/json"),
        ("application/json", "?format=+Text", "text/plain"),
    ],
)
def test_who_gets_text(api, accept, query, kind):
    reply = api.get(api.start().path + query, headers={"Accept": accept})
    assert (reply.headers["Content-Type"].split(";")[0], reply.headers["Vary"]) == (kind, "Accept")


def test_a_problem_in_words_keeps_its_status_and_holds_no_control_character(api):
    game = api.start().play("Ann: 112345")
    reply = game.send("POST /keeps", TEXT, dice="111")
    assert reply.status_code == 409
    assert reply.text.startswith("There are only two 1s in the roll. From 1 1 2 3 4 5 you can keep")
    assert said(game, "POST /banks", **{"\x1b[2J": 1})[0].startswith("?[2J: Unknown name.")
    assert api.get("/games/unknown/turns?format=text").text.endswith("(404 not_found)\n")
    refused(api.get("/games/unknown/scoresheet?format=text"), 404, "not_found")


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("/games/x/bank", "POST /games/{id}/banks"),
        ("/games/x/keeps/", "POST /games/{id}/keeps"),
        ("/game/x/Turn", "GET or POST /games/{id}/turns"),
        ("/bank", "POST /games/{id}/banks"),
        ("/games/x/", "DELETE or GET or PATCH /games/{id}"),
        ("/docs/", "GET /docs"),
    ],
)
def test_a_near_miss_is_told_the_route(api, path, meant):
    assert f"Did you mean {meant}?" in refused(api.post(path), 404, "not_found")["detail"]


def test_a_number_in_quotes(api):
    reply = api.start().send("POST /turns", points="300")
    assert "a number, without quotes" in refused(reply, 422, "invalid_request")["detail"]


@pytest.mark.parametrize("keep", [None, [], "", " "])
def test_null_and_an_empty_keep_count_as_left_out(api, keep):
    game = api.start(preset=" Nordic ", ending="IMMEDIATE", target=None)
    after = ok(
        game.send("POST /rolls", dice="112346", keep=keep, keep_best=True, bank=None, player=None)
    )
    assert (after["turn"]["points"], after["rules"]["ending"]) == (200, "immediate")


def test_if_match_guards_a_write_but_not_its_retry(api):
    game = api.start()
    held = {"If-Match": api.get(game.path).headers["ETag"]}
    for _ in range(2):
        tag = game.send("POST /farkles", held | {"Idempotency-Key": "a"}).headers["ETag"]
    for route, match in (
        ("POST /farkles", held),
        ("DELETE", held),
        ("POST /undo", {"If-Match": f"W/{tag}"}),
    ):
        assert refused(game.send(route, match), 412, "stale_version")["current_version"] == 2
    for match in f'"0", {tag}', "*":
        ok(game.send("POST /farkles", {"If-Match": match}))


def test_swagger_ui_fits_a_phone(api):
    assert '<meta name="viewport"' in api.get("/docs").text
