"""Erase, Undo, Redo and corrections."""

from playwright.sync_api import expect

from ..support.servers import until
from .wifi import all_sent


def sees_tray(phone, dice):
    tray = phone.page.get_by_role("group", name="Dice entered").get_by_role("button")
    expect(tray).to_have_count(len(dice))
    assert "".join(die.get_attribute("aria-label")[-1] for die in tray.all()) == dice


def test_a_wrong_last_die_costs_two_taps(phone):
    game = phone.server.api.start()
    phone.open(game)
    phone.roll("643226")
    phone.sees("Farkle!")
    phone.tap("Erase", "Die 2")
    expect(phone.button("Bank 200")).to_be_enabled()
    phone.tap("Erase")
    sees_tray(phone, "64322")
    phone.tap("Take out 4", "Die 1", "Die 5")
    until(lambda: game.get()["turn"]["roll"] == [1, 2, 2, 3, 5, 6])


def test_undo_redo_and_a_reload_bring_back_the_tray_and_the_keep(phone):
    phone.open(phone.server.api.start())
    phone.roll("5115")
    phone.page.reload()
    sees_tray(phone, "5115")
    phone.roll("23")
    phone.tap("Keep 5")
    phone.page.reload()
    phone.tap("Bank 250")
    phone.roll("246")
    phone.tap("Farkle", "Undo Bo's farkle")
    sees_tray(phone, "246")
    phone.tap("Undo Ann's bank of 250")
    expect(phone.button("Bank 250")).to_be_enabled()
    phone.press(phone.page.locator(".undo"))
    sees_tray(phone, "51152")
    phone.tap("Redo Ann's roll")
    expect(phone.button("Bank 250")).to_be_enabled()
    phone.press(phone.page.locator(".redo"))
    sees_tray(phone, "246")
    phone.sees_totals("250", "0")


def test_undo_and_redo_retrace_a_turn_that_another_phone_entered(phone):
    phone.open(phone.server.api.start().play("Ann: 111555, keep 111555, 115234"))
    for button in "undo", "undo", "redo":
        phone.press(phone.page.locator(f".{button}"))
    phone.sees("this turn 1,500")
    sees_tray(phone, "11234")  # what the first undo put there
    phone.press(phone.page.locator(".redo"))
    expect(phone.button("Bank 1,750")).to_be_enabled()


def test_undoing_another_phones_bank_brings_back_its_keep(phone):
    phone.open(phone.server.api.start().play("Ann: 115523, keep 11 bank", "Bo: aside 15 bank"))
    phone.tap("Undo Bo's bank of 150")
    sees_tray(phone, "15")
    phone.tap("Undo Ann's bank of 200")
    expect(phone.button("Bank 200")).to_be_enabled()


def test_the_focus_stays_on_undo(phone):
    phone.open(phone.server.api.start().play("Ann: farkle"))
    phone.button("Undo Ann's farkle").press("Enter")
    expect(phone.button("Undo")).to_be_disabled()
    expect(phone.button("Undo")).to_be_focused()


def test_a_correction_that_ends_the_game_earlier_says_so_and_can_drop_the_rest(phone):
    game = phone.server.api.start()
    for points in 5000, 4500, 300, 50:
        game.play(f"Ann: paper {points}", "Bo: farkle")
    phone.open(game)
    phone.tap("Sheet", "Ann, round 1: +5,000, 5,000")
    phone.enter_points("5500")
    phone.sees("Ann's turn in round 3 could not have gone as it did. The game would have been over")
    phone.look_at("conflict")
    phone.tap("Correct and drop 4 turns")
    phone.sees("Ann wins!")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    all_sent(phone)
    assert game.totals == {"Ann": 10000, "Bo": 0}
    phone.tap("Undo the correction for Ann", "Undo")
    phone.sees("Round 4")


def test_a_refused_score_is_replaced_by_the_next_digit(phone):
    game = phone.server.api.start().play("Ann: paper 300")
    phone.open(game)
    phone.tap("Sheet", "Ann, round 1: +300, 300")
    phone.enter_points("325")
    phone.sees("in 00 or 50")
    phone.look_at("keypad")
    phone.enter_points("50")
    expect(phone.button("Ann, round 1: +50, 50")).to_be_visible()


def test_back_closes_a_dialog_and_a_reload_keeps_the_tab(phone):
    phone.start("Ann", "Bo")
    phone.tap("Table", "Rename Bo")
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.page.reload()
    phone.tap("Rename Ann", "Close")
    phone.page.go_back()
    phone.sees("Start the game")


def test_back_to_the_games_finds_the_same_place(phone):
    key = phone.start("Ann", "Bo").key
    for number in range(12):
        phone.server.api.start(["Ann", f"Guest {number}"], key)
    phone.page.goto(f"{phone.url}#/games")
    card = phone.page.locator(".game-card", has_text="Guest 2")
    phone.press(card)
    phone.sees("Round 1")
    phone.page.go_back()
    expect(card).to_be_in_viewport()


def test_a_die_that_is_tapped_before_the_server_has_an_undo_counts(phone, server):
    game, held = server.api.start().play("Ann: paper 300", "Bo: paper 400"), []
    phone.open(game)
    phone.page.route("**/moves", lambda route: held.append(route))
    phone.tap("Undo Bo's bank of 400", "Die 1", "Bank 100")
    phone.sees_totals("300", "100")
    phone.page.unroute("**/moves")
    phone.waits_until(lambda: game.totals == {"Ann": 300, "Bo": 100})


def test_undo_brings_typed_digits_back_and_new_ones_replace_them(phone):
    phone.open(phone.server.api.start())
    phone.tap("Points", "7", "50", "Bank 750", "Undo Ann's bank of 750")
    phone.sees("Undone: Ann's bank of 750.")
    phone.tap("Erase", "0", "Bank 750", "Undo Ann's bank of 750", "8", "50")
    phone.page.reload()
    expect(phone.button("Bank 850")).to_be_enabled()
    phone.tap("400", "Undo Ann's bank of 400")
    expect(phone.button("Bank")).to_be_disabled()


def test_a_rematch_that_was_started_by_mistake_can_be_undone(phone):
    game = phone.server.api.start(rounds=1).play("Ann: paper 300")
    phone.open(game)
    phone.tap("Farkle", "Rematch")
    phone.sees_totals("0", "0")
    phone.waits_until(lambda: game.get()["rematch"])
    phone.tap("Undo the rematch", "Undo the rematch")
    phone.sees("Ann wins!")
    phone.tap("Undo Bo's farkle", "Undo", "Die 1", "Bank 100")
    phone.waits_until(lambda: game.totals == {"Ann": 300, "Bo": 100})
    assert game.get()["rematch"] is None
