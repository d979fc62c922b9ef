"""A turn as one typed line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ..support.client import bearer, ok, refused

JSON = {"Accept": "application/json"}
ROLL = [1, 1, 2, 3, 4, 5]


def typed(game, line, headers=None):
    return game.api.post(f"{game.path}/play", content=line, headers=headers)


def logged(game):
    """The latest entry, without what every entry has."""
    entry = game.get("/events")["items"][-1]
    return {name: entry[name] for name in entry.keys() - {"version", "at", "player"}}


@pytest.mark.parametrize(
    ("before", "lines", "entry"),
    [
        (
            [],
            ["115234", " 1 1 5 2 3 4\r\n", "1,1,5,2-3-4", "115,234"],
            {"type": "roll", "dice": ROLL},
        ),
        (
            [],
            ["115234 keep 11", "115234K1 1", "１１５２３４ Keep 11"],
            {"type": "roll", "dice": ROLL, "keep": [1, 1]},
        ),
        (
            [],
            ["115234 bank", "115234b", "115234 k 511, BANK", '"115234 bank"', "\ufeff115234\tb"],
            {"type": "roll", "dice": ROLL, "keep": [1, 1, 5], "bank": True},
        ),
        (["115234"], ["15", "keep 15", "k51"], {"type": "keep", "dice": [1, 5]}),
        (["115234"], ["15 bank", "k15b"], {"type": "keep", "dice": [1, 5], "bank": True}),
        (["115234"], ["bank", "B"], {"type": "keep", "dice": [1, 1, 5], "bank": True}),
        ([], ["keep 15"], {"type": "declare_keep", "dice": [1, 5]}),
        (["k1"], ["keep 222 bank"], {"type": "declare_keep", "dice": [2, 2, 2], "bank": True}),
        (["k1"], ["bank"], {"type": "bank"}),
        ([], ["1050", "1,050", "1 050", "1\u202f050"], {"type": "declare_turn", "points": 1050}),
        ([], ["farkle", "0", "F"], {"type": "declare_farkle"}),
        (["k1"], ["farkle", "0"], {"type": "declare_farkle"}),
        (["350"], ["undo", "u"], {"type": "undo", "undoes": 2}),
        (["350", "u"], ["Redo"], {"type": "redo", "redoes": 2}),
        (["k15b"], ["piggyback"], {"type": "piggyback"}),
    ],
)
def test_a_line_is_one_ordinary_entry(api, before, lines, entry):
    for line in lines:
        game = api.start(piggyback=True)
        for earlier in before:
            typed(game, earlier).raise_for_status()
        assert ok(typed(game, line, JSON))["version"] == len(before) + 2
        assert logged(game) == entry


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("115234 Bnak", "Bnak"),
        ("115234 banks", "banks"),
        ("115234 kep 11", "kep"),
        ("115234 keep", "keep"),
        ("11523x", "11523x"),
        ("115237", "115237"),
        ("1152341", "1152341"),
        ("115234 keep 10", "10"),
        ("bank 115234", "115234"),
        ("350 bank", "bank"),
        ("undo undo", "undo"),
        ("-350", "-350"),
        ("35.0", "35.0"),
        ("3,50", "3,50"),
        ("360", "360"),
        ("2000000", "2000000"),
        ("350\n400", "400"),
        ("1" * 5000 + "0", "1" * 40),
        ('{"dice": 1}', '{"dice":'),
        ("p\u0131ggyback", "p\u0131ggyback"),
        ("\x1b[2J", "?[2J"),
        (b"b\xe5nk", "b\ufffdnk"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_anything_else_is_named_with_the_forms(api, line, word):
    game = api.start()
    reply = typed(game, line)
    assert (reply.status_code, game.get()["version"]) == (422, 1)
    assert reply.text.startswith(f'"{word}" ')
    assert "115234 keep 11" in reply.text


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*'0156,- kbfu\n"٣²ſ', "keep", "bank", "115234", "50"])))
def test_a_line_is_entered_or_refused(api, words):
    game = api.start()
    reply = typed(game, "".join(words))
    assert reply.status_code in (200, 409, 422)
    assert reply.is_success or game.get()["version"] == 1


def test_an_empty_line_shows_the_game_and_writes_nothing(api):
    game = api.start()
    assert typed(game, " \n").text.splitlines() == [
        "Players: Ann (id 1), Bo (id 2)",
        "Ann is up: roll 6 dice.",
        "Round 1, to 10,000:  > Ann 0   Bo 0",
    ]
    assert ok(typed(game, "", JSON))["version"] == 1


@pytest.mark.parametrize(
    ("query", "headers", "kind"),
    [
        ("", {"Content-Type": "application/x-www-form-urlencoded"}, "text/plain"),
        ("", {"Content-Type": "application/json"}, "text/plain"),
        ("", {"Content-Type": "image/png", "Accept": "text/html,*/*;q=0.8"}, "text/plain"),
        ("", {"Accept": "text/plain, application/json;q=0.5"}, "text/plain"),
        ("", {"Accept": "application/json, text/plain, */*"}, "application/json"),
        ("?format=json", {}, "application/json"),
    ],
)
def test_the_reply_is_text_unless_json_is_asked_for(api, query, headers, kind):
    reply = api.post(f"{api.start().path}/play{query}", content="350", headers=headers)
    assert (reply.status_code, reply.headers["Content-Type"].split(";")[0]) == (200, kind)


def test_a_refusal_says_what_to_type(api):
    game = api.start()
    assert "or keep and then only those set aside. (409" in typed(game, "15").text
    typed(game, "115234")
    assert "Type the dice to keep, or undo. (409 keep_required)" in typed(game, "f").text


def test_a_line_has_the_guards_of_a_write(api):
    key = api.new_club()
    game = api.start(key=key)
    refused(typed(game, "115234", JSON), 401, "unauthorized")
    held = bearer(key) | {"If-Match": typed(game, "", bearer(key)).headers["ETag"]}
    once = held | {"Idempotency-Key": "a"}
    # Read anew, the second would be the keep of the first.
    first, again = typed(game, "111555", once), typed(game, "111555", once)
    assert (again.text, again.headers["Idempotent-Replayed"]) == (first.text, "true")
    refused(typed(game, "bank", once | JSON), 422, "idempotency_key_reused")
    refused(typed(game, "bank", held | JSON), 412, "stale_version")
    assert game.get()["version"] == 2
