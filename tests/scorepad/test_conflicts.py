"""The game changes on the server while a phone's moves wait."""

import pytest
from playwright.sync_api import expect

from ..support.client import Game, ok
from .wifi import all_sent, at_the_table, log_of, paper, reconnect, status, stocked


@pytest.fixture
def cut_off(new_phone, wifi):
    """A phone that has lost the server after one round, and the game."""
    phone, game = at_the_table(new_phone, wifi, "Ann: paper 100")
    paper(phone, 200)
    all_sent(phone)
    wifi.down = True
    return phone, game


def sees_versions(phone, **totals):
    for name, row in totals.items():
        cells = phone.page.get_by_role("row", name=name).first.get_by_role("cell")
        expect(cells).to_have_text(row)


def shown_game(phone, other_than):
    phone.page.wait_for_url(lambda url: other_than.id not in url)
    all_sent(phone)
    return Game(other_than.api, phone.page.url.rpartition("/")[2])


def test_moves_go_in_after_a_rename_from_any_screen(cut_off):
    phone, game = cut_off
    paper(phone, 1000)
    phone.tap("Undo Ann's bank of 1,000")
    paper(phone, 1500)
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
    phone.tap("Drop my move")
    phone.sees_totals("100", "200")
    all_sent(phone)
    assert game.totals == {"Ann": 100, "Bob": 200}


def test_what_both_phones_entered_counts_once(cut_off):
    phone, game = cut_off
    paper(phone, 300, 400)
    game.play("Ann: paper 300")
    reconnect(phone)
    all_sent(phone)
    assert game.totals == {"Ann": 400, "Bo": 600}


def test_moves_are_added_where_they_fit(cut_off):
    phone, game = cut_off
    paper(phone, 300, 400)
    phone.roll("115234")
    phone.tap("Bank 250")
    game.play("Ann: paper 350")
    reconnect(phone)
    sees_versions(phone, Ann=["650", "450", "700"], Bo=["600", "200", "600"])
    phone.look_at("conflict")
    phone.tap("Close")
    phone.page.reload()
    phone.tap("Close", "4 moves not sent. Tap to decide.", "Add 3 of my 4 moves")
    all_sent(phone)
    phone.sees_totals("700", "600")
    assert log_of(game)[2:] == ["declare_turn 350", "declare_turn 400", "roll 112345", "keep 115"]


def test_moves_are_kept_as_a_game_of_their_own(cut_off):
    phone, game = cut_off
    phone.tap("Undo Bo's bank of 200")
    paper(phone, 250)
    game.play("Ann: paper 350")
    reconnect(phone)
    phone.tap("Keep mine as a game of its own")
    own = shown_game(phone, other_than=game)
    assert log_of(own) == ["declare_turn 100", "declare_turn 200", "undo", "declare_turn 250"]
    assert game.totals == {"Ann": 450, "Bo": 200}
    phone.open(game)
    phone.sees_totals("450", "200")


def test_the_sheet_of_a_deleted_game_is_kept(cut_off):
    phone, game = cut_off
    paper(phone, 300, 0)
    assert game.send("DELETE").status_code == 204
    reconnect(phone)
    phone.sees("no longer on the server")
    phone.tap("Keep mine as a game of its own")
    own = shown_game(phone, other_than=game)
    assert [turn["change"] for turn in own.get("/turns")["items"]] == [100, 200, 300, 0]


def test_moves_with_a_stopped_key_are_shown_and_can_be_dropped(new_phone, wifi):
    owner = wifi.api.new_club()
    game = wifi.api.start(key=owner)
    link = wifi.api.add_key(owner, game=game.id)
    guest = new_phone(wifi)
    guest.open(game, f"?key={link['key']}")
    expect(guest.button("Farkle")).to_be_visible()
    wifi.down = True
    paper(guest, 300, 400)
    wifi.api.delete(f"/club/keys/{link['id']}", headers={"Authorization": f"Bearer {owner}"})
    reconnect(guest)
    guest.sees("The server refused this.")
    guest.tap("Drop my 2 moves")
    guest.press(guest.page.locator("dialog").last.get_by_role("button", name="Drop my 2 moves"))
    guest.sees_totals("0", "0")
    all_sent(guest)
    assert log_of(game) == []


def test_a_rematch_that_both_phones_started_is_one_game(new_phone, wifi):
    game = wifi.api.start(target=100, ending="immediate").play("Ann: paper 100")
    phone = new_phone(wifi)
    phone.open(game)
    phone.sees("Ann wins!")
    stocked(phone)
    wifi.down = True
    phone.tap("Rematch")
    phone.sees_totals("0", "0")
    paper(phone, 0, 50)
    rematch = game.rematch().play("Bo: paper 50")
    reconnect(phone)
    phone.tap("Add 1 of my 2 moves")
    all_sent(phone)
    assert rematch.totals == {"Bo": 50, "Ann": 50}
    assert phone.page.url.endswith(rematch.id)
