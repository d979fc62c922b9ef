"""Form fields, as `curl -d` sends them."""

import shlex

import pytest

from ..support.client import OPERATIONS, Game, bearer, example_of, ok, refused


def send(api, path, *fields, method="POST", headers=None):
    """Like curl, it joins the fields and escapes nothing."""
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    body = b"&".join(field if isinstance(field, bytes) else field.encode() for field in fields)
    return api.request(method, path, content=body, headers=form | (headers or {}))


def start(api, *fields):
    return Game(api, ok(send(api, "/games", *fields), 201)["id"])


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        (["players=Åse,Bo"], ["Åse", "Bo"]),
        (["players=%C3%85se, Bo\r\n"], ["Åse", "Bo"]),
        (["players=Berg, Åse", "players=Bo"], ["Berg, Åse", "Bo"]),
        (["players=Tom+%26+Jerry,100%"], ["Tom & Jerry", "100%"]),
        (["players=7,true"], ["7", "true"]),
    ],
)
def test_a_list_is_repeated_or_parted_by_commas(api, fields, names):
    assert list(start(api, *fields).totals) == names


@pytest.mark.parametrize(
    "dice", [["dice=115234"], ["dice=1,1,5,2,3,4"], [f"dice={die}" for die in "115234"]]
)
def test_dice(api, dice):
    game = api.start()
    ok(send(api, f"{game.path}/rolls", *dice, "keep=11", "bank=TRUE", "expected_version=1"))
    assert game.totals == {"Ann": 200, "Bo": 0}


def test_rules_numbers_and_flags(api):
    rules = "rules.preset=nordic", "rules.target=2000", "rules.piggyback=true"
    game = start(api, "players=Åse,Bo", "name=Cabin", "counted=false", *rules)
    made = game.get()
    assert made["rules"] == api.start(preset="nordic", target=2000, piggyback=True).get()["rules"]
    assert (made["name"], made["counted"]) == ("Cabin", False)

    changed = ok(send(api, game.path, "seats=2,1", "name=", method="PATCH"))
    assert (changed["name"], changed["players"][0]["name"]) == (None, "Bo")
    for points in "points=-500", "points=+50":
        ok(send(api, f"{game.path}/adjustments", "player=1", points))
    assert game.totals == {"Bo": 0, "Åse": -450}


@pytest.mark.parametrize(
    ("route", "fields", "pointer", "says"),
    [
        ("POST /turns", ["points=1,000"], "/points", 'not "1,000"'),
        ("POST /turns", ["points=100 50"], "/points", 'not "100 50"'),
        ("POST /turns", ["points=" + "9" * 5000], "/points", "whole number"),
        ("POST /turns", ["points=350", "points=400"], "/points", "once"),
        ("POST /turns", ["points=350", "expected_version="], "/expected_version", "whole number"),
        ("POST /turns", ["points=375"], "/points", "multiple of 50"),
        ("POST /rolls", ["dice=115237"], "/dice", "not '7'"),
        ("POST /rolls", ["dice=115", "dice=234"], "/dice/0", "from 1 to 6"),
        ("POST /rolls", ["dice=115234", "bank=yes"], "/bank", "true or false"),
        ("POST /rolls", ["dice=115234", "bank"], "/bank", "true or false"),
        ("POST /rolls", ["dice=115234", "bnak=true"], "/bnak", "bank"),
        ("POST /rolls", ["dice=115234", "dice.x=1"], "/dice.x", "Unknown"),
        ("POST /players", ["name=Tom&Jerry"], "/Jerry", "Unknown"),
        ("PATCH ", ["rules=nordic"], "/rules", "rules.preset="),
        ("PATCH ", ["rules.target=500", "rules=nordic"], "/rules", "rules.preset="),
        ("PATCH ", ["rules.targt=500"], "/rules/targt", "target"),
        ("PATCH ", ["rules.target=x"], "/rules/target", "whole number"),
        ("PATCH ", ["rules.combinations=111"], "/rules/combinations", "JSON"),
    ],
    ids=range(18),
)
def test_a_wrong_field_is_named_and_nothing_is_stored(api, route, fields, pointer, says):
    game, (method, path) = api.start(), route.split(" ")
    reply = send(api, game.path + path, *fields, method=method)
    error = refused(reply, 422, "invalid_request")["errors"][0]
    assert error["pointer"] == pointer
    assert says in error["detail"]
    assert game.get()["version"] == 1


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        (["players=Åse,Bo".encode("cp1252")], "UTF-8"),
        (["players=%C5se,Bo"], "UTF-8"),
        (["players=a"] * 101, "100 fields"),
        # What cmd.exe leaves of the quotes that sh needs.
        (["'{players:"], "curl -d players=Åse,Bo"),
        (["'players=Åse,Bo'"], "curl -d players=Åse,Bo"),
    ],
    ids=range(5),
)
def test_a_body_that_cannot_be_read(api, fields, says):
    assert says in refused(send(api, "/games", *fields), 400, "malformed_json")["detail"]


def test_a_batch_and_an_import_stay_json(api):
    for path in f"{api.start().path}/moves", "/imports":
        detail = refused(send(api, path, "moves=bank"), 400, "malformed_json")["detail"]
        assert "Send JSON like" in detail


def test_the_form_that_broken_json_is_told_of_is_understood(api):
    owner = bearer(api.new_club())
    told = 0
    for method, path, operation in OPERATIONS:
        if not (isinstance(example := example_of(operation), dict) and example):
            continue
        game = api.start().play("Ann: paper 50")
        url = path.format(id=game.id, number=1, player=1)
        detail = send(api, url, "{", method=method, headers=owner).json()["detail"]
        if options := detail.partition("as in curl ")[2].partition(", or JSON")[0]:
            told += 1
            reply = send(api, url, *shlex.split(options)[1::2], method=method, headers=owner)
            assert reply.status_code not in (400, 422) or "/merges" in path, reply.text
    assert told > 10


def test_a_form_is_retried_safely(api):
    game = api.start()
    for _ in range(2):
        ok(send(api, f"{game.path}/turns", "points=350", headers={"Idempotency-Key": "one"}))
    assert game.totals == {"Ann": 350, "Bo": 0}
