from ..support.client import ok, refused


def test_join_rename_and_sit_out(api):
    game = api.start().play("Ann: paper 100", "Bo: aside 1")
    assert refused(game.send("POST /players", name="ann"), 409, "name_taken")["name"] == "Ann"
    ok(game.send("POST /players", name="Cy"))
    after = ok(game.send("PATCH /players/1", name="Anne", active=False))
    changed = {"id": 1, "name": "Anne", "total": 100, "rank": 1, "active": False}
    assert changed.items() <= after["players"][0].items()
    assert (after["turn"]["player"], after["turn"]["points"]) == (2, 100)
    refused(game.send("PATCH /players/3", active=False), 409, "too_few_players")
    refused(game.send("PATCH /players/4", active=False), 404, "not_found")


def test_a_rematch_is_made_once(api):
    game = api.start("Ann Bo Cy", preset="tavern")
    refused(game.send("POST /rematch"), 409, "game_not_finished")
    rematch = game.finish().rematch().get()
    assert [(p["id"], p["name"]) for p in rematch["players"]] == [(2, "Bo"), (3, "Cy"), (1, "Ann")]
    assert (rematch["rules"], rematch["turn"]["player"]) == (game.get()["rules"], 2)
    assert ok(game.send("POST /rematch")) == rematch
    old = game.get()
    assert (old["rematch"], old["version"], old["undoable"]) == (rematch["id"], 3, None)
    refused(game.send("POST /undo"), 409, "rematch_started")


def test_deleting_a_rematch_joins_its_neighbours_or_frees_the_game_before_it(api):
    first = api.start().finish()
    second = first.rematch().finish()
    third = second.rematch()
    assert second.send("DELETE").status_code == 204
    refused(api.get(second.path), 404, "not_found")
    refused(second.send("DELETE"), 404, "not_found")
    assert (first.get()["rematch"], third.get()["version"]) == (third.id, 1)
    assert third.send("DELETE").status_code == 204
    assert first.get()["rematch"] is None
    assert ok(first.send("POST /undo"))["status"] == "playing"


def test_a_delete_honours_the_expected_version(api):
    game = api.start().play("Ann: farkle")
    refused(game.send("DELETE", expected_version=1), 409, "stale_version")
    assert game.get()["version"] == 2
