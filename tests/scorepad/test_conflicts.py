"""The phone and the server have parted, and the page asks what to do."""

import pytest
from playwright.sync_api import expect

from scorekeeper.farkle.moves import DeclareTurn, InsertTurn, RemoveTurn

from ..support.client import bearer, ok
from ..support.servers import command, until
from .clubs import SMALL, join, key_of
from .wifi import (
    Backup,
    Wifi,
    add_player,
    all_sent,
    answer,
    asked,
    at_the_table,
    correct,
    left_out,
    log_of,
    reconnect,
    shown_game,
    status,
    stocked,
)


@pytest.fixture
def cut_off(new_phone, wifi):
    """A phone that has lost the server after one round, and the game."""
    game = wifi.api.start(key=wifi.api.new_club()).play("Ann: paper 100")
    phone, _ = at_the_table(new_phone, wifi, game=game, in_club=True, viewport=SMALL)
    phone.paper(200)
    all_sent(phone)
    wifi.down = True
    return phone, game


@pytest.fixture
def rematch_offline(new_phone, wifi):
    """A phone with two turns of a rematch that the server has not heard of, and the game before."""
    game = wifi.api.start(target=1000, ending="immediate").play("Ann: paper 1000")
    phone, _ = at_the_table(new_phone, wifi, game=game)
    stocked(phone)
    wifi.down = True
    phone.tap("Rematch")
    phone.sees_totals("0", "0")
    phone.paper(0, 50)
    return phone, game


def sees_versions(phone, **totals):
    asked(phone)
    for name, row in totals.items():
        cells = phone.page.get_by_role("row", name=name).first.get_by_role("cell")
        expect(cells).to_have_text(row)


def offers_to_add(phone):
    return phone.page.get_by_role("dialog").get_by_role("button", name="Add ").count() > 0


def test_moves_go_in_after_a_rename_from_any_screen(cut_off):
    phone, game = cut_off
    phone.paper(1000)
    phone.tap("Undo Ann's bank of 1,000")
    phone.paper(1500)
    phone.page.goto(f"{phone.url}#/")
    status(phone).to_have_text("Offline. 3 moves wait on this phone.")
    ok(game.send("PATCH /players/2", name="Bob"))
    reconnect(phone)
    all_sent(phone)
    assert game.totals == {"Ann": 1600, "Bob": 200}


def test_an_undo_from_before_the_outage_does_not_take_back_a_rename(cut_off):
    phone, game = cut_off
    phone.tap("Undo Bo's bank of 200")
    ok(game.send("PATCH /players/2", name="Bob"))
    reconnect(phone)
    sees_versions(phone, Bo=["0", "200"])
    answer(phone, *["Drop my move"] * 2)
    phone.sees_totals("100", "200")
    all_sent(phone)
    assert game.totals == {"Ann": 100, "Bob": 200}


def test_what_both_phones_entered_counts_once(cut_off):
    phone, game = cut_off
    phone.paper(300, 400)
    game.play("Ann: paper 300")
    reconnect(phone)
    all_sent(phone)
    assert game.totals == {"Ann": 400, "Bo": 600}


@pytest.mark.everyday
def test_moves_are_added_from_where_the_server_is_under_its_rules(cut_off):
    phone, game = cut_off
    phone.paper(300, 400)
    phone.roll("115234")
    phone.tap("Bank 250")
    game.play("Ann: paper 350")
    ok(game.send("PATCH ", rules={"single_five": 100}))
    ok(game.send("PATCH /players/2", name="Bo" + "Wolfeschlegelstein" * 2))
    reconnect(phone)
    sees_versions(phone, Ann=["650", "450", "750"], Bo=["600", "200", "600"])
    phone.look_at("conflict")
    phone.tap("Close")
    phone.page.reload()
    phone.tap("Decide", "Close", "4 moves not on the server. Tap to decide.")
    left_out(phone, "Add").to_have_text(["Ann, round 2: 300"])
    left_out(phone, "Drop").to_have_text(
        ["Ann, round 2: 300", "Bo, round 2: 400", "Ann, round 3: 250"]
    )
    answer(phone, *["Add 3 of my 4 moves"] * 2)
    all_sent(phone)
    phone.sees_totals("750", "600")
    assert log_of(game)[-3:] == ["declare_turn 400", "roll 112345", "keep 115"]


def test_a_turn_that_the_other_phone_has_entered_is_not_offered_again(cut_off):
    phone, game = cut_off
    phone.paper(300)
    game.play("Ann: paper 350", "Bo: paper 50").finish()
    reconnect(phone)
    asked(phone)
    phone.sees("yours would be left out of the leaderboard")
    ok(game.send("POST /undo"))
    phone.sees("Both would count")
    assert not offers_to_add(phone)
    game.finish()
    phone.sees("yours would be left out of the leaderboard")
    answer(phone, "Keep mine")
    kept = shown_game(phone)
    assert (kept.totals, kept.get()["counted"]) == ({"Ann": 400, "Bo": 200}, False)
    phone.open(game)
    phone.sees_totals("450", "250")


def test_giving_up_several_turns_takes_a_second_tap_under_their_list(cut_off):
    phone, game = cut_off
    phone.paper(300, 400, 500)
    game.play("Ann: paper 350", "Bo: paper 450")
    reconnect(phone)
    answer(phone, "Add 1 of my 3 moves")
    listed = phone.page.locator("dialog").last.get_by_role("listitem")
    expect(listed).to_have_text(["Ann, round 2: 300", "Bo, round 2: 400"])
    phone.look_at("conflict list")
    answer(phone, "Add 1 of my 3 moves")
    all_sent(phone)
    assert game.totals == {"Ann": 950, "Bo": 650}


def test_a_turn_that_was_undone_and_retyped_goes_in_as_a_correction(cut_off):
    phone, game = cut_off
    phone.tap("Undo Bo's bank of 200")
    phone.paper(250)
    game.play("Ann: paper 300")
    reconnect(phone)
    answer(phone, "Add my 2 moves")
    all_sent(phone)
    assert game.totals == {"Ann": 400, "Bo": 250}


def test_a_waiting_correction_is_for_its_turn_and_not_for_its_number(cut_off):
    phone, game = cut_off
    correct(phone, "+100", 150)
    correct(phone, "+200", 250)
    ok(game.send("POST /undo"))
    game.play("Bo: paper 700")
    reconnect(phone)
    left_out(phone, "Add").to_have_text(["Corrected: Bo, round 1: 250"])
    answer(phone, *["Add 1 of my 2 moves"] * 2)
    all_sent(phone)
    assert game.totals == {"Ann": 150, "Bo": 700}


@pytest.fixture
def three_cut_off(new_phone, wifi):
    game = wifi.api.start("Ann Bo Cy").play("Ann: paper 300", "Bo: paper 1000", "Cy: paper 450")
    phone, _ = at_the_table(new_phone, wifi, game=game)
    stocked(phone)
    wifi.down = True
    return phone, game


INSERTION = InsertTurn(before=2, points=200)


@pytest.mark.parametrize(
    ("elsewhere", "totals"),
    [
        ([INSERTION], [1650, 900, 1800]),
        ([RemoveTurn(2)], [1100, 1350, 700]),
        ([INSERTION, DeclareTurn(700)], [1650, 900, 1800]),
        ([DeclareTurn(700), INSERTION], [1650, 900, 1800]),
        ([*map(DeclareTurn, [700, 700, 800]), RemoveTurn(5)], [1000, 1800, 1350]),
    ],
    ids=["inserted", "removed", "then played", "played first", "its own doubled turn removed"],
)
def test_waiting_turns_move_along_as_if_they_had_come_first(three_cut_off, elsewhere, totals):
    phone, game = three_cut_off
    phone.paper(700, 800, 900)
    for move in elsewhere:
        ok(game.enter(move))
    reconnect(phone)
    answer(phone, "Add my")
    all_sent(phone)
    assert list(game.totals.values()) == totals


@pytest.mark.parametrize("doubt", ["inserted last", "removed there and undone here"])
def test_waiting_turns_are_not_offered_if_their_seats_cannot_be_told(three_cut_off, doubt):
    phone, game = three_cut_off
    if doubt == "inserted last":  # which may be the 700, mistyped, or a turn before it
        ok(game.enter(InsertTurn(before=4, points=750)))
    else:
        ok(game.enter(RemoveTurn(2)))
        phone.tap("Undo Cy's bank of 450")
    phone.paper(700, 800, 900)
    reconnect(phone)
    asked(phone)
    phone.sees("Drop my")
    assert not offers_to_add(phone)


def test_a_waiting_change_is_not_taken_for_another_phones(cut_off):
    phone, game = cut_off
    phone.tap("Table", "Name the game")
    phone.page.get_by_role("textbox").fill("Cabin")
    phone.tap("Save")
    ok(game.send("PATCH ", name="Cabin", counted=False))
    game.play("Ann: paper 300")
    reconnect(phone)
    all_sent(phone)
    assert log_of(game)[2:] == ["change_game Cabin", "declare_turn 300", "change_game Cabin"]


@pytest.mark.parametrize("stays", [False, True], ids=["undone", "another newcomer"])
def test_a_waiting_newcomer_gets_the_id_that_is_free(cut_off, stays):
    phone, game = cut_off
    add_player(phone, "Cy")
    phone.tap("Table", "Adjust a total")
    phone.press(phone.page.locator("dialog label", has_text="Cy"))
    phone.page.get_by_label("Points", exact=True).fill("500")
    phone.tap("Save")
    ok(game.send("POST /players", name="Di"))
    if not stays:
        ok(game.send("POST /undo"))
    reconnect(phone)
    if stays:
        sees_versions(phone, Cy=["500", "–", "500"], Di=["–", "0", "0"])
        answer(phone, "Add my 2 moves")
    all_sent(phone)
    assert game.totals == {"Ann": 100, "Bo": 200, "Cy": 500} | ({"Di": 0} if stays else {})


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


def test_a_guest_whose_link_is_stopped_watches_on_and_can_take_a_new_one(new_phone, wifi):
    owner = wifi.api.new_club()
    game = wifi.api.start(key=owner)
    link = wifi.api.add_key(owner, game=game.id)
    guest, _ = at_the_table(new_phone, wifi, game=game, query=f"?key={link['key']}", viewport=SMALL)
    wifi.down = True
    guest.paper(300, 400)
    wifi.api.delete(f"/club/keys/{link['id']}", headers=bearer(owner))
    ok(game.send("PATCH /players/2", name="Bob"))
    reconnect(guest)
    asked(guest)
    guest.sees("no longer scores this game")
    guest.sees("own club, and count only there")
    assert not offers_to_add(guest)
    guest.look_at("stopped")
    game.play("Ann: paper 350")
    guest.sees_totals("350", "0")
    answer(guest, "Enter a key")
    guest.page.get_by_role("textbox").fill(wifi.api.add_key(owner, game=game.id)["key"])
    guest.tap("Save")
    answer(guest, *["Add 1 of my 2 moves"] * 2)
    all_sent(guest)
    assert game.totals == {"Ann": 350, "Bob": 400}


def test_an_owner_whose_key_was_replaced_enters_the_new_one(phone, server):
    phone.page.clock.install()
    join(phone, server.api.new_club())
    game = phone.start("Ann", "Bo")
    club = ok(server.api.get("/club", headers=bearer(game.key)))["id"]
    told = command(server.database_url, "replace-owner-key", club).stdout
    phone.paper(300)
    answer(phone, "Enter a key")
    phone.page.get_by_role("textbox").fill(told)
    phone.tap("Save")
    all_sent(phone)
    assert game.totals["Ann"] == 300
    assert key_of(phone) in told


def test_the_sign_up_key_is_asked_for_however_late_the_server_answers(
    new_phone, serve, sqlite_url, cleanup
):
    wifi = Wifi(serve(sqlite_url, signup_key="let me in, please"))
    cleanup.callback(wifi.close)
    phone = new_phone(wifi)
    phone.page.clock.install()
    phone.fill_in("Ann", "Bo")
    stocked(phone)
    wifi.down = True
    phone.tap("Start the game")
    phone.sees("Round 1")
    reconnect(phone)
    answer(phone, "Enter a key")
    expect(phone.page.get_by_role("textbox")).to_have_attribute("autocapitalize", "none")
    phone.page.get_by_role("textbox").fill("let me in, please")
    phone.tap("Save")
    assert shown_game(phone).totals == {"Ann": 0, "Bo": 0}

    second = new_phone(wifi)
    second.page.goto(f"{second.url}#/club")
    second.tap("Join a club")
    second.page.get_by_role("textbox").fill("let me in, please")
    second.tap("Save")
    second.sees("This phone has the owner's key.")


def test_a_rematch_that_both_phones_started_alike_is_one_game(rematch_offline):
    phone, game = rematch_offline
    rematch = game.rematch().play("Bo: paper 50")
    reconnect(phone)
    answer(phone, *["Add 1 of my 2 moves"] * 2)
    assert shown_game(phone).id == rematch.id
    assert rematch.totals == {"Bo": 50, "Ann": 50}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        pytest.param("POST /rematch", {"first": 1}, marks=pytest.mark.everyday),
        ("POST /rematch", {"rules": {"preset": "zilch"}}),
        ("POST /undo", {}),
    ],
    ids=["another first player", "other rules", "the last bank undone"],
)
def test_a_rematch_that_is_refused_keeps_its_seats_and_rules(rematch_offline, route, body):
    phone, game = rematch_offline
    assert game.send(route, **body).is_success
    reconnect(phone)
    asked(phone)
    rival = ["0"] * (route == "POST /rematch")
    columns = phone.page.get_by_role("row", name="Ann").first.get_by_role("cell")
    expect(columns.first).to_have_text("50")
    assert columns.all_inner_texts()[1:2] == rival
    answer(phone, "Keep mine")
    kept = shown_game(phone)
    assert list(kept.totals.items()) == [("Bo", 0), ("Ann", 50)]
    assert kept.get()["rules"] == game.get()["rules"]
    assert len(kept.api.all_of("/games", kept.key)) == 1
    if route == "POST /undo":
        phone.open(game)
        phone.sees_totals("0", "0")
        phone.paper(300)
        all_sent(phone)
        assert game.totals["Ann"] == 300


def test_taps_that_keep_coming_do_not_answer_the_question(cut_off):
    phone, game = cut_off
    phone.paper(1000)
    game.play("Ann: paper 50")
    reconnect(phone)
    asked(phone)
    # The question is opened anew, and then tapped three times a second.
    answers = phone.page.evaluate("""async () => {
      document.querySelector("dialog").close();
      document.querySelector("#offline button").click();
      for (let tap = 0; tap < 6; tap++) {
        await new Promise((resolve) => setTimeout(resolve, 333));
        document.body.dispatchEvent(new PointerEvent("pointerdown"));
      }
      return [...document.querySelectorAll(".conflict button")].map((button) => button.disabled);
    }""")
    assert set(answers) == {True}
    answer(phone, "Drop my move")
    phone.sees_totals("1,100", "200")
    answer(phone, "Drop my move")
    phone.sees_totals("150", "200")
