"""Play goes on whatever the connection does, and the server ends up with exactly that game."""

import json
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from ..support.client import Game, ok
from ..support.servers import until
from .clubs import SMALL, key_of
from .wifi import (
    add_player,
    all_sent,
    answer,
    at_the_table,
    correct,
    left_out,
    log_of,
    reconnect,
    shown_game,
    status,
    stocked,
)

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


@pytest.mark.everyday
def test_moves_whose_reply_is_lost_count_once_and_never_follow_unseen_play(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi, "Ann: paper 300")
    wifi.fails_after = "/moves"
    correct(phone, "+300", 350)
    until(lambda: wifi.down)
    phone.paper(400)
    phone.sees_totals("350", "400")
    reconnect(phone)
    all_sent(phone)
    assert log_of(game) == ["declare_turn 300", "correct 350", "declare_turn 400"]

    # The phone believes that it is in step, and its undo would take back the other phone's turn.
    phone.page.wait_for_timeout(3000)  # for the checks that follow a reconnection to end
    wifi.deaf = True
    game.play("Ann: paper 500", "Bo: paper 600")
    phone.tap("Undo Bo's bank of 400")
    phone.page.wait_for_timeout(500)
    wifi.deaf = False  # or a poll that began just before would keep the undo from being sent
    left_out(phone, "Drop").to_have_text(["Undone: Bo's turn"])
    assert game.totals == {"Ann": 850, "Bo": 1000}


def test_a_game_that_was_just_opened_is_undone_offline_to_any_depth(new_phone, wifi):
    game = wifi.api.start().play(*["Ann: paper 50", "Bo: paper 100"] * 20)
    ok(game.send("PATCH ", rules={"single_five": 100}))
    ok(game.send("PUT /turns/1", points=350))
    phone, _ = at_the_table(new_phone, wifi, game=game)
    wifi.down = True
    phone.page.reload()
    phone.sees_totals("1,300", "2,000")
    for _ in range(40):
        phone.press(phone.page.locator(".undo"))
    phone.sees_totals("50", "100")
    reconnect(phone)
    all_sent(phone)
    assert game.totals == {"Ann": 50, "Bo": 100}


def test_an_undo_that_only_the_server_can_judge_leaves_the_pad_working(new_phone, wifi):
    game = wifi.api.start()
    for _ in range(7):
        ok(game.send("POST /moves", moves=[{"type": "declare_farkle"}, {"type": "undo"}] * 250))
    phone, _ = at_the_table(new_phone, wifi, game=game.play("Ann: paper 100", "Bo: paper 200"))
    phone.tap("Undo Bo's bank of 200")
    phone.sees_totals("100", "0")
    wifi.replies.clear()
    phone.tap("Undo Ann's bank of 100")
    until(lambda: game.totals["Ann"] == 0)
    phone.paper(300)
    phone.sees_totals("100", "300")
    wifi.replies.set()
    left_out(phone, "Drop").to_have_text(["Bo, round 1: 300"])


def test_a_typo_that_began_the_final_round_is_corrected_offline(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi, game=wifi.api.start(target=1000))
    wifi.down = True
    phone.paper(3000)
    phone.sees("Last turn")
    correct(phone, "+3,000", 300)
    phone.paper(200, 100)
    phone.sees_totals("400", "200")
    reconnect(phone)
    all_sent(phone)
    assert log_of(game)[:2] == ["declare_turn 3000", "correct 300"]
    assert (game.totals, game.get()["status"]) == ({"Ann": 400, "Bo": 200}, "playing")


@pytest.mark.parametrize("network", ["down", "hanging"])
def test_the_table_changes_at_once_without_the_server(new_phone, wifi, network):
    phone, game = at_the_table(new_phone, wifi, "Ann: paper 100", viewport=SMALL)
    wifi.down = network == "down"
    wifi.replies.clear()
    add_player(phone, "Cy")
    phone.tap("Table", "Sit out: Bo", "Rename Cy")
    phone.page.get_by_role("textbox").fill("Cleo")
    phone.tap("Save")
    phone.look_at("table offline")
    phone.tap("Play")
    phone.paper(500)
    phone.sees_totals("100", "0", "500")
    phone.tap("Table", "End the game now")
    answer(phone, "End the game now")
    phone.sees("Cleo wins!")
    wifi.replies.set()
    reconnect(phone)
    all_sent(phone)
    assert log_of(game)[1:] == [
        *("join Cy", "change_player", "change_player Cleo", "declare_turn 500", "finish")
    ]


def test_a_wrong_winner_is_put_right_after_a_rematch_that_is_not_sent_yet(new_phone, wifi):
    game = wifi.api.start(target=1000, ending="immediate").play("Ann: paper 100", "Bo: paper 300")
    phone, _ = at_the_table(new_phone, wifi, game=game)
    stocked(phone)
    wifi.down = True
    phone.paper(1000)
    phone.tap("Rematch")
    phone.sees_totals("0", "0")
    phone.paper(50)
    phone.open(game)
    correct(phone, "+1,000", 100)
    phone.sees("Bo wins!")
    reconnect(phone)
    all_sent(phone)
    assert log_of(game)[2:] == ["declare_turn 1000", "rematch", "correct 100"]
    assert Game(wifi.api, game.get()["rematch"]).totals == {"Bo": 50, "Ann": 0}


@pytest.mark.parametrize("cut", ["never", "before the rematch", "after it", "with its reply"])
def test_a_guest_takes_back_a_rematch(new_phone, wifi, cut):
    key = wifi.api.new_club()
    game = wifi.api.start(key=key, target=1000, ending="immediate").play("Ann: paper 1000")
    link = wifi.api.add_key(key, game=game.id)["key"]
    phone, _ = at_the_table(new_phone, wifi, game=game, query=f"?key={link}")
    stocked(phone)
    wifi.down = cut == "before the rematch"
    wifi.fails_after = "/rematch" if cut == "with its reply" else None
    phone.tap("Rematch")
    phone.sees_totals("0", "0")
    if cut == "after it":
        all_sent(phone)
        wifi.down = True
    phone.tap("Undo the rematch")
    answer(phone, "Undo the rematch")
    phone.sees("Ann wins!")
    phone.press(phone.page.locator(".undo"))
    answer(phone, "Undo")
    phone.paper(100)
    reconnect(phone)
    all_sent(phone)
    assert [listed["id"] for listed in wifi.api.all_of("/games", key)] == [game.id]
    assert game.totals == {"Ann": 100, "Bo": 0}


def test_slow_odds_neither_hold_up_moves_nor_pass_for_an_outage(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi)
    wifi.holds_only = "/advice?"
    wifi.replies.clear()
    phone.tap("Odds")
    for turn in range(1, 9):
        phone.paper(50)
        until(lambda: sum(game.totals.values()) == 50 * turn)  # noqa: B023
        all_sent(phone)
    phone.page.clock.fast_forward(9000)
    phone.paper(50)
    all_sent(phone)
    assert len([request for request in wifi.requests if "/advice?" in request]) == 1


@pytest.mark.parametrize("code", [404, 200])
def test_a_proxys_own_page_does_not_replace_the_stored_one(new_phone, wifi, code):
    phone, game = new_phone(wifi), wifi.api.start().play("Ann: paper 300")
    phone.url = f"http://localhost:{wifi.port}/"
    phone.open(game)
    expect(phone.page.locator(".scoring")).to_be_visible()
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    wifi.says = code
    phone.page.reload()
    phone.sees_totals("300", "0")
    status(phone).to_contain_text("Offline.")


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
