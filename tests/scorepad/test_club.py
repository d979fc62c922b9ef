from datetime import datetime

from playwright.sync_api import expect

from ..support.club import Club
from .clubs import SMALL, confirm, join, key_of, paste, sees_board, shown_link

# The page goes by the Date header of replies where that is far from the phone's clock.
WITHOUT_SERVERS_TIME = """{
  const { get } = Headers.prototype;
  Headers.prototype.get = function (name) { return name === "Date" ? null : get.call(this, name) };
}"""


def test_the_club_outlives_the_pages_storage_and_moves_to_a_second_phone(new_phone):
    phone, second = new_phone(viewport=SMALL), new_phone(viewport=SMALL)
    phone.page.goto(f"{phone.url}#/games")
    phone.sees("A club keeps a family's games and leaderboard together")
    phone.look_at("no club")
    with phone.page.expect_response(lambda reply: reply.request.method == "PUT"):
        game = phone.start("Ann", "Bo")
    phone.page.goto(f"{phone.url}#/games")
    phone.sees("Your games are kept in a club of their own.")

    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    phone.sees("It has been found again.")
    assert (key_of(phone), phone.page.evaluate("document.cookie")) == (game.key, "")
    phone.page.evaluate("localStorage.clear()")
    phone.open(game)
    phone.page.reload()
    expect(phone.button("Farkle")).to_be_visible()

    phone.page.goto(f"{phone.url}#/games")
    phone.press(phone.page.get_by_role("link", name="Club and keys"))
    phone.tap("Show the club key")
    second.page.goto(shown_link(phone))
    second.sees("This phone has joined the club.")
    second.sees("1 game since")
    assert key_of(second) == game.key
    assert game.key not in second.page.url


def test_a_mistyped_key_is_refused_and_another_club_asks_first(server, new_phone):
    phone, own, other = new_phone(viewport=SMALL), server.api.new_club(), server.api.new_club()
    phone.page.goto(f"{phone.url}#/games")
    phone.tap("Join a club")
    for mistyped in own[:-1], "blåbær":
        paste(phone, "Paste the club's link", mistyped)
        phone.sees("No club here has that key.")
    assert key_of(phone) is None
    paste(phone, "Paste the club's link", f"“{own}”.")
    phone.sees("This phone has joined the club.")

    phone.page.goto(f"{phone.url}#/club?key={server.api.add_key(own)['key']}")
    phone.sees("This phone has the owner's key.")
    phone.page.goto(f"{phone.url}#/club?key={other}")
    expect(phone.page.get_by_label("Club key", exact=True)).to_have_value(own)
    phone.look_at("change club")
    phone.tap("Cancel")
    assert key_of(phone) == own
    phone.tap("Join another club")
    paste(phone, "Paste the club's link", other)
    expect(phone.button("Change club")).to_be_visible()
    phone.tap("Change club")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert key_of(phone) == other


def test_a_stopped_phone_is_told_and_keeps_its_key_until_it_chooses(server, new_phone):
    owner, invited = new_phone(viewport=SMALL), new_phone(viewport=SMALL)
    join(owner, server.api.new_club())
    owner.tap("Invite a phone")
    paste(owner, "Whose phone", "The phone of Kristoffer-Alexander Nordbø")
    expect(owner.page.get_by_role("dialog")).to_have_attribute("aria-label", "Invitation")
    invited.page.goto(shown_link(owner))
    invited.sees("This phone has been invited.")
    game = invited.start("Ann", "Bo")
    owner.look_at("club and keys")
    owner.tap("Stop")
    confirm(owner, "Stop")
    owner.sees("Stopped: The phone of Kristoffer-Alexander Nordbø.")

    invited.sees("This phone's club key no longer works. You can go on watching.")
    invited.fill_in("Cy", "Dag")
    invited.sees("The owner may have stopped it")
    invited.look_at("stopped key")
    invited.tap("Start the game")
    expect(invited.page.get_by_role("dialog")).to_contain_text("no longer works")
    assert key_of(invited) == game.key
    invited.tap("Start a new club")
    confirm(invited, "Start a new club")
    invited.sees("Round 1")
    assert key_of(invited) != game.key


def test_a_sign_up_key_is_asked_for_only_where_the_server_needs_one(new_phone, serve, sqlite_url):
    phone = new_phone(serve(sqlite_url, signup_key="sesame"))
    phone.fill_in("Ann", "Bo")
    phone.tap("Start the game")
    for key, outcome in ("barley", "The key is not valid."), ("sesame", "Round 1"):
        paste(phone, "The sign-up key", key)
        phone.sees(outcome)


def test_the_sign_up_key_does_not_cost_a_phone_its_club_unasked(new_phone, serve, sqlite_url):
    phone = new_phone(serve(sqlite_url, signup_key="sesame"), viewport=SMALL)
    phone.page.goto(f"{phone.url}#/club")
    phone.tap("Join a club")
    paste(phone, "Paste the club's link", "sesame")
    phone.sees("This phone has the owner's key.")
    own = key_of(phone)
    for answer in "Cancel", "Start a new club":
        assert key_of(phone) == own
        phone.tap("Join another club")
        paste(phone, "Paste the club's link", "sesame")
        expect(phone.page.get_by_label("Club key", exact=True)).to_have_value(own)
        phone.look_at("sign up again")
        confirm(phone, answer)
        expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert key_of(phone) != own


def test_an_invited_phone_is_told_why_it_has_no_scoring_link(server, phone):
    join(phone, server.api.add_key(server.api.new_club())["key"])
    phone.start("Ann", "Bo")
    phone.tap("Share")
    phone.sees("Only the club's owner can make a scoring link")


def test_the_board_covers_a_period_in_the_phones_time_zone(server, new_phone):
    club = Club(server.api)
    club.game("2024-12-31T22:30:00Z", Ann=500, Bo=50)
    club.game("2024-12-31T23:30:00Z", Bo=500, Cy=50)  # after midnight in Oslo
    club.game("2025-03-01T20:00:00Z", Cy=500, Ann=50)
    phone = new_phone(viewport=SMALL, timezone_id="Europe/Oslo")
    phone.page.clock.set_fixed_time(datetime.fromisoformat("2025-03-02T01:00:00+01:00"))
    phone.page.add_init_script(WITHOUT_SERVERS_TIME)
    join(phone, club.key)
    phone.press(phone.page.get_by_role("link", name="Leaderboard"))
    sees_board(phone, "AnnWon 1 of 250% won · 550 points · average place 1.5", "Bo", "Cy")
    phone.press(phone.page.get_by_label("This year"))
    sees_board(phone, "BoWon 1 of 1", "CyWon 1 of 2", "AnnWon 0 of 1")
    phone.press(phone.page.get_by_label("Tonight"))
    sees_board(phone, "CyWon 1 of 1", "AnnWon 0 of 1")
    phone.press(phone.page.get_by_label("Dates"))
    phone.page.get_by_label("To", exact=True).fill("2025-01-01")
    sees_board(phone, "BoWon 1 of 1", "CyWon 0 of 1")
    phone.look_at("leaderboard")

    phone.tap("Share the leaderboard")
    reader = new_phone(viewport=SMALL, timezone_id="Europe/Oslo", locale="nb-NO")
    reader.page.goto(shown_link(phone))
    sees_board(reader, "BoVant 1 av 1", "CyVant 0 av 1")
    reader.press(reader.page.get_by_label("Totalt"))
    sees_board(reader, "Ann", "Bo", "Cy")
    reader.look_at("leaderboard by link")
    expect(reader.page.get_by_role("button")).to_have_text(["Last ned resultatene som CSV"])
    with reader.page.expect_download() as download:
        reader.tap("Last ned resultatene som CSV")
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert (lines[0], len(lines)) == ("Spill;Spillnavn;Startet;Navn;Plass;Sum;Vant", 7)
    assert key_of(reader) is None

    phone.page.goto(f"{phone.url}#/club")
    phone.tap("Stop")
    confirm(phone, "Stop")
    phone.sees("Stopped: Leaderboard link.")
    reader.page.reload()
    reader.sees("Lenken virker ikke lenger.")


def test_names_are_merged_and_a_game_is_left_out(server, new_phone):
    club, phone = Club(server.api), new_phone(viewport=SMALL)
    club.game(Aase=500, Bo=50)
    game = club.game(Åse=500, Bo=50)
    join(phone, club.key)
    phone.press(phone.page.get_by_role("link", name="Leaderboard"))
    phone.tap("Merge two names")
    phone.page.get_by_label("Read this name").select_option("Aase")
    for name, outcome in ("Bo", "Aase and Bo have sat at one table"), ("Åse", "ÅseWon 2 of 2"):
        phone.page.get_by_label("as this one").select_option(name)
        phone.tap("Merge")
        phone.sees(outcome)

    phone.open(game)
    phone.tap("Table", "Leave out of the leaderboard")
    phone.sees("This game is left out of the leaderboard.")
    phone.page.goto(f"{phone.url}#/leaderboard")
    sees_board(phone, "ÅseWon 1 of 1", "Bo")
    phone.tap("Merge two names")
    phone.sees("Aase is read as Åse")
    phone.look_at("merge")
    phone.tap("Take back")
    sees_board(phone, "AaseWon 1 of 1", "Bo")
