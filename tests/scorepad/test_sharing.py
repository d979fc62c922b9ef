import re
import shlex
import subprocess
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from ..support.client import Game, bearer, ok
from .clubs import SMALL, confirm, join
from .phone import HOST
from .wifi import all_sent, at_the_table, reconnect, shown_game


def test_a_television_follows_live_into_the_rematch(phone, new_phone):
    game = phone.start("Åse", "Bo", "Cleo", "Dag")
    television = new_phone(viewport={"width": 1280, "height": 720}, has_touch=False)
    television.page.goto(phone.link("To watch"))
    television.sees("Round 1")
    for round in range(1, 6):
        game.play(
            *(
                f"{n}: paper {round * step % 2150}"
                for n, step in zip(game.totals, (550, 1300, 850, 350), strict=True)
            )
        )
    phone.sees("Round 6")
    phone.roll("112345")
    expect(television.page.get_by_role("img", name="1 1 2 3 4 5")).to_be_visible()
    television.look_at("television")
    expect(television.button("Die 1")).to_have_count(0)
    game.finish()
    television.sees("wins!")
    television.look_at("television winner")
    rematch = game.rematch()
    television.sees("Round 1")
    rematch.send("DELETE")
    television.sees("wins!")
    rematch = game.rematch()
    expect(television.page).to_have_url(re.compile(rf"{rematch.id}\?watch$"))
    game.send("DELETE")
    rematch.send("DELETE")
    television.sees("This game does not exist")


def test_a_second_phone_stops_a_link_after_the_guests_rematch(new_phone):
    phone, second, guest, asked = *(new_phone(viewport=SMALL) for _ in range(3)), []
    game = phone.start("Ann", "Bo")
    link = phone.link("To score")
    key = link.partition("#")[2].partition("key=")[2]
    assert [added["game"] for added in game.api.all_of("/club/keys", game.key)] == [game.id]
    guest.page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    guest.page.clock.install()
    guest.page.goto(link)
    guest.roll("111234")
    guest.tap("Bank 1,000")
    phone.sees_totals("1,000", "0")
    assert key != game.key
    assert key not in guest.page.url + str(asked)
    game.finish()
    guest.tap("Rematch", "Farkle")
    phone.sees("Nothing for Bo.")

    second.page.goto(f"{second.url}#/club?key={game.key}")
    second.sees("Scores one game and its rematches.")
    second.page.goto(phone.page.url)
    second.tap("Share", "Stop the scoring link")
    second.look_at("stop the link")
    second.page.context.set_offline(True)
    confirm(second, "Stop the scoring link")
    expect(second.page.locator("dialog .fault").last).not_to_be_empty()
    second.page.context.set_offline(False)
    confirm(second, "Stop the scoring link")
    second.sees("Stopped. No link can score this game now.")
    assert game.api.all_of("/club/keys", game.key) == []

    guest.page.clock.fast_forward(10_000)
    guest.sees("Your scoring link no longer works. You can go on watching.")
    expect(guest.button("Farkle")).to_have_count(0)
    guest.look_at("stopped guest")
    game.api.post(
        f"/games/{game.get()['rematch']}/turns", json={"points": 350}, headers=bearer(game.key)
    )
    guest.sees_totals("0", "350")
    assert key not in phone.link("To score")


def test_a_late_link_leads_to_the_newest_game_and_home_leads_back(server, new_phone):
    key = server.api.new_club()
    first = server.api.start(key=key).play("Ann: paper 500").finish()
    link = server.api.add_key(key, game=first.id)["key"]
    newest = first.rematch().finish().rematch()
    assert first.send("DELETE").status_code == 204
    watcher, guest = new_phone(), new_phone()
    watcher.open(first, "?watch")
    expect(watcher.page).to_have_url(re.compile(rf"{newest.id}\?watch$"))
    guest.open(first, f"?key={link}")
    expect(guest.page).to_have_url(re.compile(f"{newest.id}$"))
    guest.sees("Round 1")
    guest.press(guest.page.get_by_label("Home"))
    guest.press(guest.page.get_by_role("link", name="Resume"))
    guest.tap("Farkle")
    watcher.sees("Nothing for Ann.")


def test_an_old_evening_neither_leads_on_nor_is_followed(server, new_phone):
    key, then = server.api.new_club(), (datetime.now(UTC) - timedelta(hours=13)).isoformat()
    made = server.api.post(
        "/games", json={"players": ["Ann", "Bo"], "at": then}, headers=bearer(key)
    )
    first = Game(server.api, made.json()["id"], key)
    ending = [{"type": "declare_turn", "points": 500, "at": then}, {"type": "finish", "at": then}]
    ok(first.send("POST /moves", moves=ending))
    last = Game(server.api, first.send("POST /rematch", at=then).json()["id"], key)
    ok(last.send("POST /moves", moves=ending))
    watcher, phone = new_phone(), new_phone()
    watcher.open(first, "?watch")
    watcher.sees("Ann wins!")

    ok(last.send("PATCH ", counted=True))  # which is no play, and does not prolong the evening
    join(phone, key)
    phone.open(last)
    phone.tap("Rematch")
    phone.sees_totals("0", "0")
    assert list(shown_game(phone).totals) == ["Ann", "Bo"]
    assert last.get()["rematch"] is None
    watcher.sees("Ann wins!")


def test_a_phone_that_may_not_score_is_told_why_and_takes_a_link(new_phone, server):
    owner = server.api.new_club()
    game = server.api.start(key=owner)
    old, link = (server.api.add_key(owner, game=game.id) for _ in range(2))
    server.api.delete(f"/club/keys/{old['id']}", headers=bearer(owner))
    phone = new_phone(viewport=SMALL)
    phone.open(game)
    phone.sees("This phone can only watch.")
    phone.look_at("watch only")
    phone.tap("Enter a key")
    for key, outcome in (old, "does not score this game"), (link, "Farkle"):
        phone.page.get_by_label("Paste a scoring link").fill(f"{phone.page.url}?key={key['key']}")
        phone.tap("Save")
        phone.sees(outcome)
    expect(phone.page.locator(".scoring")).to_be_visible()
    phone.open(game, f"?key={old['key']}")
    phone.page.reload()
    phone.paper(300)
    all_sent(phone)
    assert game.totals["Ann"] == 300


def test_a_club_link_that_is_opened_offline_keeps_its_key(new_phone, wifi):
    phone = new_phone(wifi)
    wifi.down = True
    phone.page.goto(f"{phone.url}#/club?key={wifi.api.new_club()}")
    expect(phone.page.get_by_role("dialog")).to_contain_text("needs the server")
    reconnect(phone)
    phone.page.reload()
    phone.sees("This phone has joined the club.")
    expect(phone.page).to_have_url(re.compile("#/club$"))


def test_the_table_clears_a_name_moves_a_seat_and_tells_of_a_practice_game(new_phone, wifi):
    game = wifi.api.start("Ann Bo Cy", key=(key := wifi.api.new_club()))
    ok(game.send("PATCH ", name="Practice", counted=False))
    phone, _ = at_the_table(new_phone, wifi, game=game, query=f"?key={key}", viewport=SMALL)
    phone.tap("Table", "Change the order")
    phone.button("Move Ann down").focus()
    for _ in range(2):
        phone.page.keyboard.press("Enter")
    expect(phone.button("Move Ann up")).to_be_focused()
    phone.tap("Save")
    expect(phone.page.locator(".person")).to_have_text(["Bo", "Cy", "Ann"])
    all_sent(phone)
    game.finish()
    phone.tap("Play")
    phone.sees("left out of the leaderboard, but a rematch counts")
    phone.look_at("practice")
    assert game.rematch().get()["name"] is None
    phone.sees("Round 1")
    phone.open(game)
    phone.tap("Table", "Name the game")
    phone.page.get_by_role("textbox").fill("")
    phone.tap("Save")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    all_sent(phone)
    assert game.get()["name"] is None


def test_a_game_goes_from_curl_to_the_page_and_back(new_phone):
    phone = new_phone(viewport=SMALL)
    own, by_curl = phone.start("Ann", "Bo"), phone.server.api.start("Cy Dag")
    phone.tap("Table", "Score with curl")
    command = phone.page.get_by_label("Command")
    expect(command).to_have_value(re.compile(r"\$KEY"))
    assert own.api.all_of("/club/keys", own.key) == []
    phone.look_at("curl")
    phone.tap("Make a key for this game")
    expect(command).to_have_value(re.compile("farkle_"))
    assert own.key not in command.input_value()
    curl, *arguments = shlex.split(command.input_value().replace(HOST, "127.0.0.1"))
    subprocess.run([curl, "-sS", "--fail", "--noproxy", "*", *arguments], check=True)
    assert own.get()["turn"]["roll"] == [1, 1, 2, 3, 4, 5]

    for pasted in f'"{by_curl.id}"', f"{phone.url}games/{by_curl.id}/scoresheet":
        phone.page.goto(f"{phone.url}#/games")
        phone.tap("Open a game")
        for text, outcome in (by_curl.id[1:], "no game with that id"), (pasted, "Round 1"):
            phone.page.get_by_label("Paste the game's id").fill(text)
            phone.tap("Save")
            phone.sees(outcome)
    phone.page.goto(f"{phone.url}#/games")
    expect(phone.page.locator(".game-card")).to_contain_text(["Cy", "Ann"])
    phone.look_at("games")
    by_curl.send("DELETE")
    phone.page.reload()
    expect(phone.page.locator(".game-card")).to_have_count(1)


def test_a_watcher_polls_when_the_server_has_no_stream_to_spare(new_phone, serve, sqlite_url):
    server = serve(sqlite_url, max_streams=0)
    phone, game = new_phone(server), server.api.start()
    phone.open(game, "?watch")
    phone.sees_totals("0", "0")
    game.play("Ann: paper 350")
    phone.sees_totals("350", "0")
