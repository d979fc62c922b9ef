"""An honest tap counts, a double tap counts once, and no tap is dropped without a sign."""

from playwright.sync_api import expect

from ..support.client import ok
from ..support.servers import until
from .thumb import HOLD_THE_SIGN, Thumb
from .wifi import all_sent


def tray(phone):
    return phone.page.get_by_role("group", name="Dice entered").get_by_role("button")


def sign(phone):
    return expect(phone.page.locator(".sign"))


def types(game):
    return [event["type"] for event in game.api.all_of(f"{game.path}/events")][1:]


def test_taps_300_ms_apart_all_count(phone):
    thumb, game = Thumb(phone), phone.server.api.start("Ann Bo Cy Di")
    phone.open(game)
    steady = {"after": 300, "settle": False}
    thumb.tap("Points", "350", "Farkle", "Farkle", "500", "Dice", **steady)
    thumb.roll("223466666234", **steady)
    thumb.tap("Bank 600", **steady)
    thumb.roll("112365", **steady)
    thumb.tap("Keep 5", "Bank 200", "Farkle", "Farkle", "Farkle", **steady)
    undo = thumb.spot(phone.page.locator(".undo"))
    for _ in range(3):
        thumb.tap_at(undo, **steady)
    sign(phone).to_have_count(0)
    all_sent(phone)
    turns = game.api.all_of(f"{game.path}/turns")
    assert [turn["change"] for turn in turns] == [350, 0, 0, 500, 0, 600, 200]


def test_a_tap_on_another_control_counts_at_once_however_near(phone):
    thumb = Thumb(phone)
    phone.open(phone.server.api.start().play("Ann: 111234"))
    roll = phone.button("Roll 3 more").bounding_box()
    thumb.tap_at({"x": roll["x"] + 10, "y": roll["y"] + 2})
    thumb.tap_at({"x": roll["x"] + 10, "y": roll["y"] - 12}, 20)
    expect(phone.button("Take out 5")).to_be_visible()


def test_a_closer_repeat_is_turned_away_with_a_sign_that_says_who_is_up(phone):
    phone.page.add_init_script(HOLD_THE_SIGN)
    thumb, game = Thumb(phone), phone.server.api.start("Ann Bo Cy")
    phone.open(game)
    thumb.tap("Farkle")
    thumb.tap("Farkle", after=299)
    sign(phone).to_have_text("Too quick: the second tap did not count. Bo is up.")
    phone.look_at("turned away")
    phone.page.evaluate("endSign()")
    sign(phone).to_have_count(0)
    thumb.roll("2234666", after=100)
    sign(phone).to_contain_text("Cy is up.")
    expect(tray(phone)).to_have_count(0)
    all_sent(phone)
    assert types(game) == ["declare_farkle", "roll"]


def test_an_impatient_tap_after_a_slow_reply_does_not_reach_what_lay_under_the_dialog(phone):
    thumb = Thumb(phone)
    game = phone.server.api.start().play("Ann: paper 300", "Bo: paper 400")
    phone.open(game)
    thumb.tap("Table", "Delete the game")
    held = []
    phone.page.route(
        f"**/games/{game.id}*",
        lambda route: held.append(route) if route.request.method == "DELETE" else route.continue_(),
    )
    expect(phone.button("Delete the game")).to_be_enabled()
    spot = thumb.spot("Delete the game")
    thumb.tap_at(spot, settle=False)
    phone.waits_until(lambda: held)
    thumb.wait(3000)
    held[0].continue_()
    phone.page.wait_for_url("**/#/games")
    phone.page.evaluate("""({ x, y }) => {
        const button = Object.assign(document.createElement("button"), { textContent: "Trap" });
        Object.assign(button.style, { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px` });
        button.onclick = () => button.remove();
        document.body.append(button);
    }""", spot)  # fmt: skip
    thumb.tap_at(spot, 300)
    expect(phone.button("Trap")).to_be_visible()
    thumb.tap_at(spot, 500)
    expect(phone.button("Trap")).to_have_count(0)


def test_quick_entry_loses_nothing_while_the_server_is_slow(phone):
    thumb, held = Thumb(phone), []
    game = phone.server.api.start()
    phone.open(game)
    thumb.roll("1")
    phone.page.route("**/moves", held.append)
    hurry = {"after": 70, "settle": False}
    thumb.roll("11234", **hurry)
    thumb.tap("Bank 1,000", **hurry)
    thumb.roll("555522", **hurry)
    thumb.tap("Keep 5", "Roll 3 more", **hurry)
    thumb.roll("224", **hurry)
    thumb.tap("Points", "8", "00", "0", "Bank 8,000", **hurry)
    phone.sees_totals("9,000", "0")
    phone.waits_until(lambda: held)
    phone.page.unroute("**/moves")
    all_sent(phone)
    assert game.totals == {"Ann": 9000, "Bo": 0}
    assert types(game) == ["roll", "keep", "roll", "keep", "roll", "declare_turn"]


def test_quick_undos_all_count_while_the_server_is_slow(phone):
    thumb, held = Thumb(phone), []
    game = phone.server.api.start().play(*["Ann: paper 300", "Bo: paper 400"] * 2)
    phone.open(game)
    undo = thumb.spot("Undo Bo's bank of 400")
    phone.page.route("**/moves", held.append)
    for _ in range(3):
        thumb.tap_at(undo, 333, settle=False)
    phone.page.unroute("**/moves")
    phone.sees_totals("300", "0")


def test_two_thumbs_that_overlap_both_count_but_a_resting_palm_does_not(phone):
    thumb = Thumb(phone)
    phone.open(phone.server.api.start())
    one, six = thumb.spot("Die 1") | {"id": 1}, thumb.spot("Die 6") | {"id": 2}
    thumb.touch("touchStart", one)
    thumb.touch("touchStart", one, six)
    thumb.touch("touchEnd", one)
    thumb.touch("touchEnd")
    thumb.roll("3", after=50)
    expect(tray(phone)).to_have_count(3)
    assert [die.get_attribute("aria-label")[-1] for die in tray(phone).all()] == list("163")

    palm = thumb.spot("Farkle") | {"id": 3}
    for held, then in (600, "Take out 3"), (50, "Undo Ann's farkle"):
        thumb.wait(1000)
        thumb.touch("touchStart", palm)
        thumb.touch("touchStart", palm, one)
        thumb.touch("touchEnd", one)
        phone.page.evaluate("settled()")
        thumb.wait(held)
        thumb.touch("touchEnd")
        phone.page.evaluate("settled()")
        expect(phone.button(then)).to_be_visible()


def test_two_phones_that_enter_the_same_thing_enter_it_once(new_phone, server):
    game = server.api.start("Ann Bo Cy").play("Ann: paper 300", "Bo: paper 400")
    phones = new_phone(), new_phone()
    quick, slow = map(Thumb, phones)
    for phone in phones:
        phone.open(game)
        phone.sees("Undo Bo's bank")

    for name, then in (("Farkle", "Undo Cy's farkle"), ("Undo Cy's farkle", "Undo Bo's bank")):
        spot = slow.spot(name)
        slow.wait(5000)
        quick.tap(name)
        slow.phone.sees(then)
        slow.tap_at(spot, 1400, settle=False)
        slow.phone.sees("Another phone has just moved")
        slow.tap("OK")

    slow.roll("2234")
    quick.roll("223466")
    slow.phone.sees("Farkle!")
    slow.roll("66", after=500)
    expect(tray(slow.phone)).to_have_count(0)
    all_sent(quick.phone)
    assert types(game)[2:] == ["declare_farkle", "undo", "roll"]

    slow.tap("OK")
    slow.roll("5")
    expect(tray(slow.phone)).to_have_count(1)


def test_what_is_typed_is_for_the_game_that_it_was_typed_in(phone):
    game = phone.server.api.start("Ann Bo Cy").play("Ann: paper 300")
    phone.open(game)
    phone.tap("Sheet", "Ann, round 1: +300, 300")
    ok(game.send("POST /undo"))
    game.play("Ann: paper 1000")
    phone.sees("+1,000")
    phone.enter_points("350")
    phone.sees("The game has changed")
    phone.tap("Close", "Play", "Points", "2", "00")
    game.play("Bo: paper 200")
    phone.sees("Bo banked 200")
    expect(phone.button("Bank")).to_be_disabled()
    assert game.totals == {"Ann": 1000, "Bo": 200, "Cy": 0}


def test_what_costs_asks_first_and_can_be_cancelled(phone):
    game = phone.start("Ann", "Bo", "Cy").play("Ann: 111234 keep 111")
    phone.sees("1,000")
    phone.tap("Table", "Sit out: Ann")
    phone.sees("Ann gives up this turn, and its 1,000 points.")
    phone.tap("Cancel", "Delete the game")
    phone.look_at("question")
    phone.page.keyboard.press("Enter")  # the focus is on Cancel
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    game.play("Ann: bank").finish()
    phone.tap("Undo ending the game")
    phone.sees("can open it again, and change the leaderboard")
    phone.tap("Cancel")
    assert types(game) == ["roll", "bank", "finish"]
    phone.tap("Undo ending the game", "Undo")
    until(lambda: game.get()["status"] == "playing")
