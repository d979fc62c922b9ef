import multiprocessing
import sys
import threading

import pytest

from scorekeeper import odds_worker
from scorekeeper.api.routes import odds
from scorekeeper.farkle.odds import review

from ..support.client import Game, ok, refused

ROUTES = "/advice?objective=win", "/chances", "/review"


@pytest.fixture
def api(open_api, sqlite_url):
    return open_api(sqlite_url)


def text(game, path):
    reply = game.api.get(f"{game.path}{path}{'&' if '?' in path else '?'}format=text")
    assert reply.status_code == 200
    return reply.text.splitlines()


def test_odds_take_no_write_lock(api):
    game = api.start(preset="tavern").play("Ann: 123446 bank", "Bo: 112346")
    with api.store.database.writing(game.id):
        advice = game.get("/advice")
        assert [game.get(route)["version"] for route in ROUTES] == [3, 3, 3]
    assert (advice["version"], advice["objective"], len(advice["options"])) == (3, "points", 4)
    assert "win_chance" not in advice["options"][0]
    refused(api.get(f"{game.finish().path}/advice"), 409, "game_finished")


def test_advice_states_its_limit(api):
    reply = api.get(f"{api.start(single_one=1_000_000).path}/advice")
    assert refused(reply, 409, "advice_too_costly")["limit"] == 25_000


def test_advice_to_win_is_in_the_order_of_the_chances(api):
    game = api.start(preset="tavern").play("Ann: paper 3000", "Bo: 112355")
    advice = game.get("/advice?objective=Win")
    chances = [option["win_chance"] for option in advice["options"]]
    assert (advice["objective"], chances) == ("win", sorted(chances, reverse=True))
    assert game.get("/chances")["players"] == [
        {"player": 1, "win_chance": pytest.approx(1 - chances[0])},
        {"player": 2, "win_chance": pytest.approx(chances[0])},
    ]
    refused(api.get(f"{game.path}/advice?objective=fun"), 422, "invalid_request")


def test_advice_at_a_terminal(api):
    game = api.start(preset="tavern").play("Ann: paper 3900", "Bo: farkle", "Ann: 123346")
    assert text(game, "/advice") == [
        "For Ann, playing for most points, best first:",
        "  Keep 1 and bank:        100 points",
        "  Keep 1 and roll 5 dice: 428 points on average, 7.7% farkle",
    ]
    assert text(game, "/advice?objective=win")[1].endswith("100% to win, 100 points")
    game = api.start(piggyback=True).play("Ann: 111234 bank")
    lines = api.get(f"{game.path}/advice?format=text").text.splitlines()
    assert lines[1].startswith("  Take over 1,000 and roll 3 dice: ")
    assert text(game.play("Bo: 111555"), "/advice")[-1] == "  And 25 more, no better."


def test_chances_at_a_terminal(api):
    game = api.start(preset="tavern")
    assert text(game, "/chances")[0] == "The chance of winning:"
    lines = api.get(game.play("Ann: paper 4000").path + "/chances?format=text").text.splitlines()
    assert lines[1:] == ["  100%  Ann", "    0%  Bo"]


@pytest.mark.parametrize(("before", "move"), [("Ann: aside 1", "aside"), ("Ann: 112345", "keep")])
def test_advice_on_a_keep_before_it_is_made(api, before, move):
    game = api.start(preset="tavern").play(before)
    foreseen = game.get("/advice?objective=win&keep=51")
    refused(api.get(f"{game.path}/advice?keep=12"), 409, "keep_does_not_score")
    refused(api.get(f"{game.path}/advice?keep=17"), 422, "invalid_request")
    assert foreseen["version"] == game.get()["version"] == 2
    assert game.play(f"Ann: {move} 15").get("/advice?objective=win") == foreseen | {"version": 3}


@pytest.mark.parametrize("route", ROUTES)
def test_rules_that_are_not_covered_are_named(api, route):
    problem = refused(api.get(api.start(piggyback=True).path + route), 409, "chances_unavailable")
    assert problem["rule"] == "piggyback"
    assert "piggyback" in problem["detail"]


def test_the_review_of_a_game_where_the_table_changed(api):
    game = api.start(preset="tavern").play("Ann: 111234 keep 1 bank", "Bo: paper 300")
    ok(game.send("POST /players", name="Cy"))
    ok(game.send("POST /adjustments", player=3, points=1000))
    ok(game.send("PATCH ", seats=[1, 3, 2], rules={"target": 3000}))
    before = game.play("Ann: farkle").get("/chances")["players"]
    after = game.play("Cy: 111234 bank").get("/chances")["players"]
    assert game.get("/review")["turns"][-1] == {
        "number": 4,
        "chances_before": before,
        "chances": after,
    }
    ok(game.send("PUT /turns/2", points=2900))
    found = game.play("Bo: 123346 bank").get("/review")
    assert [len(turn["chances"]) for turn in found["turns"]] == [2, 2, 3, 3, 3]
    assert found["turns"][3]["chances"][2]["win_chance"] > 0.9
    assert [chance["win_chance"] for chance in found["turns"][4]["chances"]] == [0, 0, 1]
    assert found["mistakes"][0] == {
        **{"turn": 1, "player": 1, "roll": [1, 1, 1, 2, 3, 4], "points": 0},
        "chosen": {"keep": [1], "action": "bank"},
        "best": {"keep": [1, 1, 1], "action": "bank"},
        "cost": found["players"][0]["given_away"],
    }
    assert [player["decisions"] for player in found["players"]] == [1, 1, 1]
    ann, _, bo = found["players"]
    assert (ann["worst"], ann["accuracy"]) == (found["mistakes"][0], 0)
    assert (bo["worst"], bo["accuracy"]) == (None, None)  # he could hardly lose


def test_a_long_review_comes_in_parts_and_has_an_end(api, monkeypatch):
    game = api.start(preset="tavern").play("Ann: paper 50", "Bo: 123446 bank", "Ann: 123456 bank")
    whole = game.get("/review")
    monkeypatch.setattr(odds_worker, "PART", -1)
    assert game.get("/review") == whole
    monkeypatch.setattr(odds, "MOST_PARTS", 2)
    reply = api.get(f"{game.path}/review")
    assert refused(reply, 503, "unavailable")["retry_after"] == int(reply.headers["Retry-After"])
    monkeypatch.setattr(review, "MOST_TURNS", 1)
    refused(api.get(f"{game.path}/review"), 409, "game_too_long")


def test_an_answer_that_takes_too_long_is_put_off(api, monkeypatch):
    game, go_on = api.start(preset="tavern"), threading.Event()
    monkeypatch.setattr(odds_worker, "chances", lambda game: go_on.wait(60) and {1: 1, 2: 0})
    monkeypatch.setattr(odds_worker, "LONGEST_WAIT", 0)
    refused(api.get(f"{game.path}/chances"), 503, "unavailable")
    assert game.play("Ann: 123446 bank").totals["Ann"] == 100
    go_on.set()
    monkeypatch.undo()
    assert game.get("/chances")["players"][1]["win_chance"] > 0


def test_only_so_many_may_wait_for_odds(api, monkeypatch):
    monkeypatch.setattr(odds, "MOST_WAITING", 0)
    reply = api.get(f"{api.start().path}/chances")
    assert refused(reply, 503, "unavailable")["retry_after"] == 1


def test_an_old_result_has_its_chances_and_an_empty_review(api):
    key, sheet = api.new_club(), "Date,Ann,Bo\n2020-03-31,8401,10250"
    ok(api.post("/club/results", content=sheet, headers={"Authorization": f"Bearer {key}"}))
    game = Game(api, api.all_of("/games", key)[0]["id"], key)
    assert [player["win_chance"] for player in game.get("/chances")["players"]] == [0, 1]
    found = game.get("/review")
    assert (found["turns"], [one["accuracy"] for one in found["players"]]) == ([], [None, None])
    refused(api.get(f"{game.path}/advice"), 409, "game_finished")


def test_an_embedded_app_where_numpy_fails_tries_again_after_a_rest(api, monkeypatch):
    game = api.start()
    monkeypatch.setattr(odds_worker, "usual", odds_worker.Worker())
    monkeypatch.setattr(odds_worker, "REST", 0)
    with monkeypatch.context() as broken:
        broken.setitem(sys.modules, "numpy", None)
        refused(api.get(f"{game.path}/advice"), 409, "odds_unavailable")
    assert game.get("/advice")["options"]
    assert not multiprocessing.active_children()
