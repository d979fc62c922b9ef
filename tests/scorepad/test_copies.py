"""What the phone keeps: across releases and restores, and without fetching it all again."""

import json
import shutil
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from scorekeeper.api import pages
from scorekeeper.farkle.moves import Correct, DeclareTurn, Roll, Undo

from ..support import ROOT
from ..support.client import Game, ok
from ..support.servers import until
from .wifi import (
    Wifi,
    all_sent,
    answer,
    at_the_table,
    left_out,
    log_of,
    shown_game,
    status,
)


def store_on(phone, fixture, **real):
    """Fills the phone's storage from a fixture, with the real game and key in their places."""
    text = (ROOT / "tests" / "fixtures" / fixture).read_text(encoding="utf-8")
    for placeholder, value in real.items():
        text = text.replace(placeholder, value)
    stored = {name: json.dumps(value) for name, value in json.loads(text).items()}
    phone.page.clock.install()
    phone.page.goto(f"{phone.url}health")
    phone.page.evaluate("(stored) => { Object.assign(localStorage, stored) }", stored)
    phone.page.goto(phone.url)


def sees_sheet(phone, *changes):
    """The turns of two players, oldest first. The page has the newest round on top."""
    rounds = [changes[first : first + 2] for first in range(0, len(changes), 2)]
    cells = phone.page.locator(".round .cell b", has_text="+")
    expect(cells).to_have_text([change for round in reversed(rounds) for change in round])


@pytest.fixture
def club_game(server):
    return server.api.start("Åse Bo", key=server.api.new_club()).play("Åse: farkle")


@pytest.mark.parametrize("meanwhile", ["nothing", "a rename", "it arrived"])
def test_a_move_left_by_the_first_release_is_delivered(phone, club_game, meanwhile):
    game = club_game
    if meanwhile == "a rename":
        ok(game.send("PATCH /players/1", name="Aase"))
    elif meanwhile == "it arrived":
        key = {"Idempotency-Key": "96b32e01662f4e384e249f98ed989005"}
        ok(game.send("POST /turns", key, expected_version=2, points=1500))
    store_on(phone, "phone-1.json", GAME_ID=game.id, CLUB_KEY=game.key)
    phone.page.wait_for_function(f"() => !localStorage['farkle.unsent.{game.id}']")
    until(lambda: game.totals["Bo"] == 1500)
    status(phone).to_be_empty()
    assert log_of(game).count("declare_turn 1500") == 1
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    expect(phone.page.get_by_label("Player 2", exact=True)).to_have_value("Bo")


def test_a_move_left_by_the_first_release_is_shown_if_it_is_too_late(phone, club_game):
    club_game.play("Bo: paper 300")
    store_on(phone, "phone-1.json", GAME_ID=club_game.id, CLUB_KEY=club_game.key)
    left_out(phone, "Drop").to_have_text(["Bo, round 1: 1,500"])
    assert club_game.totals["Bo"] == 300


def test_the_stored_queue_is_delivered(phone, club_game):
    at = club_game.get()["updated_at"]
    store_on(phone, "phone-2.json", GAME_ID=club_game.id, CLUB_KEY=club_game.key, UPDATED_AT=at)
    all_sent(phone)
    assert log_of(club_game) == ["declare_farkle", "roll 112345", "keep 115", "declare_turn 300"]
    games = club_game.api.all_of("/games", club_game.key)
    [begun_offline] = [game for game in games if game["id"] != club_game.id]
    assert [player["total"] for player in begun_offline["players"]] == [500, 0]


def test_a_copy_with_no_log_finds_it_on_the_server_and_can_be_kept(phone, club_game):
    at = club_game.get()["updated_at"]
    club_game.play("Bo: paper 1000")
    store_on(phone, "phone-2.json", GAME_ID=club_game.id, CLUB_KEY=club_game.key, UPDATED_AT=at)
    answer(phone, "Keep mine")
    kept = log_of(shown_game(phone))
    assert kept == ["declare_farkle", "roll 112345", "keep 115", "declare_turn 300"]


def test_a_copy_whose_log_is_nowhere_says_why_it_cannot_be_kept(phone, club_game):
    store_on(phone, "phone-2.json", GAME_ID="gone", CLUB_KEY=club_game.key, UPDATED_AT="2026")
    phone.sees("it has the scores, but not the log")
    expect(phone.page.get_by_role("button", name="Keep mine")).to_have_count(0)


@pytest.mark.everyday
def test_a_stored_log_is_kept_whole(phone, server):
    store_on(phone, "phone-3.json", CLUB_KEY=server.api.new_club())
    phone.sees("This phone has 4 moves that the server lacks.")
    answer(phone, "Keep mine")
    kept = shown_game(phone)
    assert log_of(kept) == ["declare_farkle", "roll 112345", "keep 115", "declare_turn 300"]
    assert kept.totals == {"Åse": 300, "Bo": 250}


@pytest.mark.parametrize(
    ("fixture", "corrections"), [("phone-3-rematch.json", []), ("phone-4.json", ["correct 150"])]
)
def test_a_stored_evening_is_kept_with_its_unsent_rematch(phone, server, fixture, corrections):
    key = server.api.new_club()
    store_on(phone, fixture, CLUB_KEY=key)
    answer(phone, "Keep mine")
    all_sent(phone)
    rematch, game = (Game(server.api, one["id"], key) for one in server.api.all_of("/games", key))
    turns = ["declare_turn 1000", "declare_turn 200"]
    assert log_of(game) == ["declare_turn 100", *corrections, *turns, "rematch"]
    assert (game.get()["rematch"], rematch.totals) == (rematch.id, {"Bo": 300, "Ann": 0})


def test_a_new_release_comes_whole_and_keeps_the_queue(
    new_phone, open_api, sqlite_url, monkeypatch, tmp_path, cleanup
):
    folder = shutil.copytree(pages.SCOREPAD, tmp_path / "scorepad")
    monkeypatch.setattr(pages, "SCOREPAD", folder)
    api = open_api(sqlite_url)
    served = make_server("127.0.0.1", 0, api.app, threaded=True)
    threading.Thread(target=served.serve_forever, daemon=True).start()
    cleanup.callback(served.server_close)
    cleanup.callback(served.shutdown)
    wifi = cleanup.enter_context(closing(Wifi(SimpleNamespace(port=served.port, api=api))))
    phone = new_phone(wifi)
    phone.url = f"http://localhost:{wifi.port}/"

    def loaded():
        names = phone.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
        return {name.split("/")[3] for name in names if name.endswith((".js", ".css"))}

    def cached():
        # While a page keeps the old worker busy, Chromium may hold the new one back for minutes.
        waits = "navigator.serviceWorker.ready.then(({ waiting }) => Boolean(waiting))"
        if phone.page.evaluate(waits):
            phone.page.goto("about:blank")
            phone.open(game)
        return {name.split("/")[3] for name in phone.page.evaluate("caches.keys()")}

    game = api.start()
    phone.open(game)
    phone.sees("Round 1")
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    [old] = loaded()
    wifi.down = True
    phone.paper(300)
    words = folder / "words" / "en" / "offline.js"
    words.write_text(words.read_text("utf-8").replace("Offline.", "No signal."), "utf-8")
    phone.page.reload()
    status(phone).to_have_text("No signal. 1 move waits on this phone.")
    [new] = loaded()
    assert api.get(f"/{old}/main.js").status_code == 404
    until(lambda: cached() == {new})

    wifi.spares_the_page = False
    phone.page.reload()
    status(phone).to_have_text("No signal. 1 move waits on this phone.")
    wifi.down = False
    all_sent(phone)
    assert game.totals["Ann"] == 300


def test_a_watcher_makes_no_request_for_a_move(new_phone, wifi):
    game = wifi.api.start(key=wifi.api.new_club()).play("Ann: paper 100", "Bo: paper 200")
    phone = new_phone(wifi)
    phone.open(game)
    phone.tap("Sheet")
    sees_sheet(phone, "+100", "+200")
    until(lambda: any(request.endswith("/stream") for request in wifi.requests))
    wifi.requests.clear()
    for move, sheet in [
        (DeclareTurn(300), "+100 +200 +300"),
        (Correct(1, 150), "+150 +200 +300"),
        (Undo(), "+100 +200 +300"),
        (Undo(), "+100 +200"),
        (Undo(), "+100"),
        (Roll((1, 1, 2, 3, 4, 6), bank=True), "+100 +200"),
    ]:
        ok(game.enter(move))
        sees_sheet(phone, *sheet.split())
    assert [request for request in wifi.requests if f"{game.path}/" in request] == []


# The page's streams, so that a test can deliver a version to them late.
KEEP_STREAMS = """window.EventSource = class extends EventSource {
  constructor(address) { super(address); window.stream = this; }
}"""


@pytest.mark.everyday
def test_a_version_that_comes_late_does_not_take_the_game_back(new_phone, wifi):
    phone, game = new_phone(wifi), wifi.api.start().play("Ann: paper 100")
    phone.page.add_init_script(KEEP_STREAMS)
    late = json.dumps(game.get())
    phone.open(game)
    phone.page.wait_for_function("() => window.stream?.readyState === EventSource.OPEN")
    game.play("Bo: paper 200")
    phone.sees_totals("100", "200")
    wifi.requests.clear()
    deliver = "(data) => stream.dispatchEvent(new MessageEvent('game', { data }))"
    phone.page.evaluate(deliver, late)
    phone.paper(300)
    all_sent(phone)
    phone.sees_totals("400", "200")
    assert [request for request in wifi.requests if "/events" in request] == []


def test_an_old_game_gives_up_its_log_only_once_the_server_is_seen_to_have_it(new_phone, wifi):
    phone, lost = at_the_table(new_phone, wifi)
    phone.paper(300)
    all_sent(phone)
    games = [wifi.api.start("Cy Di").play("Cy: paper 50") for _ in range(32)]
    for game in games:
        phone.open(game)
        phone.page.wait_for_function(f"() => localStorage['farkle.game.{game.id}']")
    lost.send("DELETE")
    phone.page.goto(phone.url)
    left_out(phone, "Drop").to_have_text(["Ann, round 1: 300"])
    logs = "() => Object.values(localStorage).filter((text) => text.includes('format_version'))"
    until(lambda: len(phone.page.evaluate(logs)) == 31)


def test_a_tap_that_another_tab_had_not_seen_is_neither_lost_nor_doubled(new_phone, wifi):
    phone, game = at_the_table(new_phone, wifi)
    game.play("Ann: paper 300", "Bo: paper 400")
    phone.sees_totals("300", "400")
    at = game.get()["updated_at"]
    taps = [
        {
            "type": "declare_turn",
            "points": points,
            "player": player,
            "version": player + 1,
            "at": at,
        }
        for player, points in [(1, 300), (2, 450)]
    ]
    phone.page.evaluate(f"localStorage['farkle.moves.{game.id}'] = '{json.dumps(taps)}'")
    phone.page.reload()
    left_out(phone, "Drop").to_have_text(["Bo, round 1: 450"])
    assert game.totals == {"Ann": 300, "Bo": 400}
