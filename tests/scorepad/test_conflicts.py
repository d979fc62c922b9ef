"""Another phone has played meanwhile, and the page asks what to do."""

import pytest
from playwright.sync_api import expect

from scorekeeper.farkle.moves import DeclareTurn, InsertTurn, RemoveTurn

from ..support.client import ok
from .wifi import (
    add_player,
    all_sent,
    answer,
    asked,
    at_the_table,
    correct,
    left_out,
    log_of,
    offers_to_add,
    reconnect,
    sees_versions,
    shown_game,
    status,
    stocked,
)


def test_moves_go_in_after_a_rename_from_any_screen(cut_off):
    phone, game = cut_off
    phone.paper(1000)
    phone.tap("Undo Ann's bank of 1,000")
    phone.paper(1500)
    phone.page.goto(f"{phone.url}#/")
    status(phone).to_have_text("Offline. 3 moves wait on this phone.")
    ok(game.send("PATCH /players/2", name="Bob"))
    reconnect(phone)
    all_sent(phone)
    assert game.totals == {"Ann": 1600, "Bob": 200}


def test_an_undo_from_before_the_outage_does_not_take_back_a_rename(cut_off):
    phone, game = cut_off
    phone.tap("Undo Bo's bank of 200")
    ok(game.send("PATCH /players/2", name="Bob"))
    reconnect(phone)
    sees_versions(phone, Bo=["0", "200"])
    answer(phone, *["Drop my move"] * 2)
    phone.sees_totals("100", "200")
    all_sent(phone)
    assert game.totals == {"Ann": 100, "Bob": 200}


def test_what_both_phones_entered_counts_once(cut_off):
    phone, game = cut_off
    phone.paper(300, 400)
    game.play("Ann: paper 300")
    reconnect(phone)
    all_sent(phone)
    assert game.totals == {"Ann": 400, "Bo": 600}


@pytest.mark.everyday
def test_moves_are_added_from_where_the_server_is_under_its_rules(cut_off):
    phone, game = cut_off
    phone.paper(300, 400)
    phone.roll("115234")
    phone.tap("Bank 250")
    game.play("Ann: paper 350")
    ok(game.send("PATCH ", rules={"single_five": 100}))
    ok(game.send("PATCH /players/2", name="Bo" + "Wolfeschlegelstein" * 2))
    reconnect(phone)
    sees_versions(phone, Ann=["650", "450", "750"], Bo=["600", "200", "600"])
    phone.look_at("conflict")
    phone.tap("Close")
    phone.page.reload()
    phone.tap("Decide", "Close", "4 moves not on the server. Tap to decide.")
    left_out(phone, "Add").to_have_text(["Ann, round 2: 300"])
    left_out(phone, "Drop").to_have_text(
        ["Ann, round 2: 300", "Bo, round 2: 400", "Ann, round 3: 250"]
    )
    answer(phone, *["Add 3 of my 4 moves"] * 2)
    all_sent(phone)
    phone.sees_totals("750", "600")
    assert log_of(game)[-3:] == ["declare_turn 400", "roll 112345", "keep 115"]


def test_a_turn_that_the_other_phone_has_entered_is_not_offered_again(cut_off):
    phone, game = cut_off
    phone.paper(300)
    game.play("Ann: paper 350", "Bo: paper 50").finish()
    reconnect(phone)
    asked(phone)
    phone.sees("yours would be left out of the leaderboard")
    ok(game.send("POST /undo"))
    phone.sees("Both would count")
    assert not offers_to_add(phone)
    game.finish()
    phone.sees("yours would be left out of the leaderboard")
    answer(phone, "Keep mine")
    kept = shown_game(phone)
    assert (kept.totals, kept.get()["counted"]) == ({"Ann": 400, "Bo": 200}, False)
    phone.open(game)
    phone.sees_totals("450", "250")


def test_giving_up_several_turns_takes_a_second_tap_under_their_list(cut_off):
    phone, game = cut_off
    phone.paper(300, 400, 500)
    game.play("Ann: paper 350", "Bo: paper 450")
    reconnect(phone)
    answer(phone, "Add 1 of my 3 moves")
    listed = phone.page.locator("dialog").last.get_by_role("listitem")
    expect(listed).to_have_text(["Ann, round 2: 300", "Bo, round 2: 400"])
    phone.look_at("conflict list")
    answer(phone, "Add 1 of my 3 moves")
    all_sent(phone)
    assert game.totals == {"Ann": 950, "Bo": 650}


def test_a_turn_that_was_undone_and_retyped_goes_in_as_a_correction(cut_off):
    phone, game = cut_off
    phone.tap("Undo Bo's bank of 200")
    phone.paper(250)
    game.play("Ann: paper 300")
    reconnect(phone)
    answer(phone, "Add my 2 moves")
    all_sent(phone)
    assert game.totals == {"Ann": 400, "Bo": 250}


def test_a_waiting_correction_is_for_its_turn_and_not_for_its_number(cut_off):
    phone, game = cut_off
    correct(phone, "+100", 150)
    correct(phone, "+200", 250)
    ok(game.send("POST /undo"))
    game.play("Bo: paper 700")
    reconnect(phone)
    left_out(phone, "Add").to_have_text(["Corrected: Bo, round 1: 250"])
    answer(phone, *["Add 1 of my 2 moves"] * 2)
    all_sent(phone)
    assert game.totals == {"Ann": 150, "Bo": 700}


@pytest.fixture
def three_cut_off(new_phone, wifi):
    game = wifi.api.start("Ann Bo Cy").play("Ann: paper 300", "Bo: paper 1000", "Cy: paper 450")
    phone, _ = at_the_table(new_phone, wifi, game=game)
    stocked(phone)
    wifi.down = True
    return phone, game


INSERTION = InsertTurn(before=2, points=200)


@pytest.mark.parametrize(
    ("elsewhere", "totals"),
    [
        ([INSERTION], [1650, 900, 1800]),
        ([RemoveTurn(2)], [1100, 1350, 700]),
        ([INSERTION, DeclareTurn(700)], [1650, 900, 1800]),
        ([DeclareTurn(700), INSERTION], [1650, 900, 1800]),
        ([*map(DeclareTurn, [700, 700, 800]), RemoveTurn(5)], [1000, 1800, 1350]),
    ],
    ids=["inserted", "removed", "then played", "played first", "its own doubled turn removed"],
)
def test_waiting_turns_move_along_as_if_they_had_come_first(three_cut_off, elsewhere, totals):
    phone, game = three_cut_off
    phone.paper(700, 800, 900)
    for move in elsewhere:
        ok(game.enter(move))
    reconnect(phone)
    answer(phone, "Add my")
    all_sent(phone)
    assert list(game.totals.values()) == totals


@pytest.mark.parametrize("doubt", ["inserted last", "removed there and undone here"])
def test_waiting_turns_are_not_offered_if_their_seats_cannot_be_told(three_cut_off, doubt):
    phone, game = three_cut_off
    if doubt == "inserted last":  # which may be the 700, mistyped, or a turn before it
        ok(game.enter(InsertTurn(before=4, points=750)))
    else:
        ok(game.enter(RemoveTurn(2)))
        phone.tap("Undo Cy's bank of 450")
    phone.paper(700, 800, 900)
    reconnect(phone)
    asked(phone)
    phone.sees("Drop my")
    assert not offers_to_add(phone)


def test_a_waiting_change_is_not_taken_for_another_phones(cut_off):
    phone, game = cut_off
    phone.tap("Table", "Name the game")
    phone.page.get_by_role("textbox").fill("Cabin")
    phone.tap("Save")
    ok(game.send("PATCH ", name="Cabin", counted=False))
    game.play("Ann: paper 300")
    reconnect(phone)
    all_sent(phone)
    assert log_of(game)[2:] == ["change_game Cabin", "declare_turn 300", "change_game Cabin"]


@pytest.mark.parametrize("stays", [False, True], ids=["undone", "another newcomer"])
def test_a_waiting_newcomer_gets_the_id_that_is_free(cut_off, stays):
    phone, game = cut_off
    add_player(phone, "Cy")
    phone.tap("Table", "Adjust a total")
    phone.press(phone.page.locator("dialog label", has_text="Cy"))
    phone.page.get_by_label("Points", exact=True).fill("500")
    phone.tap("Save")
    ok(game.send("POST /players", name="Di"))
    if not stays:
        ok(game.send("POST /undo"))
    reconnect(phone)
    if stays:
        sees_versions(phone, Cy=["500", "–", "500"], Di=["–", "0", "0"])
        answer(phone, "Add my 2 moves")
    all_sent(phone)
    assert game.totals == {"Ann": 100, "Bo": 200, "Cy": 500} | ({"Di": 0} if stays else {})


def test_taps_that_keep_coming_do_not_answer_the_question(cut_off):
    phone, game = cut_off
    phone.paper(1000)
    game.play("Ann: paper 50")
    reconnect(phone)
    asked(phone)
    # The question is opened anew, and then tapped three times a second.
    answers = phone.page.evaluate("""async () => {
      document.querySelector("dialog").close();
      document.querySelector("#offline button").click();
      for (let tap = 0; tap < 6; tap++) {
        await new Promise((resolve) => setTimeout(resolve, 333));
        document.body.dispatchEvent(new PointerEvent("pointerdown"));
      }
      return [...document.querySelectorAll(".conflict button")].map((button) => button.disabled);
    }""")
    assert set(answers) == {True}
    answer(phone, "Drop my move")
    phone.sees_totals("1,100", "200")
    answer(phone, "Drop my move")
    phone.sees_totals("150", "200")
