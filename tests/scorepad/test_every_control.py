"""Every control does something when it is tapped, and does it once when tapped three times."""

from functools import partial

import pytest

from .thumb import Thumb

FIVE_DICE = [f"Die {face}" for face in "22346"]
LAST_TURN = ["Ann: paper 10000", "Bo: farkle"]

# What has been played, and what has then been tapped.
STATES = {
    "a new turn": (["Ann: farkle", "Bo: 223466"], []),
    "one die to go": (["Ann: farkle"], FIVE_DICE),
    "a keep to choose": (["Ann: 115234"], []),
    "dice to set aside": (["Ann: farkle"], ["Die 1", "Die 5"]),
    "mid-turn": (["Ann: 122346 keep 1"], []),
    "an offer": (["Ann: 111234 bank"], []),
    "undone": (["Ann: farkle", "Bo: farkle", "Cy: farkle"], ["Undo Cy's farkle"]),
    "the last bank": ([*LAST_TURN, "Cy: 115234"], []),
    "the last die": (LAST_TURN, FIVE_DICE),
    "finished": ([*LAST_TURN, "Cy: farkle"], []),
    "points": (["Ann: farkle"], ["Points"]),
    "digits": (["Ann: farkle"], ["Points", "5", "00"]),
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
IN_A_GAME = f":is(dialog[open], body:not(:has(dialog[open])) :is(main, footer)) {TAPPABLE}"
ANYWHERE = f":is(dialog[open], body:not(:has(dialog[open]))) {TAPPABLE}"

# What leaves no trace on the page.
WATCH_EFFECTS = """
window.effects = 0;
window.print = HTMLInputElement.prototype.click = () => window.effects++;
URL.createObjectURL = () => `#${window.effects++}`;
addEventListener("copy", () => window.effects++);
"""
# Shows a screen anew, and presses buttons as a keyboard would.
SET_UP = """async ([address, key, names, controls]) => {
  window.written = writes;
  localStorage["farkle.club"] = JSON.stringify(key);
  for (const name of ["tray", "pads", "odds"]) localStorage.removeItem(`farkle.${name}`);
  history.replaceState(null, "", `#${address}`);
  dispatchEvent(new Event("hashchange"));
  if (address.startsWith("/game/"))
    await found(() => document.querySelector(".undo:not([aria-disabled])"));
  await settled();
  for (const name of names) {
    window.skipped += 2000;
    (await buttonNamed(name)).click();
    await settled();
  }
  await found(() => !document.querySelector(".grave:disabled"));
  window.controls = [...document.querySelectorAll(controls)].filter((c) => c.checkVisibility());
  return window.controls.length;
}"""
TAP_THREE_TIMES = """async (index) => {
  const control = window.controls[index];
  const { x, y } = middleOf(control);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const tap = async (after) => {
    window.skipped += after;
    const at = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
    document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", at));
    await settled();
  };
  const anything = () => String([
    location.hash, writes, effects, all("input").map((field) => field.checked),
    document.body.innerHTML,
  ]);
  // All that a second tap must leave alone. The dice of a roll and digits may be repeated.
  const outcome = () => [
    location.hash, writes, effects, all("input, details[open]").length,
    ...all(".undo, .standings b, dialog h2, .tab[aria-current]").map((shown) => shown.textContent),
    ...all("[aria-pressed]").map((shown) => shown.ariaPressed),
  ];
  const [name, before] = [nameOf(control), anything()];
  const atRest = control.matches(":disabled, [aria-current], label:has(:checked)");
  const lastMoment = control.matches("[data-pad]") ? 299 : 699;
  await tap(5000);
  const [acted, once] = [anything() !== before, outcome()];
  await tap(100);
  await tap(lastMoment - 100);
  return { name, dead: !acted && !atRest, once, thrice: outcome(), wrote: writes > written };
}"""


@pytest.fixture
def sweep(new_phone):
    """Taps each control of a screen. `make` gives its address and key, anew after each write."""
    phone = new_phone(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
    page = Thumb(phone).page
    page.add_init_script(WATCH_EFFECTS)
    page.goto(phone.url)

    def sweep(make, tapped, controls):
        place = make()
        count = page.evaluate(SET_UP, [*place, tapped, controls])
        assert count > 1
        for index in range(count):
            tried = page.evaluate(TAP_THREE_TIMES, index)
            assert not tried["dead"], f"{tried['name']} does nothing"
            assert tried["thrice"] == tried["once"], tried["name"]
            if index + 1 < count:
                place = make() if tried["wrote"] else place
                page.evaluate(SET_UP, [*place, tapped, controls])

    return sweep


def test_every_control_of_a_game_does_something_and_only_once(sweep, server, subtests):
    key = server.api.new_club()

    def game(played):
        return f"/game/{server.api.start('Ann Bo Cy', key, piggyback=True).play(*played).id}", key

    for state, (played, tapped) in STATES.items():
        with subtests.test(state):
            sweep(partial(game, played), tapped, IN_A_GAME)


def test_so_does_every_control_of_the_screens_around_a_game(sweep, server, subtests):
    def club(address):
        key = server.api.new_club()
        server.api.start(key=key).play("Ann: paper 300", "Bo: farkle").finish()
        return address, key

    for address, tapped in SCREENS:
        with subtests.test(f"{address} {tapped}"):
            sweep(partial(club, address), tapped, ANYWHERE)
