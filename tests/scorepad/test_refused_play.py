"""The server refuses the phone's key or its rematch, and the page asks what to do."""

import pytest
from playwright.sync_api import expect

from ..support.client import bearer, ok
from ..support.servers import command
from .clubs import SMALL, join, key_of
from .wifi import (
    Wifi,
    all_sent,
    answer,
    asked,
    at_the_table,
    offers_to_add,
    reconnect,
    shown_game,
    stocked,
)


@pytest.fixture
def rematch_offline(new_phone, wifi):
    """A phone with two turns of a rematch that the server has not heard of, and the game before."""
    game = wifi.api.start(target=1000, ending="immediate").play("Ann: paper 1000")
    phone, _ = at_the_table(new_phone, wifi, game=game)
    stocked(phone)
    wifi.down = True
    phone.tap("Rematch")
    phone.sees_totals("0", "0")
    phone.paper(0, 50)
    return phone, game


def test_a_guest_whose_link_is_stopped_watches_on_and_can_take_a_new_one(new_phone, wifi):
    owner = wifi.api.new_club()
    game = wifi.api.start(key=owner)
    link = wifi.api.add_key(owner, game=game.id)
    guest, _ = at_the_table(new_phone, wifi, game=game, query=f"?key={link['key']}", viewport=SMALL)
    wifi.down = True
    guest.paper(300, 400)
    wifi.api.delete(f"/club/keys/{link['id']}", headers=bearer(owner))
    ok(game.send("PATCH /players/2", name="Bob"))
    reconnect(guest)
    asked(guest)
    guest.sees("no longer scores this game")
    guest.sees("own club, and count only there")
    assert not offers_to_add(guest)
    guest.look_at("stopped")
    game.play("Ann: paper 350")
    guest.sees_totals("350", "0")
    answer(guest, "Enter a key")
    guest.page.get_by_role("textbox").fill(wifi.api.add_key(owner, game=game.id)["key"])
    guest.tap("Save")
    answer(guest, *["Add 1 of my 2 moves"] * 2)
    all_sent(guest)
    assert game.totals == {"Ann": 350, "Bob": 400}


def test_an_owner_whose_key_was_replaced_enters_the_new_one(phone, server):
    phone.page.clock.install()
    join(phone, server.api.new_club())
    game = phone.start("Ann", "Bo")
    club = ok(server.api.get("/club", headers=bearer(game.key)))["id"]
    told = command(server.database_url, "replace-owner-key", club).stdout
    phone.paper(300)
    answer(phone, "Enter a key")
    phone.page.get_by_role("textbox").fill(told)
    phone.tap("Save")
    all_sent(phone)
    assert game.totals["Ann"] == 300
    assert key_of(phone) in told


def test_the_sign_up_key_is_asked_for_however_late_the_server_answers(
    new_phone, serve, sqlite_url, cleanup
):
    wifi = Wifi(serve(sqlite_url, signup_key="let me in, please"))
    cleanup.callback(wifi.close)
    phone = new_phone(wifi)
    phone.page.clock.install()
    phone.fill_in("Ann", "Bo")
    stocked(phone)
    wifi.down = True
    phone.tap("Start the game")
    phone.sees("Round 1")
    reconnect(phone)
    answer(phone, "Enter a key")
    expect(phone.page.get_by_role("textbox")).to_have_attribute("autocapitalize", "none")
    phone.page.get_by_role("textbox").fill("let me in, please")
    phone.tap("Save")
    assert shown_game(phone).totals == {"Ann": 0, "Bo": 0}

    second = new_phone(wifi)
    second.page.goto(f"{second.url}#/club")
    second.tap("Join a club")
    second.page.get_by_role("textbox").fill("let me in, please")
    second.tap("Save")
    second.sees("This phone has the owner's key.")


def test_a_rematch_that_both_phones_started_alike_is_one_game(rematch_offline):
    phone, game = rematch_offline
    rematch = game.rematch().play("Bo: paper 50")
    reconnect(phone)
    answer(phone, *["Add 1 of my 2 moves"] * 2)
    assert shown_game(phone).id == rematch.id
    assert rematch.totals == {"Bo": 50, "Ann": 50}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        pytest.param("POST /rematch", {"first": 1}, marks=pytest.mark.everyday),
        ("POST /rematch", {"rules": {"preset": "zilch"}}),
        ("POST /undo", {}),
    ],
    ids=["another first player", "other rules", "the last bank undone"],
)
def test_a_rematch_that_is_refused_keeps_its_seats_and_rules(rematch_offline, route, body):
    phone, game = rematch_offline
    assert game.send(route, **body).is_success
    reconnect(phone)
    asked(phone)
    rival = ["0"] * (route == "POST /rematch")
    columns = phone.page.get_by_role("row", name="Ann").first.get_by_role("cell")
    expect(columns.first).to_have_text("50")
    assert columns.all_inner_texts()[1:2] == rival
    answer(phone, "Keep mine")
    kept = shown_game(phone)
    assert list(kept.totals.items()) == [("Bo", 0), ("Ann", 50)]
    assert kept.get()["rules"] == game.get()["rules"]
    assert len(kept.api.all_of("/games", kept.key)) == 1
    if route == "POST /undo":
        phone.open(game)
        phone.sees_totals("0", "0")
        phone.paper(300)
        all_sent(phone)
        assert game.totals["Ann"] == 300
