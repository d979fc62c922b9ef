import pytest

from ..support.client import ok, refused


@pytest.mark.parametrize(
    "dice",
    [115234, "115234", "1 1 5 2 3 4", "1,1, 5-2\u20133\t4", "１１５２３４", [1.0, 1, 5, 2, 3, 4]],
)
def test_dice_as_people_type_them(api, dice):
    assert ok(api.post("/scores", json={"dice": dice}))["dice"] == [1, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("content_type", "encoding"),
    [
        (None, "utf-8"),
        ("application/x-www-form-urlencoded", "utf-8"),
        ("text/plain;charset=UTF-8", "utf-8-sig"),
        ("application/json", "utf-16"),
        ("application/merge-patch+json", "utf-8"),
    ],
)
def test_bodies_as_tools_send_them(api, content_type, encoding):
    headers = {"Content-Type": content_type} if content_type else {}
    body = '{"players": ["Åse", "a=b&c+d"]}\r\n'.encode(encoding)
    game = ok(api.post("/games", content=body, headers=headers), 201)
    assert [player["name"] for player in game["players"]] == ["Åse", "a=b&c+d"]


def test_an_empty_list_counts_as_left_out_where_it_could_mean_nothing_else(api):
    game = api.start(combinations=[{"dice": [2, 3, 4], "points": 200}])
    move = {"type": "declare_turn", "points": 350, "dice": [], "keep": [], "seats": []}
    ok(game.send("POST /moves", moves=[move]))
    assert game.totals == {"Ann": 350, "Bo": 0}
    changed = ok(game.send("PATCH ", seats=[], rules={"combinations": []}))
    assert changed["rules"]["combinations"] == []
    refused(game.send("POST /rolls", dice=[]), 422, "invalid_request")


def test_a_body_with_no_required_field_may_be_left_out(api):
    assert ok(api.post(f"{api.start().path}/farkles"))["version"] == 2


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{player: 1}", "line 1, column 2"),
        (b"player=1", "line 1, column 1"),
        (b'{"player": NaN}', "NaN"),
        (b'{"player": 1, "player": 2}', "twice"),
        (b'{"player": ' + b"9" * 5000 + b"}", "too long"),
        (b"[" * 17 + b"]" * 17, "nests"),
        (b"[" * 60_000, "nests"),
        (b"{%s}" % b",".join(b'"%d": 0' % field for field in range(101)), "100 fields"),
        ('{"Åse": 1}'.encode("cp1252"), "UTF-8"),
    ],
    ids=range(9),
)
def test_a_broken_body_is_never_read_as_empty(api, body, cause):
    game = api.start()
    assert (
        cause
        in refused(api.post(f"{game.path}/farkles", content=body), 400, "malformed_json")["detail"]
    )
    assert game.get()["version"] == 1


def test_a_body_of_another_type_is_refused(api):
    reply = api.post("/games", files={"players": (None, "Ann,Bo")})  # as curl -F sends it
    for told in "multipart/form-data", "curl -d players=", "application/json":
        assert told in refused(reply, 400, "malformed_json")["detail"]


def test_brackets_in_a_name_are_not_nesting(api):
    names = ['"' + "[" * 39, "\\", "{" * 40]
    assert list(api.start(names).totals) == names


def test_a_body_stops_at_64_kib(api):
    ok(api.post("/scores", content=b'{"dice": "1"}'.ljust(65_536)))
    assert refused(api.post("/scores", content=b" " * 65_537), 413, "too_large")["limit"] == 65_536


@pytest.mark.parametrize(
    ("path", "body", "pointer", "code"),
    [
        *(
            ("/rolls", f'{{"dice": [1, {die}]}}', "/dice/1", "wrong_type")
            for die in ("true", "1.5", '"1"', "[]", "1e999")
        ),
        *(("/rolls", f'{{"dice": [{die}]}}', "/dice/0", "out_of_range") for die in (0, 7)),
        ("/rolls", '{"dice": "11523x"}', "/dice", "out_of_range"),
        ("/rolls", '{"dice": 115230}', "/dice", "out_of_range"),
        *(("/rolls", f'{{"dice": {dice}}}', "/dice", "wrong_type") for dice in (-115, 1.5, "true")),
        ("/rolls", '{"dice": ""}', "/dice", "wrong_length"),
        ("/rolls", '{"dice": "1111111"}', "/dice", "wrong_length"),
        ("/rolls", '{"dice": null}', "/dice", "null"),
        ("/rolls", "", "/dice", "required"),
        ("/rolls", '{"dice": "1", "bank": "yes"}', "/bank", "wrong_type"),
        ("/rolls", '{"dice": "1", "keep": "1", "keep_best": true}', "/keep_best", "conflict"),
        ("/banks", '{"a/b": 1}', "/a~1b", "unknown_field"),
        ("/banks", '{"\\ud800": 1}', "/?", "unknown_field"),
        ("/banks", "[]", "", "wrong_type"),
        ("/banks", "null", "", "wrong_type"),
        ("/banks?player=1", "", "/player", "unknown_field"),
        *(
            ("/turns", f'{{"points": {points}}}', "/points", "out_of_range")
            for points in (-50, 75, 1_000_050)
        ),
        *(
            ("/players", f'{{"name": "{name}"}}', "/name", "invalid_name")
            for name in (" ", "a\\u0000", "\\udc00")
        ),
    ],
)
def test_a_wrong_field_is_pointed_at(api, path, body, pointer, code):
    game = api.start()
    (error,) = refused(api.post(game.path + path, content=body), 422, "invalid_request")["errors"]
    assert (error["pointer"], error["code"]) == (pointer, code)
    assert game.get()["version"] == 1


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"players": ["Ann"]}, "2 to 20"),
        ({"players": list("abcdefghi")}, "seats 8"),
        ({"players": ["Åse", "A\u030aSE"]}, "already called Åse"),
        ({"players": "Ann Bo"}, "array"),
        ({"rules": {"preset": "nordik"}}, "standard, nordic, boxed, zilch, tavern"),
        ({"rules": {"three_pair": 750}}, "three_pairs"),
        ({"rules": {"ending": ["immediate"]}}, "final_round"),
        ({"rules": {"target": 10_001}}, "multiple of 50"),
        ({"rules": {"single_five": 0}}, "from 50"),
    ],
)
def test_a_game_that_cannot_be(api, body, says):
    reply = api.post("/games", json={"players": ["Ann", "Bo"], **body})
    assert says in refused(reply, 422, "invalid_request")["detail"]


def test_more_dice_than_the_rules_have(api):
    reply = api.post("/scores", json={"dice": "111111", "rules": {"dice_count": 5}})
    refused(reply, 422, "invalid_request")


@pytest.mark.parametrize(
    "query",
    [
        "limit=201",
        "limit=0",
        "limit=x",
        "limit=1&limit=2",
        "after=-1",
        "after=" + "9" * 30,
        "afer=1",
    ],
)
def test_a_wrong_query(api, query):
    refused(api.get(f"{api.start().path}/events?{query}"), 422, "invalid_request")


@pytest.mark.parametrize(
    "path", ["/nowhere", "/games/unknown", "/games//rolls", "/scorepad/%2e%2e/app.py", "/docs/x%00"]
)
def test_what_is_not_there(api, path):
    refused(api.get(path), 404, "not_found")


def test_a_nul_in_an_id_does_not_reach_the_database(api):
    refused(api.get("/games/a%00b"), 404, "not_found")


def test_a_wrong_method_is_told_the_right_ones(api):
    reply = api.get(f"{api.start().path}/rolls")
    refused(reply, 405, "method_not_allowed")
    assert reply.headers["Allow"] == "OPTIONS, POST"


def test_a_fault_is_a_problem_too_and_is_logged_without_the_id(api, monkeypatch, caplog):
    game = api.start()
    monkeypatch.setattr(api.store.read, "game", lambda _: 1 / 0)
    refused(api.get(game.path), 500, "internal_error")
    assert "ZeroDivisionError" in caplog.text
    assert game.id not in caplog.text
