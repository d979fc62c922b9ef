"""The first screen, and how the next evening begins."""

from playwright.sync_api import expect

from ..support.client import bearer, ok
from ..support.club import Club
from .clubs import SMALL, join, paste
from .test_rules import field, open_house_rules


def sees_players(phone, *names):
    expect(phone.page.locator(".seats input")).to_have_count(len(names))
    for seat, name in enumerate(names, 1):
        expect(field(phone, f"Player {seat}")).to_have_value(name)


def go_home(phone):
    phone.press(phone.page.get_by_label("Home"))


def test_a_newcomer_is_asked_only_who_is_playing(new_phone):
    phone = new_phone(viewport=SMALL)
    phone.page.goto(phone.url, wait_until="networkidle")
    shown = phone.page.locator("main").inner_text().split("\n")
    assert [line for line in shown if line] == [
        *("Who is playing?", "Add a player", "Rules: Standard"),
        *("Start the game", "Played here before? Join your club"),
    ]
    phone.look_at("first screen")

    phone.fill_in("Ann", "ann")
    phone.tap("Start the game")
    phone.sees("Two players have the same name.")
    field(phone, "Player 2").fill("Bo")
    expect(phone.page.locator("main")).not_to_contain_text("the same name")


def test_any_phone_of_the_club_starts_where_the_last_game_ended(server, new_phone):
    club, phone = Club(server.api), new_phone(viewport=SMALL)
    club.game("2025-01-01T19:00:00Z", Åse=500, Dag=50)
    game = server.api.start("Aase Bo", club.key, preset="zilch", target=50_000)
    ok(game.send("PATCH /players/2", name="Bodil"))
    ok(game.send("POST /players", name="Cy"))
    ok(game.send("PATCH ", name="Cabin night", rules={"target": 5000}))
    club.game("2024-01-01T19:00:00Z", Eli=500, Dag=50)  # entered later, but played earlier
    rename = {"from": "Aase", "to": "Åse"}
    ok(server.api.post("/club/renames", json=rename, headers=bearer(club.key)), 201)

    join(phone, club.key)
    phone.press(phone.page.get_by_role("link", name="New game"))
    sees_players(phone, "Åse", "Bodil", "Cy")
    expect(phone.page.locator(".known bdi")).to_have_text(["Dag", "Eli"])
    phone.sees("Rules: Zilch, changed")
    card = phone.page.locator(".game-card")
    expect(card).to_contain_text("Cabin night")
    expect(card).to_contain_text(game.get()["created_at"][:4])
    phone.look_at("next evening")
    assert phone.begin().get()["rules"] == game.get()["rules"]


def test_a_half_filled_form_is_kept_until_the_club_plays(server, phone):
    key = server.api.new_club()
    join(phone, key)
    phone.fill_in("Ann", "Bo")
    phone.page.reload()
    sees_players(phone, "Ann", "Bo")
    server.api.start("Cy Di Ed", key)
    phone.page.reload()
    sees_players(phone, "Cy", "Di", "Ed")


def test_a_game_that_was_only_watched_is_not_the_last_table(server, phone):
    phone.start("Ann", "Bo")
    phone.open(server.api.start("Cy Dag", server.api.new_club(), preset="tavern"))
    phone.sees("Playing to 4,000")
    go_home(phone)
    sees_players(phone, "Ann", "Bo")
    phone.sees("Rules: Standard")


def test_a_change_leaves_a_named_set_alone_until_it_is_saved_there(phone):
    def target_of(name):
        phone.press(field(phone, name))
        return field(phone, "Target").input_value()

    phone.fill_in("Ann", "Bo")
    open_house_rules(phone)
    field(phone, "Target").fill("5000")
    field(phone, "Name these rules, to keep them").fill("Cabin")
    phone.begin()
    go_home(phone)
    phone.sees("Rules: Cabin")
    open_house_rules(phone)
    field(phone, "Target").fill("2000")
    expect(field(phone, "Cabin, changed")).to_be_checked()
    assert phone.begin().get()["rules"]["target"] == 2000

    go_home(phone)
    open_house_rules(phone)
    expect(field(phone, "Target")).to_have_value("2000")
    assert (target_of("Cabin"), target_of("Standard, changed")) == ("5000", "2000")
    phone.look_at("changed set")
    phone.tap("Save the changes in “Cabin”")
    assert (target_of("Standard"), target_of("Cabin")) == ("10000", "2000")


def test_an_old_result_does_not_reset_the_next_game(server, phone):
    club = Club(server.api)
    body = {"players": ["Ann", "Bo"], "rules": {"preset": "zilch"}, "at": "2025-01-01T19:00:00Z"}
    ok(club.send("POST", "/games", json=body), 201)
    ok(club.send("POST", "/club/results", content="Date,Cy,Di\n2025-02-13,10250,8400\n"))
    join(phone, club.key)
    phone.page.goto(phone.url)
    sees_players(phone, "Ann", "Bo")
    phone.sees("Rules: Zilch")


def test_someone_who_has_played_here_before_joins_from_the_first_screen(server, phone):
    club = Club(server.api)
    club.game(Ann=500, Bo=50)
    phone.page.goto(phone.url)
    phone.tap("Played here before? Join your club")
    paste(phone, "Paste the club's link", club.key)
    sees_players(phone, "Ann", "Bo")
    expect(phone.page.locator("main")).not_to_contain_text("Played here before?")
