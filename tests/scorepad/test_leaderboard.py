import pytest
from playwright.sync_api import expect

from ..support.client import ok
from ..support.club import Club
from .clubs import SMALL, join, key_of

SHEET = """Farkle på hytta

Dato;Spill;Åse;Bjørn;Kristoffer Aleksander Johannessen
01.02.2020;Vinterferie;10 250;8 400;
03.04.2021;;10 100;10 100;4 000
05.06.2022;;6 000;9 000;11 300
"""
WORDS = {
    "en-GB": {
        "open": "Bring in old results",
        "fault": "Row 6, column C (seks): A total is a whole number",
        "day": "The day",
        "add": "Add 3 games",
        "record": "Won 2 of 3",
        "date": "3 Apr 2021",
        "again": "No new games. 3 skipped",
        "back": "All players",
    },
    "nb-NO": {
        "open": "Hent inn gamle resultater",
        "fault": "Rad 6, kolonne C (seks): En sum er et helt tall",
        "day": "Dagen",
        "add": "Legg til 3 spill",
        "record": "Vant 2 av 3",
        "date": "3. apr. 2021",
        "again": "Ingen nye spill. 3 hoppes over",
        "back": "Alle spillere",
    },
}


def choose(phone, text):
    file = {"name": "farkle.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    phone.page.locator("input[type=file]").set_input_files(file)


def follow(phone, link):
    phone.press(phone.page.get_by_role("link", name=link).first)


def sees_rivals(phone, *cells):
    expect(phone.page.locator(".rivals tr + tr > *")).to_have_text([str(cell) for cell in cells])


@pytest.mark.parametrize("locale", [pytest.param("en-GB", marks=pytest.mark.everyday), "nb-NO"])
def test_from_a_file_to_a_players_page(server, new_phone, locale):
    phone, words = new_phone(viewport=SMALL, locale=locale), WORDS[locale]
    phone.page.goto(f"{phone.url}#/leaderboard?period=tonight")
    phone.tap(words["open"])
    phone.look_at(f"old results {locale}")
    choose(phone, SHEET.replace("6 000", "seks"))
    phone.sees(words["fault"])
    phone.look_at(f"old results refused {locale}")
    choose(phone, SHEET)
    expect(phone.page.locator(".faults")).to_have_count(0)
    phone.press(phone.page.get_by_label(words["day"]))
    phone.sees("Åse, Bjørn, Kristoffer")
    phone.look_at(f"old results read {locale}")
    club = Club(server.api, key_of(phone))
    assert club.game_ids("") == []

    phone.tap(words["add"])
    phone.sees(words["record"])
    phone.look_at(f"old results added {locale}")
    follow(phone, "Åse")
    sees_rivals(phone, "Bjørn", 1, 1, 1, "Kristoffer Aleksander Johannessen", 1, 1, 0)
    expect(phone.page.locator(".standing")).to_contain_text(words["record"])
    expect(phone.page.locator(".game-card")).to_contain_text(["2022", words["date"], "Vinterferie"])
    phone.look_at(f"player {locale}")

    follow(phone, words["back"])
    phone.tap(words["open"])
    choose(phone, SHEET)
    phone.press(phone.page.get_by_label(words["day"]))
    phone.sees(words["again"])


def test_an_old_game_opens_with_its_totals(server, new_phone):
    club, phone = Club(server.api), new_phone(viewport=SMALL)
    ok(club.send("POST", "/club/results", content="Date,Ann,Bo\n2019-12-24,10275,8400"))
    join(phone, club.key)
    phone.page.goto(f"{phone.url}#/leaderboard?player=ann")
    phone.press(phone.page.locator(".game-card"))
    phone.sees("Ann wins")
    for tab in "Sheet", "Stats", "Table", "Play":
        phone.tap(tab)
        phone.look_at(f"old game {tab}")
    phone.sees_totals("10,275", "8,400")


def test_a_leaderboard_link_leads_from_rival_to_rival_within_its_period(server, new_phone):
    club, phone = Club(server.api), new_phone(viewport=SMALL)
    club.game("2020-06-01T19:00:00Z", **{"Ann": 50, "B&o?": 100})
    club.game("2021-06-01T19:00:00Z", **{"Ann": 350, "B&o?": 100})
    key = ok(club.send("POST", "/club/keys", json={"watch": True}), 201)["key"]
    phone.page.goto(f"{phone.url}#/leaderboard?period=dates&from=2021-01-01&key={key}")
    phone.sees("Won 1 of 1")
    expect(phone.button("Bring in old results")).to_have_count(0)
    follow(phone, "Ann")
    sees_rivals(phone, "B&o?", 1, 0, 0)
    follow(phone, "B&o?")
    sees_rivals(phone, "Ann", 0, 1, 0)
    phone.press(phone.page.get_by_label("All time"))
    sees_rivals(phone, "Ann", 1, 1, 0)
    phone.look_at("player with turns")


def test_the_board_fills_when_a_waiting_game_has_gone_in(phone):
    game = phone.start("Ann", "Bo")
    phone.page.route("**/games/**", lambda route: route.abort())
    phone.paper(10_000, 50)
    phone.page.goto(f"{phone.url}#/leaderboard")
    phone.sees("No finished games")
    phone.page.unroute("**/games/**")
    phone.sees("Won 1 of 1")
    assert game.get()["status"] == "finished"
