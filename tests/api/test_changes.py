"""House rules and changes to a game, through the routes."""

import pytest

from ..support.client import Game, ok, refused


def test_a_tables_own_rows_come_back_sorted_and_can_be_sent_again(api):
    rows = [{"dice": "4 3 2", "points": 0, "wins": None}, {"dice": "111111", "wins": True}]
    rules = api.start(combinations=rows).get()["rules"]
    assert rules["combinations"] == [
        {"dice": [2, 3, 4], "points": 0},
        {"dice": [1] * 6, "wins": True},
    ]
    assert api.start(**rules).get()["rules"] == rules
    assert ok(api.post("/scores", json={"dice": "111111", "rules": rules}))["wins"] is True


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"combinations": [{"dice": "11", "points": 50}]}, "3 to 6 dice"),
        ({"combinations": [{"dice": "111"}]}, "either points"),
        ({"combinations": [{"dice": "111", "points": 50, "wins": True}]}, "either points"),
        (
            {"combinations": [{"dice": d, "points": 50} for d in ("123", "321")]},
            "two rows for 1 2 3",
        ),
        ({"combinations": [{}] * 61}, "not 61"),
        ({"rounds": 101}, "0 to 100"),
    ],
)
def test_a_bad_rule_is_named_and_changes_nothing(api, rules, says):
    game = api.start()
    assert says in refused(game.send("PATCH", rules=rules), 422, "invalid_request")["detail"]
    assert game.get()["version"] == 1


def test_a_piggyback(api):
    game = api.start(piggyback=True)
    refused(game.send("POST /piggybacks"), 409, "no_offer")
    offered = game.play("Ann: 111234 bank").get()
    assert offered["turn"]["offer"] == {"points": 1000, "dice_left": 3}
    assert "piggyback" in offered["allowed"]
    assert ok(game.send("POST /piggybacks"))["last"]["outcome"] == "piggybacked"
    refused(game.send("POST /banks"), 409, "must_roll")
    assert game.play("Bo: 523 bank", "Ann: piggyback, 23").totals == {"Ann": 1000, "Bo": 1050}
    assert [turn["taken_over"] for turn in game.get("/turns")["items"]] == [0, 1000, 1050]
    assert game.get("/stats")["players"][0]["points_lost"] == 1050


def test_one_patch_is_one_entry_and_an_export_has_the_first_rules(api):
    game = api.start()
    before = game.get()
    after = ok(game.send("PATCH", name="Cabin", counted=False, rules={"target": 500}, seats=[2, 1]))
    assert (after["name"], after["counted"], after["turn"]["player"]) == ("Cabin", False, 2)
    file = game.get("/export")
    assert (file["format_version"], file["rules"]) == (2, before["rules"])
    assert file["events"][1]["rules"] == after["rules"]
    undone = ok(game.send("POST /undo"))
    assert undone["redoable"] == after["undoable"]
    for field in "name", "counted", "rules", "players", "turn":
        assert undone[field] == before[field]
    of_the_entry = {field: after[field] for field in ("version", "updated_at", "entry")}
    assert ok(game.send("POST /redo")) | of_the_entry == after
    refused(game.send("POST /redo"), 409, "nothing_to_redo")


def test_adjustments_are_listed_and_on_the_sheet_but_in_no_statistic(api):
    game = api.start("Ann Bo Cy").play("Ann: paper 300")
    for player, points, note in (2, 500, "Head start"), (1, -50, None), (3, 100, "=Gone"):
        ok(game.send("POST /adjustments", player=player, points=points, note=note))
    ok(game.send("DELETE /players/3"))
    game.play("Bo: paper 100", "Ann: farkle")
    ok(game.send("PUT /turns/1", points=400))
    assert api.all_of(f"{game.path}/adjustments?limit=1") == [
        {"player": 2, "points": 500, "note": "Head start", "after_turn": 1, "total": 500},
        {"player": 1, "points": -50, "note": None, "after_turn": 1, "total": 350},
    ]
    assert [turn["total"] for turn in api.all_of(f"{game.path}/turns?limit=1")] == [400, 600, 350]
    assert [(p["turns"], p["best_turn"]) for p in game.get("/stats")["players"]] == [
        (2, 400),
        (1, 100),
    ]
    assert api.get(f"{game.path}/scoresheet").text.splitlines()[2:-2] == [
        "    1 | #1   +400  400 |               ",
        " Adj. |                |      +500  500  Head start",
        " Adj. |       -50  350 |               ",
        "    1 |                | #2   +100  600",
        "    2 | #3 farkle  350 |               ",
    ]
    csv = api.get(f"{game.path}/scoresheet?format=csv&language=nb&date=2026-01-02")
    assert csv.text.splitlines()[:3:2] == [
        "\ufeffRunde,Ann,Ann sum,Bo,Bo sum",
        "Justering: Head start,,,500,500",
    ]
    assert csv.headers["Content-Disposition"].endswith("farkle-2026-01-02.csv")


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"points": 0}, 422, "invalid_request"),
        ({"points": -75}, 422, "invalid_request"),
        ({"note": "a\x1b"}, 422, "invalid_request"),
        ({"player": 9}, 404, "not_found"),
        ({"points": 10_000}, 409, "would_end_game"),
    ],
)
def test_a_bad_adjustment(api, body, status, code):
    game = api.start()
    refused(game.send("POST /adjustments", **{"player": 1, "points": 50} | body), status, code)
    assert game.get()["version"] == 1


def test_a_correction_that_ends_the_game_earlier(api):
    game = api.start()
    turns = [{"type": "declare_turn", "points": p} for p in (5000, 0, 4500, 0, 300, 0, 50, 0)]
    ok(game.send("POST /moves", moves=turns))
    sheet = game.get("/turns")
    conflict = refused(game.send("PUT /turns/1", points=5500), 409, "correction_conflict")
    assert [conflict[fact] for fact in ("player", "round", "turns_dropped")] == [1, 3, 4]
    assert '"drop_later": true' in conflict["detail"]
    assert ok(game.send("PUT /turns/1", points=5500, drop_later=True))["winners"] == [1]
    assert [turn["total"] for turn in game.get("/turns")["items"]] == [5500, 0, 10_000, 0]
    ok(game.send("POST /undo"))
    assert game.get("/turns") == sheet


def test_a_rematch_with_a_starter_and_new_rules_is_made_once(api):
    game = api.start("Ann Bo Cy")
    ok(game.send("PATCH", counted=False, rules={"piggyback": True}))
    wanted = {"first": 3, "rules": {"target": 500}}
    rematch = ok(game.finish().send("POST /rematch", **wanted), 201)
    assert [player["id"] for player in rematch["players"]] == [3, 1, 2]
    assert (rematch["rules"]["target"], rematch["rules"]["piggyback"], rematch["counted"]) == (
        500,
        True,
        True,
    )
    ok(Game(api, rematch["id"]).send("PATCH", seats=[1, 2, 3], rules={"target": 600}))
    for same in wanted, {}:
        assert ok(game.send("POST /rematch", **same))["id"] == rematch["id"]
    for other in {"first": 1}, {"rules": {"target": 600}}:
        refused(game.send("POST /rematch", **other), 409, "rematch_started")
