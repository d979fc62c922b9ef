"""Mending the sheet and changing the table, with the server and without it."""

import pytest
from playwright.sync_api import expect

from ..support.client import ok
from ..support.long_games import imported
from .clubs import SMALL


@pytest.fixture
def phone(new_phone, wifi):
    return new_phone(wifi, viewport=SMALL)


def with_bos_second_turn_forgotten(api):
    game = api.start("Ann Bo Cy").play("Ann: paper 100", "Bo: paper 200", "Cy: paper 300")
    return game.play("Ann: paper 400", "Bo: 111234 bank", "Cy: farkle", "Ann: paper 50")


def crowned_by_a_typo(api):
    return api.start(target=1000).play("Ann: paper 1000", "Bo: paper 500")


def cells(phone):
    return phone.page.get_by_role("dialog").locator(".cell")


def test_a_forgotten_turn_is_shown_before_it_is_saved_and_one_undo_takes_it_back(phone, server):
    game = with_bos_second_turn_forgotten(server.api)
    phone.open(game)
    phone.tap("Sheet", "Bo, round 2: +1,000, 1,200")
    phone.look_at("mend a turn")
    phone.tap("Insert a turn before this")
    phone.sees("What did Bo score in round 2?")
    phone.enter_points("350")
    phone.sees("Bo gets 350 in round 2, and the turns from there on move one seat forward.")
    phone.sees("Cy is then up.")
    expect(cells(phone)).to_have_text(
        [
            *("Ann550500", "Bo1,200600", "Cy3001,300"),
            *("Ann+400500", "Bo+1,000+350550", "CyFarkle+1,0001,300"),
            *("Ann+50Farkle500", "Bo+50600"),
        ]
    )
    phone.look_at("who gets what")
    assert game.get()["version"] == 8
    phone.tap("Save", "Play")
    phone.sees_totals("500", "600", "1,300")
    phone.waits_until(lambda: game.totals == {"Ann": 500, "Bo": 600, "Cy": 1300})
    assert game.get("/turns")["items"][5]["rolls"][0]["dice"] == [1, 1, 1, 2, 3, 4]
    phone.press(phone.page.locator(".undo"))
    phone.waits_until(lambda: game.totals == {"Ann": 550, "Bo": 1200, "Cy": 300})


def test_undoing_an_insertion_gives_nobody_another_players_dice(phone, server):
    phone.open(server.api.start("Ann Bo Cy").play("Ann: aside 1 bank", "Bo: aside 444 bank"))
    phone.tap("Sheet", "Bo, round 1: +400, 400", "Insert a turn before this")
    phone.enter_points("350")
    phone.tap("Save", "Play")
    phone.press(phone.page.locator(".undo"))
    phone.sees_totals("100", "400", "0")
    phone.roll("5")
    phone.page.keyboard.press("b")
    phone.sees_totals("100", "400", "50")


def test_the_dice_in_the_tray_move_along_with_their_turn(phone, server):
    phone.open(server.api.start("Ann Bo Cy").play("Ann: paper 100", "Bo: paper 400"))
    phone.roll("111")
    phone.tap("Sheet", "Bo, round 1: +400, 400", "Insert a turn before this")
    phone.enter_points("350")
    phone.tap("Save", "Play")
    phone.roll("5")
    phone.page.keyboard.press("b")
    phone.sees_totals("1,150", "350", "400")


def test_the_sheet_and_the_table_are_changed_with_no_server(phone, wifi, server):
    game = server.api.start("Ann Bo Cy", max_players=3)
    game.play("Ann: paper 5000", "Bo: paper 200", "Cy: paper 200", "Ann: paper 300")
    phone.open(game)
    phone.tap("Sheet")
    phone.waits_until(lambda: phone.page.evaluate("'farkle.options' in localStorage"))
    wifi.down = True
    phone.tap("Ann, round 1: +5,000, 5,000")
    phone.enter_points("500")
    phone.tap("Cy, round 1: +200, 200", "Remove this turn", "Save")
    phone.tap("Table", "Add a player")
    phone.page.get_by_role("textbox").fill("Di")
    phone.tap("Save", "Rename Bo")
    phone.page.get_by_role("textbox").fill("Bob")
    phone.tap("Save", "Sit out: Ann", "End the game now", "End the game now")
    phone.sees("Ann wins!")
    assert game.get()["version"] == 5

    wifi.down = False
    phone.page.reload()
    phone.waits_until(lambda: game.get()["status"] == "finished")
    assert game.totals == {"Ann": 500, "Bob": 200, "Cy": 300, "Di": 0}
    assert [entry["type"] for entry in game.get("/events")["items"][5:]] == [
        *("correct", "remove_turn", "change_game", "join"),
        *("change_player", "change_player", "finish"),
    ]


@pytest.mark.parametrize(
    ("answer", "status"), [("Play on", "playing"), ("End it there", "finished")]
)
def test_a_correction_that_reopens_the_game_asks_first(phone, server, answer, status):
    game = crowned_by_a_typo(server.api)
    phone.open(game)
    phone.tap("Sheet", "Ann, round 1: +1,000, 1,000")
    phone.enter_points("100")
    phone.sees("With this change, the game is not over yet.")
    phone.look_at("play on or end it")
    phone.tap(answer)
    phone.waits_until(lambda: game.totals == {"Ann": 100, "Bo": 500})
    assert (game.get()["status"], game.get()["version"]) == (status, 4)


def test_a_wrong_winner_is_put_right_after_the_rematch(phone, server):
    game = crowned_by_a_typo(server.api)
    ok(game.send("POST /rematch"), 201)
    phone.open(game)
    phone.tap("Sheet", "Ann, round 1: +1,000, 1,000")
    phone.enter_points("100")
    phone.sees("Bo wins!")
    phone.waits_until(lambda: game.get()["winners"] == [2])


def test_play_that_goes_on_meanwhile_is_shown_before_anything_is_saved(phone, server):
    game = with_bos_second_turn_forgotten(server.api)
    phone.open(game)
    phone.tap("Sheet", "Bo, round 2: +1,000, 1,200", "Remove this turn")
    game.play("Bo: paper 700")
    phone.sees("+700")
    phone.tap("Save")
    phone.sees("The game has changed")
    expect(cells(phone).first).to_have_text("Ann5501,200")
    phone.tap("Save")
    phone.waits_until(lambda: game.totals == {"Ann": 1200, "Bo": 200, "Cy": 350})


def test_a_game_too_long_to_replay_is_mended_by_the_server(phone, server):
    short = server.api.start(opening_minimum=500)
    file = short.play("Ann: paper 500", "Bo: farkle", "Ann: paper 50").get("/export")
    renamed = {"type": "change_game", "counted": True, "at": file["events"][-1]["at"]}
    file["events"] += [renamed | {"version": version} for version in range(5, 3100)]
    game = imported(server.api, file)
    phone.open(game)
    phone.tap("Sheet", "Ann, round 1: +500, 500", "Remove this turn")
    phone.sees("The server will work out the totals.")
    phone.tap("Save", "Save and drop 1 turn")
    phone.waits_until(lambda: game.totals == {"Ann": 0, "Bo": 0})


def test_an_adjustment_typed_with_a_minus_takes_points_away(phone, server):
    game = server.api.start()
    phone.open(game)
    phone.tap("Table", "Adjust a total")
    phone.page.get_by_role("textbox", name="Points").press_sequentially("-500")
    expect(phone.page.get_by_label("Take away")).to_be_checked()
    phone.tap("Save")
    phone.waits_until(lambda: game.totals == {"Ann": -500, "Bo": 0})


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_mending_fits_a_small_phone_in_bokmal(new_phone, server, size):
    width, height = size
    phone = new_phone(locale="nb-NO", viewport={"width": width, "height": height})
    phone.open(with_bos_second_turn_forgotten(server.api))
    phone.tap("Blokk", "Bo, runde 1: +200, 200")
    expect(phone.button("Fjern denne turen")).to_be_in_viewport(ratio=1)
    phone.look_at(f"mend a turn in bokmal {width}")
    phone.tap("Fjern denne turen")
    expect(phone.button("Lagre")).to_be_in_viewport(ratio=1)
    phone.look_at(f"who gets what in bokmal {width}")
