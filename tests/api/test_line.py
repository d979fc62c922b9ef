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
        (
            [],
            ["115234 keep", "115234k", "115234 keep all"],
            {"type": "roll", "dice": ROLL, "keep": [1, 1, 5]},
        ),
        (["115234"], ["keep", "k", "Keep all"], {"type": "keep", "dice": [1, 1, 5]}),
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
        ([], ["10 500", "10,500"], {"type": "declare_turn", "points": 10500}),
        (
            ["350"],
            ["fix 1 1050", "FIX #1 1 050", "fix1 1,050"],
            {"type": "correct", "turn": 1, "points": 1050},
        ),
        (["350"], ["fix 1 0", "fix 1 farkle"], {"type": "correct", "turn": 1, "points": 0}),
        (["350"], ["insert 1 50"], {"type": "insert_turn", "before": 1, "points": 50}),
        (["350"], ["remove 1"], {"type": "remove_turn", "turn": 1}),
        (["350"], ["finish"], {"type": "finish"}),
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
        ("115234 keep some", "some"),
        ("100 50", "50"),
        ("350 350", "350"),
        ("50 100", "100"),
        ("350,350", "350,350"),
        ("3 5 0", "3 5 0"),
        ("fix 1 350 350", "350"),
        ("fix 500", "fix 500"),
        ("fix 1 050", "fix 1 050"),
        ("fix 1 360", "360"),
        ("a" + "\u0301\u0316" * 16_000, ("a" + "\u0301\u0316" * 20)[:40]),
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
@given(
    st.lists(st.sampled_from([*'0156,- kbfu\n"٣²ſ', "keep", "all", "fix", "bank", "115234", "50"]))
)
def test_a_line_is_entered_or_refused(api, words):
    game = api.start()
    reply = typed(game, "".join(words))
    assert reply.status_code in (200, 404, 409, 422)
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


def test_keep_all_takes_every_die_that_scores_even_for_fewer_points(api):
    rules = {"four_and_pair": 500, "four_alike": 1000}
    assert "kept 2 2 2 2 and has 1,000" in typed(api.start(**rules), "222233 keep").text
    assert "has 500 with hot dice" in typed(api.start(**rules), "222233 keep all").text
    assert "Ann rolled 2 2 3 3 4 6 and farkled" in typed(api.start(), "223346 keep all").text
    assert "(409 wrong_dice_count)" in typed(api.start(dice_count=5), "111555 keep all").text
    assert "must be named, as in keep 15" in typed(api.start(), "keep all").text


def test_a_whole_game_with_a_correction_and_the_sheet(api):
    game = api.start(target=1000)
    for line in "115234k", "552b", "3500", "farkle":
        reply = typed(game, line)
    assert "Bo wins" in reply.text
    assert typed(game, "fix 2 350").text.startswith("Turn 2 was corrected from 3,500 to 350")
    assert typed(game, "finish").text.startswith("The game was ended early.")
    assert typed(game, "Sheet").text.splitlines() == [
        "Round |            Ann |             Bo",
        "------+----------------+---------------",
        "    1 | #1   +350  350 | #2   +350  350",
        "    2 | #3 farkle  350 |               ",
        "------+----------------+---------------",
        "Total |            350 |            350",
    ]
    assert ok(typed(game, "sheet", JSON))["version"] == 7


def test_a_correction_that_later_play_does_not_fit_can_drop_it(api):
    game = api.start(target=1000).play("Ann: paper 50", "Bo: paper 50", "Ann: paper 50")
    assert "again with drop after it" in typed(game, "fix 1 1000").text
    assert "was dropped. Ann wins." in typed(game, "fix 1 1000 drop").text


def test_every_form_in_the_help_is_understood(api):
    game = api.start()
    forms = [line[:16].split(",")[0] for line in typed(game, "help").text.splitlines()]
    assert len(forms) > 10
    assert {typed(game, form).status_code for form in forms} <= {200, 404, 409}


@pytest.mark.parametrize("line", ["350", "undo", ""])
def test_a_line_after_a_rematch_is_told_of_it(api, line):
    game = api.start().play("Ann: paper 50").finish()
    rematch = game.send("POST /rematch").json()["id"]
    assert f"The rematch is another game, with the id {rematch}." in typed(game, line).text
