from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from ..support.client import ok
from ..support.club import Club
from .clubs import SMALL, confirm, join, key_of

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


def bring_in(club, file):
    ok(club.send("POST", "/club/results", content=file))


def daily(*rows):
    days = (date(2020, 1, 1) + timedelta(day) for day in range(len(rows)))
    return "\n".join(
        ["Date,Ann,Bo", *(f"{day},{row}" for day, row in zip(days, rows, strict=True))]
    )


def at_the_board(server, new_phone, query="", **options):
    club, phone = Club(server.api), new_phone(viewport=SMALL, **options)
    join(phone, club.key)
    return club, phone, lambda: phone.page.goto(f"{phone.url}#/leaderboard?{query}")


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
    expect(phone.page.locator(".objections")).to_have_count(0)
    phone.press(phone.page.get_by_label(words["day"]))
    expect(phone.page.locator(".records .row").first).to_contain_text(words["record"])
    phone.look_at(f"old results read {locale}")
    club = Club(server.api, key_of(phone))
    assert club.game_ids("") == []

    phone.tap(words["add"])
    expect(phone.page.locator(".standing").first).to_contain_text(words["record"])
    expect(phone.page.locator(".standing").first).to_contain_text("67")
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


def test_a_wrong_file_is_taken_back_and_the_board_is_as_it_was(server, new_phone):
    club, phone, open_board = at_the_board(server, new_phone)
    club.game(Ann=500, Bo=50)
    bring_in(club, daily("100,900"))
    open_board()
    board, figures = phone.page.locator(".to-player"), club.api.all_of("/club/stats", club.key)
    expect(board).to_have_count(2)
    as_it_was = board.all_text_contents()

    def bring_in_the_wrong_file():
        phone.tap("Bring in old results")
        choose(phone, "Date,Ann,Lunch,Petrol\n2021-05-01,250,300,900\n2021-05-02,50,450,700")
        phone.tap("Add 2 games")
        expect(board).to_have_count(4)

    def is_as_it_was():
        phone.sees("The file was taken back.")
        expect(board).to_have_text(as_it_was)
        assert club.api.all_of("/club/stats", club.key) == figures

    bring_in_the_wrong_file()
    phone.tap("Take back")
    phone.look_at("take the file back")
    confirm(phone, "Delete 2 games")
    is_as_it_was()

    bring_in_the_wrong_file()
    phone.page.reload()
    phone.tap("Take back old results")
    phone.sees("2 games: 1 May 2021 to 2 May 2021")
    phone.look_at("uploads")
    phone.press(phone.page.locator(".upload", has_text="farkle.csv").get_by_role("button"))
    confirm(phone, "Delete 2 games")
    is_as_it_was()


def test_a_doubt_and_each_question_are_settled_with_a_tap(server, new_phone):
    club, phone, open_board = at_the_board(server, new_phone)
    open_board()
    phone.tap("Bring in old results")
    choose(phone, "Ann,Bo,Cy,Won,Gap\n900,200,0,1000,100\n300,850,0,50,550")
    phone.sees("Row 1, column D (Won): This may be a player's totals.")
    phone.look_at("old results in doubt")
    phone.page.get_by_label("On which day").fill("2021-05-01")
    phone.press(phone.page.get_by_label("Did not play"))
    phone.page.get_by_label("Won", exact=True).select_option("Total")
    phone.page.get_by_label("Gap", exact=True).select_option("Left out")
    expect(phone.page.locator(".reading .won bdi")).to_have_text(["Won", "Bo"])
    expect(phone.page.locator(".reading .game-card").first).to_contain_text("1 May 2021")
    phone.look_at("old results corrected")

    choose(phone, "Date,Ann,Bo,Gap\n19-12-24,900,200,700")
    phone.press(phone.page.get_by_label("The year"))
    phone.sees("24 Dec 2019")
    expect(phone.button("Add the game")).to_be_disabled()
    phone.look_at("old results to be confirmed")
    phone.tap("Keep the columns as set", "Add the game")
    phone.sees("1 game was added.")
    assert club.board() == [("Ann", 1, 1), ("Bo", 0, 1)]


def test_a_lost_reply_still_tells_how_many_games_were_added(server, new_phone):
    club, phone, open_board = at_the_board(server, new_phone)
    open_board()
    phone.tap("Bring in old results")
    choose(phone, daily("100,50", "50,100"))
    phone.sees("2 new games.")

    def lose_the_reply(route):
        path = route.request.url.removeprefix(phone.url)
        file = daily("100,50", "50,100")
        headers = {it: route.request.headers[it] for it in ("authorization", "idempotency-key")}
        ok(server.api.post(f"/{path}", content=file, headers=headers))
        route.abort()

    phone.page.route("**/club/results?*", lose_the_reply, times=1)
    phone.tap("Add 2 games")
    phone.sees("2 games were added.")
    assert club.rows("/club/uploads", "games") == [(2,)]


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "Pacific/Honolulu"])
def test_a_day_and_a_time_show_as_they_were_written(server, new_phone, zone):
    query = "period=dates&from=2019-12-31&to=2019-12-31&player=Ann"
    _, phone, open_player = at_the_board(server, new_phone, query, timezone_id=zone)
    phone.page.goto(f"{phone.url}#/leaderboard")
    phone.tap("Bring in old results")
    choose(phone, "Date,Ann,Bo\n2019-12-31,100,50\n2020-01-01,100,50\n2020-03-14 21:30,50,100")
    phone.tap("Add 3 games")
    phone.sees("3 games were added.")
    follow(phone, "Games")
    dates = phone.page.locator("main .game-card .muted")
    expect(dates).to_have_text(["14 Mar 2020, 21:30", "1 Jan 2020", "31 Dec 2019"])
    open_player()
    expect(dates).to_have_text(["31 Dec 2019"])


def test_tonight_goes_by_the_servers_clock(server, new_phone):
    club, phone, open_board = at_the_board(server, new_phone, "period=tonight")
    club.game(Ann=100, Bo=50)
    phone.page.clock.set_system_time(datetime.now(UTC) + timedelta(days=2))
    open_board()
    phone.sees("Won 1 of 1")


def test_a_rivals_figures_stand_apart_on_a_small_screen(server, new_phone):
    club, phone = Club(server.api), new_phone(viewport=SMALL, locale="nb-NO")
    bring_in(club, daily(*["100,50"] * 152, *["50,100"] * 130))
    phone.page.goto(f"{phone.url}#/leaderboard?player=Ann&key={club.key}")
    sees_rivals(phone, "Bo", 152, 130, 0)
    gap = """() => {
      const [ahead, behind] = [...document.querySelectorAll(".rivals td")].map((cell) => {
        const text = new Range();
        text.selectNodeContents(cell);
        return text.getBoundingClientRect();
      });
      return behind.left - ahead.right;
    }"""
    assert phone.page.evaluate(gap) > 12
    phone.look_at("rivals of many years")


def test_the_list_of_games_keeps_its_place_after_a_deletion(server, new_phone):
    club, phone, _ = at_the_board(server, new_phone)
    bring_in(club, daily(*["100,50"] * 15))
    phone.page.goto(f"{phone.url}#/games")
    cards = phone.page.locator(".game-card")
    phone.press(cards.nth(10))
    phone.tap("Table", "Delete the game")
    confirm(phone, "Delete the game")
    expect(cards).to_have_count(14)
    expect(cards.nth(10)).to_be_in_viewport()


def test_an_old_game_opens_with_its_totals(server, new_phone):
    club, phone = Club(server.api), new_phone(viewport=SMALL)
    bring_in(club, "Date,Ann,Bo\n2019-12-24,10250,8400")
    join(phone, club.key)
    phone.page.goto(f"{phone.url}#/leaderboard?player=ann")
    phone.press(phone.page.locator(".game-card"))
    phone.sees("Ann wins")
    for tab in "Sheet", "Stats", "Table", "Play":
        phone.tap(tab)
        phone.look_at(f"old game {tab}")
    phone.sees_totals("10,250", "8,400")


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
