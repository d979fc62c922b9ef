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
from scorekeeper.farkle.moves import Adjust, Correct, Undo

from ..support import ROOT
from ..support.client import ok
from ..support.servers import until
from .wifi import Wifi, all_sent, answer, at_the_table, log_of, shown_game, status, stocked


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
    assert log_of(game).count("declare_turn 1500") == 1
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    expect(phone.page.get_by_label("Player 2", exact=True)).to_have_value("Bo")


def test_a_move_left_by_the_first_release_is_shown_if_it_is_too_late(phone, club_game):
    club_game.play("Bo: paper 300")
    store_on(phone, "phone-1.json", GAME_ID=club_game.id, CLUB_KEY=club_game.key)
    expect(phone.page.get_by_role("dialog")).to_contain_text("1,500The game has changed")
    assert club_game.totals["Bo"] == 300


def test_the_stored_queue_is_delivered(phone, club_game):
    at = club_game.get()["updated_at"]
    store_on(phone, "phone-2.json", GAME_ID=club_game.id, CLUB_KEY=club_game.key, UPDATED_AT=at)
    all_sent(phone)
    assert log_of(club_game) == ["declare_farkle", "roll 112345", "keep 115", "declare_turn 300"]
    games = club_game.api.all_of("/games", club_game.key)
    [begun_offline] = [game for game in games if game["id"] != club_game.id]
    assert [player["total"] for player in begun_offline["players"]] == [500, 0]


def test_options_with_no_groups_still_lead_to_the_scoring_table(new_phone, wifi):
    phone, _ = at_the_table(new_phone, wifi, game=wifi.api.start(target=5000))
    stocked(phone)
    wifi.down = True
    phone.page.evaluate("""() => {
      const released = (name, value) => (name === "x-group" ? undefined : value);
      const options = JSON.parse(localStorage["farkle.options"]);
      localStorage["farkle.options"] = JSON.stringify(options, released);
      localStorage["farkle.tables"] = localStorage["farkle.tables"].replaceAll(":5000,", ":10000,");
    }""")
    phone.paper(300)
    phone.sees_totals("300", "0")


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


def test_a_stored_log_is_kept_whole(phone, server):
    store_on(phone, "phone-3.json", CLUB_KEY=server.api.new_club())
    phone.sees("This phone has 4 moves that the server lacks.")
    answer(phone, "Keep mine")
    kept = shown_game(phone)
    assert log_of(kept) == ["declare_farkle", "roll 112345", "keep 115", "declare_turn 300"]
    assert kept.totals == {"Åse": 300, "Bo": 250}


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


def test_a_sheet_is_kept_up_by_the_new_entries_alone(new_phone, wifi):
    game = wifi.api.start().play("Ann: paper 100", "Bo: paper 200")
    phone = new_phone(wifi)
    phone.open(game)
    phone.tap("Sheet")
    sees_sheet(phone, "+100", "+200")

    def turns_fetched(*lines, sheet):
        wifi.requests.clear()
        for line in lines:
            game.play(line) if isinstance(line, str) else ok(game.enter(line))
        sees_sheet(phone, *sheet.split())
        return any("/turns" in path for path in wifi.requests)

    assert not turns_fetched("Ann: 112346", Undo(), "Ann: paper 300", sheet="+100 +200 +300")
    assert not turns_fetched(Adjust(2, -50), Undo(), Undo(), "Ann: paper 50", sheet="+100 +200 +50")
    assert turns_fetched(Correct(1, 150), sheet="+150 +200 +50")
    assert turns_fetched(Undo(), sheet="+100 +200 +50")
    expect(phone.page.locator(".adjustment")).to_have_count(0)
