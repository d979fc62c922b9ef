"""Play goes on whatever the connection does, and the server ends up with exactly that game."""

import json
from datetime import UTC, datetime

from playwright.sync_api import expect

from ..support.client import Game
from ..support.servers import until
from .clubs import SMALL, key_of
from .wifi import all_sent, at_the_table, log_of, reconnect, shown_game, status, stocked

RULES = {"target": 2000, "piggyback": True}
LOG = [
    *("roll 111234", "keep 111", "roll 235", "keep 5", "piggyback", "roll 23", "undo", "roll 15"),
    *("keep 15", "declare_farkle", "undo", "redo", "declare_turn 900", "declare_turn 350"),
]


def play_to_the_end(phone, interrupt):
    phone.roll("111234")
    phone.tap("Roll 3 more")
    phone.roll("523")
    phone.tap("Bank 1,050", "Take over 1,050 with 2 dice")
    phone.roll("23")
    phone.tap("Undo Bo's farkle", "Erase")
    interrupt()
    phone.roll("15")
    phone.tap("Bank 1,200", "Farkle", "Undo Ann's farkle", "Redo Ann's farkle")
    phone.paper(900)
    interrupt()
    phone.sees("Last turn")
    phone.paper(350)
    phone.sees("Bo wins!")
    phone.sees_totals("2,100", "1,400")


def set_up(phone, **rules):
    setup = {"players": ["Ann", "Bo"], "rules": {"preset": "standard", **rules}}
    phone.page.goto(phone.url)
    stocked(phone)
    phone.page.goto(f"{phone.url}scorepad/icon.svg")  # where no form saves its own draft
    phone.page.evaluate("(draft) => localStorage['farkle.draft'] = JSON.stringify(draft)", setup)
    phone.page.goto(phone.url)


def games_of(phone):
    key = key_of(phone)
    games = phone.server.api.all_of("/games", key)
    return [Game(phone.server.api, game["id"], key) for game in games]


def test_a_game_and_its_rematch_are_played_with_the_server_stopped(new_phone, serve, sqlite_url):
    server = serve(sqlite_url)
    phone = new_phone(server)
    phone.url = f"http://localhost:{server.port}/"  # where a service worker is allowed
    set_up(phone, **RULES)
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    server.kill()

    phone.page.reload()
    phone.tap("Start the game")
    play_to_the_end(phone, phone.page.reload)
    phone.sees("within a week")
    phone.look_at("offline winner")
    phone.tap("Sheet")
    for cell in "+1,050", "+1,200", "+900", "+350":
        phone.sees(cell)
    phone.tap("Play", "Rematch")
    phone.sees_totals("0", "0")
    phone.paper(500)
    phone.page.goto(f"{phone.url}#/games")
    status(phone).to_have_text("Offline. 15 moves wait on this phone.")
    phone.look_at("offline games")

    back = datetime.now(UTC)
    server.launch().wait()
    all_sent(phone)
    rematch, game = games_of(phone)
    assert log_of(game) == [*LOG, "rematch"]
    assert (game.get()["winners"], game.get()["rematch"]) == ([2], rematch.id)
    assert rematch.totals == {"Bo": 500, "Ann": 0}
    times = [datetime.fromisoformat(entry["at"]) for entry in game.get("/events")["items"]]
    assert times == sorted(set(times))
    assert times[-1] < back


def test_taps_do_not_wait_for_late_replies(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi)
    wifi.replies.clear()
    for key in "111234r523b15":
        phone.page.keyboard.press(key)
    # No waiting: it is all there already.
    assert phone.page.locator(".standings li b").all_inner_texts() == ["1,050", "0"]
    phone.roll("2346")
    phone.tap("Bank 150")
    wifi.replies.set()
    all_sent(phone)
    assert game.totals == {"Ann": 1050, "Bo": 150}


def test_a_game_that_was_made_without_a_reply_is_made_once(new_phone, wifi):
    phone = new_phone(wifi)
    set_up(phone)
    wifi.fails_after = "/games"
    phone.tap("Start the game", "Farkle")
    assert wifi.down
    phone.page.reload()
    phone.paper(300)
    reconnect(phone)
    game = shown_game(phone)
    assert [listed.id for listed in games_of(phone)] == [game.id]
    assert log_of(game) == ["declare_farkle", "declare_turn 300"]


def test_a_correction_without_a_reply_is_not_denied_and_counts_once(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi, "Ann: paper 300", viewport=SMALL)
    phone.tap("Sheet")
    phone.press(phone.page.get_by_role("button", name="+300"))
    wifi.fails_after = "/turns/1"
    phone.enter_points("350")
    phone.sees("this may have gone through")
    phone.look_at("unanswered")
    reconnect(phone)
    phone.sees("+350")
    phone.tap("Save")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert log_of(game) == ["declare_turn 300", "correct 350"]


def test_a_correction_that_was_overtaken_can_be_saved_again(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi, "Ann: paper 300")
    phone.tap("Sheet")
    phone.press(phone.page.get_by_role("button", name="+300"))
    game.play("Bo: paper 400")
    phone.sees("+400")
    phone.enter_points("350")
    phone.sees("The game has changed, so this was not entered.")
    phone.tap("Save")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert game.totals == {"Ann": 350, "Bo": 400}


def test_an_undo_without_a_reply_is_not_asked_for_again_once_it_shows(new_phone, wifi):
    game = wifi.api.start().play("Ann: paper 300", "Bo: paper 400")
    game.send("PUT /turns/1", points=350)
    phone, _ = at_the_table(new_phone, wifi, game=game)
    wifi.fails_after = "/moves"
    phone.tap("Undo the correction for Ann")
    phone.sees("this may have gone through")
    reconnect(phone)
    phone.sees_totals("300", "400")
    expect(phone.page.locator("body")).not_to_contain_text("try again")


def test_a_typo_that_began_the_final_round_is_not_adjusted(new_phone, wifi):
    game = wifi.api.start(target=1000)
    phone, _ = at_the_table(new_phone, wifi, game=game)
    wifi.down = True
    phone.paper(3000)
    phone.tap("Sheet")
    phone.sees("Undo can take back")
    expect(phone.page.get_by_role("button", name="+3,000")).to_have_count(0)


def test_a_typo_is_put_right_offline_by_an_adjustment(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi, "Ann: paper 100", viewport=SMALL)
    wifi.down = True
    phone.paper(3000)
    phone.tap("Sheet")
    phone.sees("Without the server")
    phone.press(phone.page.get_by_role("button", name="+3,000"))
    phone.press(phone.page.get_by_label("Take away"))
    phone.page.get_by_label("Points", exact=True).fill("2720")
    phone.tap("Save")
    fault = expect(phone.page.locator("dialog .fault"))
    fault.to_contain_text("00 or 50")
    phone.page.get_by_label("Points", exact=True).fill("2700")
    fault.to_be_empty()
    phone.look_at("adjust offline")
    phone.tap("Save")
    on_sheet = expect(phone.page.locator(".adjustment"))
    on_sheet.to_have_text(["BoRound 1-2,700300"])
    phone.press(phone.page.get_by_role("button", name="Undo"))
    on_sheet.to_have_count(0)
    phone.press(phone.page.get_by_role("button", name="Redo"))
    phone.tap("Table")
    expect(phone.button("Add a player")).to_be_disabled()
    phone.look_at("table offline")
    phone.tap("Sheet")
    wifi.fails_after = "/moves"
    reconnect(phone)
    until(lambda: wifi.fails_after is None)
    reconnect(phone)
    all_sent(phone)
    on_sheet.to_have_text(["BoRound 1-2,700300"])
    assert game.totals == {"Ann": 100, "Bo": 300}


def test_an_unsent_move_outlives_a_reload(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi)
    wifi.fails_after = "/moves"
    phone.roll("555234")
    until(lambda: wifi.down)  # so the roll is in, and the phone cannot know
    phone.page.reload()
    phone.tap("Bank 500")
    phone.page.reload()
    phone.sees_totals("500", "0")
    status(phone).to_contain_text("Offline.")
    phone.look_at("offline")
    assert game.totals["Ann"] == 0
    reconnect(phone)
    all_sent(phone)
    assert log_of(game) == ["roll 234555", "keep 555"]


def test_more_moves_than_one_request_holds_are_sent(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi)
    wifi.down = True
    at = game.get()["created_at"]
    moves = [{"type": "declare_farkle", "at": at, "version": n} for n in range(2, 511)]
    phone.page.evaluate(f"localStorage['farkle.moves.{game.id}'] = '{json.dumps(moves)}'")
    phone.tap("Farkle")
    status(phone).to_have_text("Offline. 510 moves wait on this phone.")
    reconnect(phone)
    all_sent(phone)
    assert game.get()["version"] == 511


def test_two_tabs_share_the_waiting_moves_and_send_them_once(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi)
    wifi.down = True
    phone.paper(300)
    first, phone.page = phone.page, phone.page.context.new_page()
    phone.open(game)
    phone.paper(400)
    expect(first.locator("#offline")).to_have_text("Offline. 2 moves wait on this phone.")
    reconnect(phone)
    all_sent(phone)
    expect(first.locator("#offline")).to_be_empty()
    assert log_of(game) == ["declare_turn 300", "declare_turn 400"]


def test_a_phone_that_cannot_store_a_move_says_so_and_still_sends_it(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi)
    phone.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    wifi.down = True
    phone.paper(300)
    status(phone).to_have_text("Cannot store 1 move. Keep this page open!")
    reconnect(phone)
    until(lambda: game.totals["Ann"] == 300)
    status(phone).to_be_empty()


def test_what_needs_the_server_says_so(new_phone, wifi):
    phone, _ = at_the_table(new_phone, wifi)
    wifi.down = True
    phone.paper(300)
    phone.tap("Odds")
    phone.sees("needs the server")
    phone.tap("Odds", "Share")
    expect(phone.page.get_by_role("dialog")).to_contain_text("needs the server")
    phone.tap("Close")
    other = wifi.api.start("Cy Di")
    phone.open(other)
    phone.sees("has not opened this game before")
    reconnect(phone)
    phone.sees("Round 1")


def test_a_game_is_refused_offline_for_what_the_server_would_refuse(new_phone, wifi):
    phone = new_phone(wifi)
    set_up(phone)
    wifi.down = True
    phone.page.get_by_label("Player 2", exact=True).fill(" ANN")
    phone.tap("Start the game")
    phone.sees("Two players have the same name.")
    set_up(phone, three_pairs=750)
    phone.tap("Start the game")
    phone.sees("has not used these rules before")


def test_a_watcher_is_told_when_the_game_is_not_live(new_phone, wifi):
    game = wifi.api.start()
    watcher = new_phone(wifi)
    watcher.open(game, "?watch")
    watcher.sees_totals("0", "0")
    wifi.down = True
    game.play("Ann: paper 300")
    status(watcher).to_contain_text("not live")
    reconnect(watcher)
    watcher.sees_totals("300", "0")
    status(watcher).to_be_empty()


def test_a_key_that_no_header_can_hold_is_refused_and_not_taken_for_an_outage(phone):
    phone.page.goto(phone.url)
    phone.page.evaluate("localStorage['farkle.club'] = JSON.stringify('“farkle_x”')")
    phone.page.reload()
    phone.fill_in("Ann", "Bo")
    phone.tap("Start the game")
    expect(phone.page.get_by_role("dialog")).to_contain_text("key")
    status(phone).to_be_empty()
