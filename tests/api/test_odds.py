import pytest

from scorekeeper.api.limits import odds as sharing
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
    assert text(game, "/advice?objective=points") == [
        "For Ann, playing for most points, best first:",
        "  Keep 1 and bank:        wins, 100 points",
        "  Keep 1 and roll 5 dice: 428 points on average, 7.7% farkle",
    ]
    game = api.start(piggyback=True).play("Ann: 111234 bank")
    lines = api.get(f"{game.path}/advice?format=text").text.splitlines()
    assert lines[1].startswith("  Take over 1,000 and roll 3 dice: ")
    assert text(game.play("Bo: 111555"), "/advice")[-1] == "  And 25 more, no better."


def test_advice_as_text_plays_to_win_wherever_the_page_does(api):
    game = api.start(preset="tavern").play("Ann: paper 3400", "Bo: paper 3950", "Ann: 144423")
    best = game.get("/advice?objective=auto")["options"][0]
    assert (best["action"], round(best["win_chance"], 2)) == ("roll", 0.42)
    heading, first, *_ = text(game, "/advice")
    assert heading == "For Ann, playing for the win, best first:"
    assert " and roll " in first
    assert api.start(rounds=3).get("/advice?objective=auto")["objective"] == "points"


def test_advice_as_text_under_an_exact_target(api):
    game = api.start(exact_target=True).play("Ann: paper 9950", "Bo: paper 9300")
    assert text(game.play("Ann: 223346"), "/advice")[1].endswith("to finish in this turn")
    lines = text(game.play("Bo: farkle", "Ann: paper 50", "Bo: 444123"), "/advice")
    assert lines[0] == "For Bo, playing for a shared win, best first:"
    assert " and roll " in lines[1]
    assert "to draw level" in lines[1]


@pytest.mark.parametrize(
    ("players", "worth"), [("Ann Bo", "shares the win"), ("Ann Bo Cy", "draws level")]
)
def test_advice_as_text_says_why_a_bank_that_does_not_lead_comes_first(api, players, worth):
    game = api.start(players, rounds=1).play("Ann: paper 350", "Bo: aside 115, aside 55")
    assert text(game, "/advice")[1].split(maxsplit=1) == ["Bank:", f"{worth}, 350 points"]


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
        "chosen": {"keep": [1], "action": "bank", "points": 100},
        "best": {"keep": [1, 1, 1], "action": "bank", "points": 1000},
        "cost": found["players"][0]["given_away"],
    }
    assert [player["decisions"] for player in found["players"]] == [1, 1, 1]
    ann, _, bo = found["players"]
    assert (ann["worst"], ann["accuracy"]) == (found["mistakes"][0], 0)
    assert (bo["worst"], bo["accuracy"]) == (None, None)  # he could hardly lose


def test_accuracy_needs_most_decisions_to_have_been_seen(api):
    game = api.start(preset="tavern").play("Ann: 111555 keep 5 bank", "Bo: 111555 keep 5 bank")
    game.play("Ann: aside 1, aside 5, bank", "Bo: 111234 keep 111, farkle")
    ann, bo = game.get("/review")["players"]
    assert (ann["decisions"], ann["unseen_decisions"], ann["accuracy"]) == (1, 2, None)
    assert (bo["decisions"], bo["unseen_decisions"]) == (2, 0)
    assert 0 <= bo["accuracy"] < 1


def test_a_long_review_comes_in_parts_and_has_an_end(api, monkeypatch):
    game = api.start(preset="tavern").play("Ann: paper 50", "Bo: 123446 bank", "Ann: 123456 bank")
    whole = game.get("/review")
    monkeypatch.setattr(odds, "LONGEST_PART", 1)
    assert game.get("/review") == whole
    monkeypatch.setattr(odds, "MOST_PARTS", 2)
    reply = api.get(f"{game.path}/review")
    assert refused(reply, 503, "unavailable")["retry_after"] == int(reply.headers["Retry-After"])
    monkeypatch.setattr(review, "MOST_TURNS", 1)
    refused(api.get(f"{game.path}/review"), 409, "game_too_long")


def test_only_so_many_may_wait_for_odds(api, monkeypatch):
    monkeypatch.setattr(sharing, "MOST_WAITING", 0)
    reply = api.get(f"{api.start().path}/chances")
    assert refused(reply, 503, "unavailable")["retry_after"] == 1


def test_an_old_result_has_its_chances_and_an_empty_review(api):
    key, sheet = api.new_club(), "Date,Ann,Bo\n2020-03-31,8400,10250"
    ok(api.post("/club/results", content=sheet, headers={"Authorization": f"Bearer {key}"}))
    game = Game(api, api.all_of("/games", key)[0]["id"], key)
    assert [player["win_chance"] for player in game.get("/chances")["players"]] == [0, 1]
    found = game.get("/review")
    assert (found["turns"], [one["accuracy"] for one in found["players"]]) == ([], [None, None])
    refused(api.get(f"{game.path}/advice"), 409, "game_finished")


def test_a_game_that_overdraws_its_allowance_is_answered_by_the_slow_worker(api, monkeypatch):
    game = api.start(target=3050)
    monkeypatch.setattr(sharing, "ALLOWANCE", 0)
    assert sum(player["win_chance"] for player in game.get("/chances")["players"]) == pytest.approx(
        1
    )


def test_odds_that_take_too_long_are_given_up_for_that_game_alone(api, monkeypatch, caplog):
    game = api.start(preset="nordic", target=50_000, ending="finish_round")
    with monkeypatch.context() as impatient:
        impatient.setattr(sharing, "ALLOWANCE", 0.05)
        impatient.setattr(sharing, "LONGEST_JOB", 0.05)
        refused(api.get(f"{game.path}/advice?objective=win"), 409, "odds_too_costly")
    assert "given up" in caplog.text
    assert game.get("/advice?objective=auto")["objective"] == "points"
    assert api.start(preset="tavern").get("/advice?objective=auto")["objective"] == "win"


def test_the_review_follows_turns_that_were_put_in_and_taken_out(api):
    def review_of(game):
        return game.get("/review") | {"version": None}

    careless, careful = "111234 keep 1 bank", "111234 keep 111, 155 bank"
    mended = api.start(preset="tavern").play(f"Ann: {careful}", f"Bo: {careless}", "Ann: farkle")
    ok(mended.send("POST /turns", before=2, points=300))
    right = api.start(preset="tavern")
    right.play(f"Ann: {careful}", "Bo: paper 300", f"Ann: {careless}", "Bo: farkle")
    assert review_of(mended) == review_of(right)
    assert mended.get("/review")["mistakes"][0]["player"] == 1

    ok(mended.send("DELETE /turns/1"))
    right = api.start(preset="tavern").play("Ann: paper 300", f"Bo: {careless}", "Ann: farkle")
    assert review_of(mended) == review_of(right)
    for _ in range(3):
        ok(mended.send("DELETE /turns/1"))
    assert mended.get("/review")["turns"] == []
