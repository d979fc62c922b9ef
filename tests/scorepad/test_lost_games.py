"""The server has lost play, by a deletion or a restore, and the page asks what to do."""

import pytest

from ..support.client import ok
from ..support.servers import until
from .clubs import SMALL
from .wifi import (
    Backup,
    Wifi,
    all_sent,
    answer,
    asked,
    at_the_table,
    left_out,
    log_of,
    reconnect,
    sees_versions,
    shown_game,
    status,
)


@pytest.mark.parametrize("together", [False, True])
def test_a_game_that_two_phones_keep_is_kept_once(new_phone, wifi, together):
    key = wifi.api.new_club()
    game = wifi.api.start(key=key)
    phones = [at_the_table(new_phone, wifi, game=game, in_club=True)[0] for _ in range(2)]
    for phone in phones:
        phone.sees_totals(*map(str, game.totals.values()))
        phone.paper(300)
        all_sent(phone)
    phones[0].sees_totals("300", "300")
    game.send("DELETE")
    if together:  # each looks for the game before the other has made it
        wifi.holds_only = "/games?since="
        wifi.replies.clear()
    for looks, phone in enumerate(phones, 1):
        answer(phone, "Keep mine")
        until(lambda n=looks: sum("/games?since=" in it for it in wifi.requests) >= n)
        if not together:
            all_sent(phone)
    wifi.replies.set()
    kept = [shown_game(phone).id for phone in phones]
    assert [listed["id"] for listed in wifi.api.all_of("/games", key)] * 2 == kept


def test_a_deleted_game_is_kept_with_its_dice_its_rules_and_its_latecomer(new_phone, wifi):
    game = wifi.api.start().play("Ann: 115234 keep 115 bank")
    ok(game.send("PATCH ", rules={"single_five": 100}, name="Cabin"))
    ok(game.send("POST /players", name="Cy"))
    phone, _ = at_the_table(new_phone, wifi, game=game, viewport=SMALL, locale="nb-NO")
    phone.page.keyboard.type("555234r")
    phone.sees("500")
    all_sent(phone)
    exported = game.get("/export")
    assert game.send("DELETE").status_code == 204
    asked(phone)
    phone.sees("Telefonen har 5 trekk som serveren mangler.")
    phone.look_at("deleted nb")
    answer(phone, "Behold mitt")
    kept = shown_game(phone).get("/export")
    for entry in exported["events"] + kept["events"]:
        del entry["at"]
    assert kept == exported


def test_whoever_deletes_a_game_is_not_asked_to_keep_it(cut_off):
    phone, game = cut_off
    reconnect(phone)
    phone.tap("Table", "Delete the game")
    phone.server.fails_after = game.id
    answer(phone, "Delete the game")
    phone.sees("this may have gone through")
    reconnect(phone)
    phone.sees("This game does not exist")
    status(phone).to_be_empty()


@pytest.fixture
def restorable(serve, sqlite_url, cleanup):
    """A server of the test's own, and the Wi-Fi before it."""
    server = serve(sqlite_url)
    wifi = Wifi(server)
    cleanup.callback(wifi.close)
    return server, wifi


def test_a_restore_that_revives_a_rematch_leaves_the_reopened_game_to_keep(new_phone, restorable):
    server, wifi = restorable
    game = server.api.start(target=1000, ending="immediate").play("Ann: paper 1000")
    rematch, backup = game.rematch(), Backup(server)
    rematch.send("DELETE")
    ok(game.send("POST /undo"))
    phone, _ = at_the_table(new_phone, wifi, game=game)
    phone.paper(300, 400)
    all_sent(phone)
    backup.restore()
    sees_versions(phone, Ann=["300", "1,000", "300"])
    left_out(phone, "Add").to_have_text(["Bo, round 1: 400"])
    answer(phone, "Keep mine")
    kept = shown_game(phone)
    assert (kept.totals, game.totals) == ({"Ann": 300, "Bo": 400}, {"Ann": 1000, "Bo": 0})


def test_a_game_that_the_server_has_lost_plays_on_after_a_reload(cut_off):
    phone, game = cut_off
    game.send("DELETE")
    reconnect(phone)
    asked(phone)
    phone.page.reload()
    asked(phone)
    phone.sees("no longer on the server")
    phone.tap("Close")
    phone.page.wait_for_load_state("networkidle")
    phone.paper(300)
    phone.sees_totals("400", "200")


def test_a_restore_takes_nothing_from_the_phone_that_entered_it(new_phone, restorable):
    server, wifi = restorable
    key = server.api.new_club()
    game = server.api.start(key=key, target=1000, ending="immediate").play("Ann: paper 100")
    backup = Backup(server)
    phone, _ = at_the_table(new_phone, wifi, game=game, in_club=True)
    watcher = new_phone(server)
    game.play("Bo: paper 150")
    ok(game.send("PUT /turns/2", points=200))
    watcher.open(game)
    for screen in phone, watcher:
        screen.sees_totals("100", "200")
    phone.paper(900)
    phone.tap("Rematch")
    phone.sees_totals("0", "0")
    phone.paper(300)
    watcher.sees_totals("300", "0")
    watcher.page.goto("about:blank")
    all_sent(phone)
    backup.restore()

    asked(phone)
    phone.sees("gone back to an older version of this game. This phone has 3 moves")
    watcher.open(game)
    watcher.sees_totals("100", "0")
    watcher.sees("gone back to an older version")
    status(watcher).to_be_empty()
    answer(phone, "Add my 3 moves")
    asked(phone)
    phone.sees("no longer on the server. This phone has 1 move")
    answer(phone, "Put it back")
    rematch = shown_game(phone)
    assert (rematch.id, rematch.totals) == (game.get()["rematch"], {"Bo": 300, "Ann": 0})
    assert log_of(game)[1:] == ["declare_turn 150", "correct 200", "declare_turn 900", "rematch"]


@pytest.mark.parametrize("lost", ["its end", "its rematch", "all of it"])
def test_a_lost_evening_is_put_back_in_order_and_once(new_phone, restorable, lost):
    server, wifi = restorable
    key = server.api.new_club()
    backup = lost == "all of it" and Backup(server)
    game = server.api.start(key=key, target=1000, ending="immediate")
    backup = backup or (lost == "its end" and Backup(server))
    phone, other = (at_the_table(new_phone, wifi, game=game, in_club=True)[0] for _ in range(2))
    for ends in True, True, False:
        phone.paper(100)
        other.sees_totals("100", "0")
        other.paper(1000 if ends else 200)
        phone.sees("wins!" if ends else "banked 200")
        if ends:
            backup = backup or Backup(server)
            phone.tap("Rematch")
            other.sees_totals("0", "0")

    def evening():
        games = server.api.all_of("/games", key)
        ids = [None, *(one["id"] for one in games)]
        assert [one["rematch"] for one in games] == ids[:-1]
        return [[(seat["name"], seat["total"]) for seat in one["players"]] for one in games]

    before = evening()
    for screen in phone, other:
        screen.page.goto("about:blank")
    backup.restore()
    first = {"its end": ["Add my 2"], "its rematch": [], "all of it": ["Keep mine"]}[lost]
    for screen, choices in (phone, first), (other, first if lost == "all of it" else []):
        screen.page.goto(screen.url)
        for choice in *choices, "Put it back", "Put it back":
            answer(screen, choice)
        all_sent(screen)
        assert evening() == before


def test_a_restore_is_noticed_on_any_screen_by_any_phone_that_scores(new_phone, restorable):
    server, wifi = restorable
    game = server.api.start().play("Ann: paper 100")
    backup = Backup(server)
    phone, _ = at_the_table(new_phone, wifi, game=game.play("Bo: paper 200"))
    phone.open(server.api.start("Cy Di"))
    phone.sees("Cy")
    phone.paper(300)
    all_sent(phone)
    phone.page.goto("about:blank")
    backup.restore()
    phone.page.goto(phone.url)
    left_out(phone, "Drop").to_have_text(["Cy, round 1: 300"])
    answer(phone, "Keep mine")
    left_out(phone, "Drop").to_have_text(["Bo, round 1: 200"])
    answer(phone, "Add my move")
    assert shown_game(phone).totals == {"Cy": 300, "Di": 0}
    assert game.totals == {"Ann": 100, "Bo": 200}
