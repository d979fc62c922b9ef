"""What a person at a terminal reads."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.api.text.game import describe
from scorekeeper.farkle.refusals import Refusal

from ..support import strategies
from ..support.client import ok, refused
from ..support.notation import Table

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
        "Players: Åse (id 1), Bo (id 2)",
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
        "Took back: Bo farkled, lost 200 and paid a penalty of 50 (turn 2). "
        "Bo is up, with 200. Roll 4 dice.",
        "Bo's total was adjusted by +50. Bo is up, with 200. Roll 4 dice.",
    ]
    assert (
        said(game, "POST /rolls", dice="1112", bank=True)[1] == "Final round:  > Åse 200   Bo 1,250"
    )
    assert said(game, "POST /turns", points=50) == [
        "Åse banked 50 (turn 3). Bo wins.",
        "Game over:  Åse 250   Bo 1,250",
    ]


def test_changes_in_words(api):
    game = api.start(target=1000).play("Ann: paper 350", "Bo: paper 500", "Ann: paper 300")
    news = [
        said(game, "POST /players", name="Cy")[0],
        said(game, "PATCH /players/3", name="Cleo", active=False)[0],
        said(game, "DELETE /players/3")[0],
        said(game, "PUT /turns/1", points=400)[0],
        said(game, "POST /undo")[0],
        said(game, "POST /redo")[0],
    ]
    corrected = "Turn 1 was corrected from 350 to 400, and Ann's total from 650 to 700."
    assert [line.removesuffix(" Bo is up: roll 6 dice.") for line in news] == [
        "Cy joined, as player 3.",
        "Cy became Cleo and sat out.",
        "Cleo was removed.",
        corrected,
        f"Took back: {corrected}",
        f"Put back: {corrected}",
    ]
    assert said(game, "PUT /turns/1", points=1000, drop_later=True)[0] == (
        "Turn 1 was corrected from 400 to 1,000, and Ann's total from 700 to 1,000. "
        "The play after turn 2 was dropped. Ann wins."
    )


@pytest.mark.parametrize("seed", range(5))
def test_any_move_has_words(seed):
    chance, table = Random(seed), Table("Ann Bo Cy", target=3000, piggyback=True)
    for _ in range(300):
        with suppress(Refusal):
            table.enter(strategies.some_move(chance, table.game))
        news, _ = describe(table.game, table.log.entry)
        assert news.endswith(".")
        assert "None" not in news


@pytest.mark.parametrize(
    ("rules", "turn", "needs"),
    [
        ({"target": 1000}, [], "Bo is up: roll 6 dice. Bo needs 1,050 to lead."),
        ({"rounds": 1}, [], "Bo is up: roll 6 dice. Bo needs 1,050 to lead."),
        ({"target": 1000}, ["Bo: aside 15"], "or bank. Bo needs 900 more to lead."),
        ({"target": 1000}, ["Bo: aside 1115"], "or bank. That is enough to lead."),
        ({"target": 1000, "exact_target": True}, [], "a turn of exactly 1,000 to draw level."),
        ({}, [], "Bo is up: roll 6 dice."),
    ],
)
def test_what_a_last_turn_needs(api, rules, turn, needs):
    game = api.start(**rules).play("Ann: paper 1000", *turn)
    assert said(game, "GET")[1].endswith(needs)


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
    for route in "POST /farkles", "DELETE":
        assert refused(game.send(route, held), 412, "stale_version")["current_version"] == 2
    for match in f'"0", "", {tag}', "*":
        ok(game.send("POST /farkles", {"If-Match": match}))


@pytest.mark.parametrize("form", [{}, TEXT])
@pytest.mark.parametrize("by_proxy", ['"{}"', 'W/"{}"', '"{}-gzip"', '"{}-zstd"'])
def test_an_etag_holds_for_its_own_form_and_through_a_proxy(api, form, by_proxy):
    game = api.start()
    tag = by_proxy.format(api.get(game.path, headers=form).headers["ETag"].strip('"'))
    for asked in {}, TEXT:
        reply = api.get(game.path, headers=asked | {"If-None-Match": tag})
        assert reply.status_code == (304 if asked == form else 200)
    ok(game.send("POST /farkles", {"If-Match": tag}))
    refused(game.send("POST /farkles", {"If-Match": tag}), 412, "stale_version")


def test_a_likely_mistake_is_told_the_way(api):
    game = api.start()
    assert api.post(f"{game.path}/rolls?format=text&dice=115234").text.startswith(
        'dice: This goes in the body, not the address. Send JSON like {"dice": '
    )
    assert "Valid here: format." in api.post(f"{game.path}/banks?formt=text").text
    assert '"without_roll": true' in said(game, "POST /keeps", dice=15)[0]


def test_the_figures_as_a_table(api):
    game = api.start("Åse 小明 Cy").play("Åse: paper 1050", "小明: aside 1, farkle")
    assert api.get(f"{game.path}/stats?format=text").text.splitlines() == [
        "Player  Turns  Farkles  Rate  Average   Best  Hot dice  Lost  Luck",
        "Åse         1        0    0%    1,050  1,050         -     -     -",
        "小明        1        1  100%        0      0         0   100     -",
        "Cy          0        0     -        -      -         -     -     -",
    ]


def test_every_link_has_the_prefix_of_a_sub_path(open_api, sqlite_url):
    api = open_api(sqlite_url, trusted_proxies=1)
    api.headers["X-Forwarded-Prefix"] = "/farkle"
    reply = api.post("/games?format=text", json={"players": ["Åse", "Bo"]})
    assert reply.headers["Location"].startswith("/farkle/games/")
    assert "Scorepad: http://localhost/farkle/#/game/" in reply.text
    assert ok(api.get("/presets?limit=1"))["next"].startswith("/farkle/presets?")
    assert ok(api.get("/openapi.json"))["servers"] == [{"url": "/farkle"}]
    assert "See /farkle/docs." in api.get("/zzz").text


@pytest.mark.parametrize("path", ["", "/advice", "/stats", "/chances", "/scoresheet", "/nothing"])
def test_the_header_and_the_parameter_give_the_same_text(api, path):
    url = api.start(preset="tavern").play("Ann: 123446 bank").path + path
    by_header, by_parameter = api.get(url, headers=TEXT), api.get(f"{url}?format=text")
    assert by_header.headers["Content-Type"].startswith("text/plain")
    assert (by_header.text, by_header.headers["Vary"]) == (by_parameter.text, "Accept")


def test_turns_put_in_and_taken_out_in_words(api):
    game = api.start().play("Ann: paper 350", "Bo: paper 300", "Ann: paper 100")
    assert said(game, "POST /turns", before=2, points=500) == [
        "A forgotten turn of 500 for Bo became turn 2. The later turns went to whoever "
        "was then up. Ann is up: roll 6 dice.",
        "Round 3, to 10,000:  > Ann 650   Bo 600",
    ]
    assert said(game, "DELETE /turns/4") == [
        "Turn 4, which was Bo's, was taken out. Bo is up: roll 6 dice.",
        "Round 2, to 10,000:  Ann 650   > Bo 500",
    ]


def test_a_correction_that_leaves_the_game_finished_says_so(api):
    game = api.start(target=1000).play("Ann: paper 1000", "Bo: paper 300")
    game.send("POST /rematch")
    assert "The game stays finished. Bo wins." in said(game, "PUT /turns/1", points=100)[0]
