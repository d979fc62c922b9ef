from datetime import timedelta
from uuid import uuid4

import pytest

from scorekeeper.store.games import receipts

from ..support.client import OPERATIONS, bearer, example_of, ok, refused


def once(key="a"):
    return {"Idempotency-Key": key}


def test_a_repeat_gets_the_first_reply_even_after_later_moves(api):
    game = api.start().play("Ann: aside 555")
    first = game.send("POST /banks", once(), expected_version=2)
    game.play("Bo: paper 100", "Ann: aside 555")
    again = game.send("POST /banks", once(), expected_version=2)
    assert (again.content, again.headers["Idempotent-Replayed"]) == (first.content, "true")
    assert "Idempotent-Replayed" not in first.headers
    assert game.totals == {"Ann": 500, "Bo": 100}


def test_every_write_in_the_spec_is_done_once(api):
    game = api.start()
    for method, path, operation in OPERATIONS:
        if (
            path.startswith("/games/")
            and method != "GET"
            and operation["operationId"] != "delete_game"
        ):
            url = path.format(id=game.id, number=1, player=3 if method == "DELETE" else 1)
            request = {"json": example_of(operation), "headers": once(operation["operationId"])}
            first, version = api.request(method, url, **request), game.get()["version"]
            again = api.request(method, url, **request)
            assert first.is_success, first.text
            assert (again.status_code, again.content) == (first.status_code, first.content)
            assert game.get()["version"] == version


def test_the_body_is_compared_as_parsed(api):
    url = f"{api.start().path}/turns"
    ok(api.post(url, content='{"points": 50, "player": 1}', headers=once()))
    again = api.post(url, content='{"player":1,\n"points":50}', headers=once())
    assert again.headers["Idempotent-Replayed"] == "true"


def test_a_key_is_for_one_request_in_one_game(api):
    game = api.start()
    ok(game.send("POST /turns", once(), points=50))
    refused(game.send("POST /turns", once(), points=100), 422, "idempotency_key_reused")
    refused(game.send("PUT /turns/1", once(), points=50), 422, "idempotency_key_reused")
    refused(game.send("DELETE", once()), 422, "idempotency_key_reused")
    ok(api.start().send("POST /turns", once(), points=100))


def test_a_refusal_is_not_remembered(api):
    game = api.start()
    refused(game.send("POST /banks", once()), 409, "roll_required")
    ok(game.play("Ann: aside 1").send("POST /banks", once()))


def test_access_comes_before_a_replay(api):
    game = api.start(key=api.new_club())
    ok(game.send("POST /farkles", once()))
    refused(api.post(f"{game.path}/farkles", headers=once()), 401, "unauthorized")


@pytest.mark.parametrize("route", ["/games", "/imports"])
def test_a_creation_key_is_long_and_belongs_to_one_club_for_a_day(api, route, monkeypatch):
    body = {"players": ["Ann", "Bo"]} if route == "/games" else api.start().get("/export")

    def create(key, club=None):
        return api.post(route, json=body, headers=once(key) | bearer(club))

    refused(create("fifteen-letters"), 422, "invalid_request")
    key = uuid4().hex
    first, again = create(key), create(key)
    assert ok(first, 201) == ok(again, 201)
    assert again.headers["Location"] == first.headers["Location"]
    assert ok(create(key, api.new_club()), 201)["id"] != first.json()["id"]

    now = receipts.now
    monkeypatch.setattr(receipts, "now", lambda by=timedelta(): now(by + timedelta(hours=24)))
    assert ok(create(key), 201)["id"] != first.json()["id"]
