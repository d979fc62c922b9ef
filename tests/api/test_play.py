from ..support.client import ok, refused


def test_a_new_game(api):
    reply = api.post("/games", json={"players": [" Åse ", "Bo"], "name": "Cabin"})
    game = ok(reply, 201)
    assert reply.headers["Location"] == f"/games/{game['id']}"
    assert (game["name"], game["version"], game["status"]) == ("Cabin", 1, "playing")
    assert game["players"][0] == {
        **{"id": 1, "name": "Åse", "total": 0, "rank": 1, "active": True, "began": False},
        **{"played": False, "opened": False, "farkles_in_a_row": 0, "reached_at": 0},
    }
    assert (game["rules"]["target"], game["last"], game["undoable"]) == (10_000, None, None)
    assert ok(api.get(reply.headers["Location"])) == game


def test_a_roll_waits_with_its_best_keep_first(api):
    game = api.start()
    turn = ok(game.send("POST /rolls", dice=[1, 1, 5, 2, 3, 4]))["turn"]
    assert (turn["roll"], turn["dice_left"]) == ([1, 1, 2, 3, 4, 5], 6)
    assert turn["keep_options"][0] == {"dice": [1, 1, 5], "points": 250, "dice_left": 3}

    kept = ok(game.send("POST /keeps", dice=[1, 1]))
    assert (kept["turn"]["points"], kept["turn"]["dice_left"], kept["turn"]["roll"]) == (
        200,
        4,
        None,
    )
    assert kept["last"] == {
        **{"turn": 1, "player": 1, "outcome": "kept"},
        **{"dice": [1, 1, 2, 3, 4, 5], "keep": [1, 1], "points": 200, "change": 0},
    }
    assert " ".join(kept["allowed"]) == "roll bank declare_keep declare_farkle undo join finish"
    assert kept["undoable"] == {"version": 3, "type": "keep", "player": 1}


def test_a_whole_game(api):
    game = api.start("Ann Bo Cy", target=2000)
    game.play("Ann: 111555 keep 111555, 223466", "Bo: 111222 keep 111222, 111346 bank")
    assert game.get()["final_round"] == {"started_by": 2, "remaining": [3, 1]}
    end = game.play("Cy: paper 2200", "Ann: aside 1, bank").get()
    assert (end["status"], end["turn"], end["winners"]) == ("finished", None, [2, 3])
    assert [player["rank"] for player in end["players"]] == [3, 1, 1]
    refused(game.send("POST /farkles"), 409, "game_finished")
    reopened = ok(game.send("POST /undo"))
    assert (reopened["status"], reopened["winners"]) == ("final_round", [])


def test_a_farkle_shows_its_loss_and_its_penalty_apart(api):
    game = api.start(farkle_penalty=500, farkle_penalty_after=1).play("Ann: aside 3335, 23")
    assert (game.get()["last"]["points"], game.get()["last"]["change"]) == (350, -500)


def test_a_refusal_gives_its_facts_and_changes_nothing(api):
    game = api.start(preset="nordic")
    before = game.get()
    problem = refused(
        game.send("POST /rolls", dice="333344", keep="333344"), 409, "keep_does_not_score"
    )
    assert (problem["dice"], problem["keep_options"][0]["points"]) == ([4, 4], 600)
    assert problem["detail"].startswith("The 4 4 score nothing. From 3 3 3 3 4 4 you can keep")
    assert (
        refused(game.send("POST /rolls", dice="333344", bank=True), 409, "below_minimum")["minimum"]
        == 1000
    )
    assert game.get() == before


def test_the_guards(api):
    game = api.start().play("Ann: paper 100")
    stale = game.send("POST /farkles", expected_version=1, player=1)
    assert refused(stale, 409, "stale_version")["current_version"] == 2
    assert (
        refused(game.send("POST /farkles", player=1), 409, "not_your_turn")["current_player"] == 2
    )
    refused(game.send("POST /undo", player=3), 409, "not_your_turn")
    ok(game.send("POST /undo", expected_version=2, player=1))


def test_a_poll_is_answered_with_304_until_the_game_changes(api):
    game = api.start()
    tag = api.get(game.path).headers["ETag"]
    for held in tag, f"W/{tag}", f'"0", {tag}', "*":
        reply = api.get(game.path, headers={"If-None-Match": held})
        assert (reply.status_code, reply.headers["ETag"], reply.content) == (304, tag, b"")
    game.play("Ann: farkle")
    assert ok(api.get(game.path, headers={"If-None-Match": tag}))["version"] == 2


def test_corrections(api):
    game = api.start(opening_minimum=500).play("Ann: paper 500", "Bo: farkle", "Ann: paper 50")
    refused(game.send("PUT /turns/1", points=300), 409, "below_minimum")
    conflict = refused(game.send("PUT /turns/1", points=0), 409, "correction_conflict")
    assert (conflict["version"], conflict["turn"]) == (4, 3)
    refused(game.send("PUT /turns/4", points=500), 404, "not_found")
    ok(game.send("PUT /turns/2", points=600))
    assert game.totals == {"Ann": 550, "Bo": 600}


def test_a_forgotten_turn_is_inserted_and_a_doubled_one_removed(api):
    game = api.start().play("Ann: paper 100", "Bo: 111234 bank")
    entry = ok(game.send("POST /turns", before=2, points=300))["entry"]
    assert (entry["type"], entry["before"], entry["player"]) == ("insert_turn", 2, 2)
    assert game.totals == {"Ann": 1100, "Bo": 300}
    assert game.get("/turns")["items"][2]["rolls"][0]["dice"] == [1, 1, 1, 2, 3, 4]
    assert ok(game.send("DELETE /turns/1"))["undoable"]["type"] == "remove_turn"
    assert game.totals == {"Ann": 300, "Bo": 1000}
    refused(game.send("DELETE /turns/3"), 404, "not_found")
    refused(game.send("DELETE /turns/1", expected_version=1), 409, "stale_version")
    refused(game.send("POST /turns", points=50, drop_later=True), 422, "invalid_request")


def test_a_removal_takes_its_options_in_the_query(api):
    game = api.start(opening_minimum=500).play("Ann: paper 500", "Bo: farkle", "Ann: paper 50")
    refused(game.send("DELETE /turns/1"), 409, "correction_conflict")
    assert ok(api.delete(f"{game.path}/turns/1?drop_later=true"))["entry"]["dropped_from"] == 4


def test_a_wrong_winner_is_put_right_after_the_rematch_and_in_an_export(api):
    game = api.start(target=1000).play("Ann: paper 1000", "Bo: paper 500")
    rematch = ok(game.send("POST /rematch"), 201)["id"]
    mended = ok(game.send("PUT /turns/1", points=100))
    assert (mended["status"], mended["winners"], mended["rematch"]) == ("finished", [2], rematch)
    assert ok(api.post("/imports", json=game.get("/export")), 201)["winners"] == [2]


def test_scores_and_presets_need_no_game(api):
    assert ok(api.post("/scores", json={"dice": "223344"}))["farkle"] is True
    boxed = ok(api.post("/scores", json={"dice": "333344", "rules": {"preset": "boxed"}}))
    assert (boxed["farkle"], boxed["keep_options"][0]["points"]) == (False, 1500)
    presets = api.all_of("/presets?limit=2")
    assert [preset["name"] for preset in presets] == [
        "standard",
        "nordic",
        "boxed",
        "zilch",
        "tavern",
    ]
    assert api.start(**presets[1]["rules"]).get()["rules"] == presets[1]["rules"]


def test_a_scoring_table_to_show(api):
    table = ok(api.post("/scoring-tables", json={"rules": {"preset": "zilch", "dice_count": 5}}))
    rows = {"".join(map(str, row["dice"])): row["points"] for row in table["combinations"]}
    assert rows == {
        **{"1": 100, "5": 50, "111": 1000, "222": 200, "333": 300, "444": 400, "555": 500},
        **{"666": 600, "2222": 400, "22222": 800, "23346": 500},
    }


def test_health(api):
    assert ok(api.get("/health")) == {"status": "ok"}
