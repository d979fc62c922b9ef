"""Two clubs become one, which is moved to another server and erased."""

import re

from playwright.sync_api import expect

from ..support.client import bearer, ok, refused
from ..support.club import Club
from ..support.servers import until
from .clubs import SMALL, confirm, join, key_of, paste, sees_board, shown_link


def go_to_club(phone):
    phone.page.goto(f"{phone.url}#/club")


def board_of(phone, *names):
    phone.page.goto(f"{phone.url}#/leaderboard")
    sees_board(phone, *names)
    return phone.page.locator(".standing").all_inner_texts()


def choose_archive(phone, content):
    file = {"name": "farkle-club.zip", "mimeType": "application/zip", "buffer": content}
    phone.page.get_by_label("Bring in an archive").and_(
        phone.page.locator("input")
    ).set_input_files(file)


def test_two_clubs_become_one_that_is_moved_and_erased(server, new_phone, serve, sqlite_url):
    mum, dad = new_phone(viewport=SMALL), new_phone(viewport=SMALL)
    mum.start("Åse", "Bo").play("Åse: paper 500", "Bo: paper 50").finish()
    first = dad.start("Bo", "Cy").play("Bo: paper 600", "Cy: paper 300").finish()
    playing = first.rematch()
    dad.open(playing)
    dad.paper(350)
    until(lambda: playing.totals["Cy"] == 350)

    go_to_club(mum)
    mum.tap("Rename the club")
    paste(mum, "The club's name", "The Bergs")
    mum.sees("The Bergs: 1 game since")
    mum.tap("Invite a phone")
    paste(mum, "Whose phone", "Dad")
    expect(mum.page.get_by_role("dialog")).to_have_attribute("aria-label", "Invitation")
    dad.page.goto(shown_link(mum))
    dad.sees("The other club's owner will own the games.")
    dad.look_at("merge clubs")
    confirm(dad, "Bring 2 games along")
    dad.sees("The Bergs: 3 games since")
    refused(server.api.get("/club", headers=bearer(first.key)), 401, "unauthorized")
    dad.open(playing)
    dad.paper(400)
    until(lambda: playing.totals == {"Cy": 350, "Bo": 400})
    board = board_of(mum, "Åse", "Bo", "Cy")
    assert board_of(dad, "Åse", "Bo", "Cy") == board

    go_to_club(mum)
    mum.sees("The Bergs: 3 games since")
    mum.look_at("club screen")
    mum.tap("Erase the club")
    mum.sees("“The Bergs” and its 3 games are deleted for good")
    mum.look_at("erase")
    with mum.page.expect_download() as download:
        mum.tap("Download the archive first")
    mum.sees("The archive is ready")

    there = new_phone(serve(sqlite_url), viewport=SMALL)
    go_to_club(there)
    choose_archive(there, download.value.path().read_bytes())
    there.sees("Added 3 games.")
    assert board_of(there, "Åse", "Bo", "Cy") == board
    there.page.goto(there.url)
    expect(there.page.locator(".game-card")).to_contain_text(re.compile("Resume.*Bo400Cy350"))

    key = key_of(mum)
    mum.press(mum.page.locator("dialog").last.get_by_role("button", name="Close"))
    confirm(mum, "Erase the club")
    mum.sees("The club has been erased.")
    refused(server.api.get("/club", headers=bearer(key)), 401, "unauthorized")
    refused(server.api.get(playing.path), 404, "not_found")
    mum.page.goto(f"{mum.url}#/games")
    mum.page.reload(wait_until="networkidle")
    mum.sees("Games that you start or open on this phone are kept here.")
    assert key_of(mum) is None
    assert not re.search("Åse|Bergs", mum.page.evaluate("JSON.stringify(localStorage)"))


def test_games_can_be_left_behind_and_a_merge_survives_a_lost_reply(server, new_phone):
    own, other, third = Club(server.api), Club(server.api), Club(server.api)
    own.game(Ann=500, Bo=50)
    other.game(Cy=500, Di=50)
    phone = new_phone(viewport=SMALL)
    join(phone, own.key)
    phone.page.goto(f"{phone.url}#/club?key={other.key}")
    phone.tap("Join without them")
    expect(phone.page.get_by_label("Club key", exact=True)).to_have_value(own.key)
    confirm(phone, "Change club")
    until(lambda: key_of(phone) == other.key)
    assert (len(own.board()), len(other.board())) == (2, 2)

    def lose_the_reply(route):
        ok(third.merge(other))
        route.abort()

    phone.page.route("**/club/merges", lose_the_reply, times=1)
    phone.page.goto(f"{phone.url}#/club?key={third.key}")
    confirm(phone, "Bring 1 game along")
    phone.sees("Its games have come along.")
    assert key_of(phone) == third.key


def test_an_archive_shows_its_progress_and_says_why_it_is_refused(server, new_phone):
    old, club, phone = Club(server.api), Club(server.api), new_phone(viewport=SMALL)
    old.game(Ann=500, Bo=50)
    first_game = old.archive()
    old.game(Ann=50, Bo=500)
    club.game(Cy=500, Di=50)
    join(phone, club.key)
    choose_archive(phone, b"Date,Ann,Bo")
    phone.sees("will count together with this club's 1 game.")
    confirm(phone, "Bring in an archive")
    phone.sees("The file is damaged, or is not a club's archive. Nothing was added.")
    phone.tap("Close")

    on_its_way = []
    phone.page.route("**/club/archive", lambda route: on_its_way.append(route), times=1)
    choose_archive(phone, old.archive())
    confirm(phone, "Bring in an archive")
    phone.sees("Adding games: 0 of 2")
    ok(club.add_archive(first_game))
    phone.sees("Adding games: 1 of 2")
    phone.look_at("archive on its way")
    on_its_way[0].abort()
    phone.sees("The connection was lost.")
    phone.tap("Try again")
    phone.sees("Added 1 game. The club had 1 game already.")
