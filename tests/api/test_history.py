import csv
import io

from wcwidth import wcswidth

from ..support.client import ok


def sheet(game, format):
    return game.api.get(f"{game.path}/scoresheet", params={"format": format})


def test_turns_hold_their_rolls(api):
    game = api.start().play("Ann: 112346, keep 11, aside 5, 234", "Bo: paper 300", "Ann: aside 1")
    first, second = api.all_of(f"{game.path}/turns?limit=1")
    assert first == {
        **{"number": 1, "round": 1, "player": 1, "outcome": "farkle", "declared": True},
        **{"points": 250, "taken_over": 0, "change": 0, "total": 0},
        "rolls": [
            {"dice": [1, 1, 2, 3, 4, 6], "keep": [1, 1], "points": 200},
            {"dice": None, "keep": [5], "points": 50},
            {"dice": [2, 3, 4], "keep": None, "points": 0},
        ],
    }
    assert (second["total"], second["declared"], second["rolls"]) == (300, True, [])


def test_the_log_keeps_what_was_undone_with_player_and_keep_filled_in(api):
    game = api.start()
    ok(game.send("POST /rolls", dice="112346", bank=True))
    ok(game.send("POST /undo"))
    create, roll, undo = api.all_of(f"{game.path}/events?limit=2")
    assert (create["version"], create["type"]) == (1, "create")
    assert (roll["player"], roll["keep"], roll["bank"]) == (1, [1, 1], True)
    assert (undo["type"], undo["undoes"], undo["at"]) == ("undo", 2, game.get()["updated_at"])
    assert game.get("/events?after=2")["items"] == [undo]
    assert game.get("/events?after=2147483647") == game.get("/turns") == {"items": [], "next": None}


def test_the_sheet_has_a_row_per_round(api):
    game = api.start().play("Ann: paper 500", "Bo: paper 1000", "Ann: farkle")
    ok(game.send("POST /players", name="Cy"))
    game.play("Bo: paper 50", "Cy: paper 100", "Ann: paper 300")
    assert sheet(game, "text").text.splitlines() == [
        "Round |             Ann |              Bo |              Cy",
        "------+-----------------+-----------------+----------------",
        "    1 | #1   +500   500 | #2  +1000  1000 |                ",
        "    2 | #3 farkle   500 | #4    +50  1050 | #5   +100   100",
        "    3 | #6   +300   800 |                 |                ",
        "------+-----------------+-----------------+----------------",
        "Total |             800 |            1050 |             100",
    ]


def test_wide_names_stay_in_their_columns(api):
    game = api.start(["李雷", "👩\u200d👩\u200d👧", "❤\ufe0f", "🇳🇴 Åse", "q\u0307"]).play(
        "李雷: paper 50"
    )
    assert len({wcswidth(line) for line in sheet(game, "text").text.splitlines()}) == 1


def test_the_csv_opens_in_excel_and_no_name_is_a_formula(api):
    names = ["Åse", "=1+1", "-2", "@a", "a;=1", 'b,"c"']
    game = api.start(names, farkle_penalty=50, farkle_penalty_after=1).play("Åse: farkle")
    reply = sheet(game, "csv")
    assert reply.content.startswith(b"\xef\xbb\xbf")
    head, row, total = csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))
    assert head[1::2] == ["Åse", "'=1+1", "'-2", "'@a", "a;'=1", 'b,"c"']
    assert (head[4], row[:4], total[:3]) == (
        "'=1+1 total",
        ["1", "-50", "-50", ""],
        ["Total", "", "-50"],
    )


def test_semicolons_for_an_excel_that_wants_them(api):
    game = api.start(["Åse", "a,=1"])
    reply = api.get(f"{game.path}/scoresheet?format=csv&separator=semicolon")
    assert reply.text.splitlines()[0] == "\ufeffRound;Åse;Åse total;a,'=1;a,'=1 total"
