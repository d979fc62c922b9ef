"""A tap does only what the user saw."""

import pytest
from playwright.sync_api import expect

from ..support.client import ok
from ..support.servers import until
from .thumb import Thumb
from .wifi import all_sent

FIVE_DICE = [f"Die {face}" for face in "22346"]
LAST_TURN = ["Ann: paper 10000", "Bo: farkle"]

# What has been played, and what has then been tapped.
STATES = {
    "a new turn": (["Ann: farkle", "Bo: 223466"], []),
    "one die to go": (["Ann: farkle"], FIVE_DICE),
    "a keep to choose": (["Ann: 115234"], []),
    "mid-turn": (["Ann: 122346 keep 1"], []),
    "an offer": (["Ann: 111234 bank"], []),
    "undone": (["Ann: farkle", "Bo: farkle", "Cy: farkle"], ["Undo Cy's farkle"]),
    "the last bank": ([*LAST_TURN, "Cy: 115234"], []),
    "the last die": (LAST_TURN, FIVE_DICE),
    "finished": ([*LAST_TURN, "Cy: farkle"], []),
    "the keypad": (["Ann: farkle"], ["Points", "5", "00"]),
    "the sheet": (["Ann: paper 300", "Bo: farkle"], ["Sheet"]),
    "a correction": (["Ann: paper 300"], ["Sheet", "Ann, round 1: +300, 300", "5", "00"]),
    "the table": (["Ann: farkle", "Bo: 122346 keep 1"], ["Table"]),
    "a name": (["Ann: farkle"], ["Table", "Rename Bo"]),
    "the order": (["Ann: farkle"], ["Table", "Change the order", "Move Cy up"]),
    "a question": (["Ann: farkle"], ["Table", "End the game now"]),
    "a deletion": (["Ann: farkle"], ["Table", "Delete the game"]),
    "a new player": (["Ann: farkle"], ["Table", "Add a player"]),
    "an adjustment": (["Ann: farkle"], ["Table", "Adjust a total"]),
    "the rules": (["Ann: farkle"], ["Table", "Change the rules"]),
    "sharing": (["Ann: farkle"], ["Share"]),
    "who starts": ([*LAST_TURN, "Cy: farkle"], ["Who starts?"]),
}
# Outside a game: the address, and what has then been tapped.
SCREENS = [
    ("/", []),
    ("/", ["Add a player"]),
    ("/games", []),
    ("/games", ["Open a game"]),
    ("/leaderboard", []),
    ("/leaderboard", ["Merge two names"]),
    ("/club", []),
    ("/club", ["Invite a phone"]),
    ("/club", ["Join another club"]),
]

TAPPABLE = ":is(a, button, summary, .choices label):not(details:not([open]) > :not(summary) *)"
CONTROLS = f":is(dialog[open], body:not(:has(dialog[open])) :is(main, footer)) {TAPPABLE}"
ANY_CONTROL = f":is(dialog[open], body:not(:has(dialog[open]))) {TAPPABLE}:visible"
# Opens a game and presses buttons as a keyboard would, which is quicker than touching them.
SET_UP = """async ([id, names, controls]) => {
  const found = async (find) => {
    for (const began = Date.now(); !find(); await new Promise((wake) => setTimeout(wake, 5)))
      if (Date.now() > began + 60000) throw new Error(`Never found: ${names}, ${find}`);
    return find();
  };
  document.getElementById("screen").replaceChildren();
  location.hash = `#/game/${id}`;
  await found(() => document.querySelector(".undo:not([aria-disabled])"));
  for (const name of names) {
    window.now += 2000;
    const buttons = () => [...document.querySelectorAll(`${controls}, header button`)];
    (await found(() => buttons().find((b) => (b.ariaLabel ?? b.textContent) === name))).click();
  }
  await found(() => !window.asking && !document.querySelector(".grave:disabled"));
  return document.querySelectorAll(controls).length;
}"""
AIM = """([controls, index]) => {
  const control = document.querySelectorAll(controls)[index];
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  window.aimedAt = document.body.innerHTML;
  return [control.ariaLabel ?? control.textContent, { x: x + width / 2, y: y + height / 2 }];
}"""
# All that a tap can change, but for the dice of one roll and the digits of one score.
OUTCOME = """() => [
  location.hash,
  window.writes,
  document.querySelectorAll("input, details[open]").length,
  ...[...document.querySelectorAll(".undo, .standings b, .gathered, dialog h2, .tab[aria-current]")]
    .map((shown) => shown.textContent),
]"""


def tray(phone):
    return phone.page.get_by_role("group", name="Dice entered").get_by_role("button")


def types(game):
    return [event["type"] for event in game.api.all_of(f"{game.path}/events")][1:]


def tap_three_times(thumb, spot):
    """What shows after one tap, and after two more that come 100 and 600 ms later."""
    thumb.tap_at(spot)
    once = thumb.page.evaluate(OUTCOME)
    thumb.tap_at(spot, 100, settle=False)
    thumb.tap_at(spot, 500)
    return once, thumb.page.evaluate(OUTCOME)


@pytest.mark.parametrize("state", STATES)
def test_a_second_tap_on_any_control_does_no_more_than_the_first(new_phone, server, state):
    phone = new_phone(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
    page, thumb, key = phone.page, Thumb(phone), server.api.new_club()
    page.goto(phone.url)
    page.evaluate("(key) => { localStorage['farkle.club'] = JSON.stringify(key) }", key)

    def set_up(played, tapped):
        game = server.api.start("Ann Bo Cy", key, piggyback=True).play(*played)
        count = page.evaluate(SET_UP, [game.id, tapped, CONTROLS])
        all_sent(phone)
        return game, game.get()["version"], count

    game, version, count = set_up(*STATES[state])
    assert count > 1
    for index in range(count):
        name, spot = page.evaluate(AIM, [CONTROLS, index])
        once, thrice = tap_three_times(thumb, spot)
        assert thrice == once, name
        if (state, name) == ("a deletion", "Delete the game"):
            assert server.api.get(game.path).status_code == 404
        else:
            assert game.get()["version"] <= version + 1, name
        if index + 1 < count and page.evaluate("document.body.innerHTML !== window.aimedAt"):
            game, version, _ = set_up(*STATES[state])


@pytest.mark.parametrize(("address", "tapped"), SCREENS)
def test_nor_does_it_on_the_screens_around_a_game(new_phone, server, address, tapped):
    phone = new_phone(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
    page, thumb = phone.page, Thumb(phone)
    controls = page.locator(ANY_CONTROL)

    def set_up():
        key = server.api.new_club()
        server.api.start(key=key).play("Ann: paper 300", "Bo: farkle").finish()
        page.context.clear_cookies()
        page.goto(f"{phone.url}health")
        page.evaluate("localStorage.clear()")
        page.evaluate("(key) => { localStorage['farkle.club'] = JSON.stringify(key) }", key)
        page.goto(f"{phone.url}#{address}", wait_until="networkidle")
        thumb.tap(*tapped)
        return controls.count()

    count = set_up()
    assert count > 1
    for index in range(count):
        name = controls.nth(index).text_content()
        once, thrice = tap_three_times(thumb, thumb.spot(controls.nth(index)))
        assert thrice == once, name
        if index + 1 < count:
            set_up()


def test_an_impatient_tap_after_a_slow_reply_does_not_reach_what_lay_under_the_dialog(phone):
    thumb = Thumb(phone)
    game = phone.server.api.start().play("Ann: paper 300", "Bo: paper 400")
    phone.open(game)
    thumb.tap("Table", "End the game now")
    held = []
    phone.page.route("**/finish", held.append)
    expect(phone.button("End the game now")).to_be_enabled()
    spot = thumb.spot("End the game now")
    thumb.tap_at(spot, settle=False)
    until(lambda: phone.page.wait_for_timeout(20) or held)
    thumb.wait(3000)
    held[0].continue_()
    phone.sees("Bo wins!")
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
    thumb.tap("Points", "8", "00", "0", "Save", **hurry)
    phone.sees_totals("9,000", "0")
    until(lambda: phone.page.wait_for_timeout(20) or held)
    phone.page.unroute("**/moves")
    all_sent(phone)
    assert game.totals == {"Ann": 9000, "Bo": 0}
    assert types(game) == ["roll", "keep", "roll", "keep", "roll", "declare_turn"]


def test_two_thumbs_that_overlap_enter_both_dice(phone):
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


@pytest.mark.parametrize("gap", [100, 500, 1000])
def test_two_phones_that_enter_the_same_thing_enter_it_once(new_phone, server, gap):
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
        slow.tap_at(spot, gap)
        slow.phone.sees("Another phone has just moved")

    slow.roll("2234")
    quick.roll("223466")
    slow.phone.sees("Farkle!")
    slow.roll("66", after=gap // 2)
    expect(tray(slow.phone)).to_have_count(0)
    all_sent(quick.phone)
    assert types(game)[2:] == ["declare_farkle", "undo", "roll"]

    slow.roll("5")
    expect(tray(slow.phone)).to_have_count(1)


def test_a_dialog_acts_on_the_game_that_it_opened_on(phone):
    game = phone.server.api.start("Ann Bo Cy").play("Ann: paper 300")
    phone.open(game)
    phone.tap("Sheet", "Ann, round 1: +300, 300")
    ok(game.send("POST /undo"))
    game.play("Ann: paper 1000")
    phone.sees("+1,000")
    phone.enter_points("350")
    phone.sees("Another phone")
    phone.tap("Close", "Play", "Points")
    game.play("Bo: paper 200")
    phone.sees("Bo banked 200")
    phone.enter_points("200")
    expect(phone.page.get_by_role("dialog")).to_contain_text("Another phone")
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
