"""The pad as a screen reader, a keyboard and the loudspeaker give it."""

import re

import pytest
from playwright.sync_api import expect

from ..support.client import ok

# A headless browser has no voice. This stand-in follows SpeechSynthesis::speak in WebKit on iOS: it
# drops speech, with no event, until the page has once spoken during a tap or a key.
IPHONE_VOICE = """{
  window.said = [];
  let [allowed, inGesture] = [false, false];
  for (const type of ["click", "keydown"])
    addEventListener(type, () => {
      inGesture = true;
      setTimeout(() => { inGesture = false });
    }, true);
  speechSynthesis.speak = (utterance) => {
    allowed ||= inGesture;
    if (allowed && utterance.text) said.push(utterance.text.replace(/\\s/g, " "));
  };
}"""
SPEAKER = "Say each turn aloud"


@pytest.fixture
def phone(phone):
    phone.page.add_init_script(IPHONE_VOICE)
    return phone


def live(phone):
    """The news of the game and of the tray, as a screen reader announces them."""
    return phone.page.locator(".game [aria-live] p")


def hears(phone, sentence):
    phone.page.wait_for_function("() => said.length")
    assert phone.page.evaluate("said.splice(0)") == [sentence]
    expect(live(phone).first).to_have_text(sentence)


def listen_to(phone, game):
    phone.open(game)
    phone.tap(SPEAKER)
    phone.page.evaluate("said.splice(0)")


def test_an_undo_is_told_as_one_and_not_as_the_bank_before_it(phone):
    listen_to(phone, phone.server.api.start().play("Ann: paper 300", "Bo: paper 400"))
    phone.tap("Undo Bo's bank of 400")
    hears(phone, "Undone: Bo's bank of 400. Bo has 0. Bo is up.")
    expect(phone.page.locator(".news")).to_have_text("Undone: Bo's bank of 400.")
    assert phone.page.locator(".game :is([aria-live], [role=status], [role=alert])").count() == 1
    phone.tap("Redo Bo's turn")
    hears(phone, "Bo 400, 400. Ann.")


def test_a_mended_sheet_is_told_with_the_totals_that_it_changes(phone):
    game = phone.server.api.start().play("Ann: paper 300", "Bo: paper 400")
    listen_to(phone, game)
    ok(game.send("PUT /turns/1", points=350))
    hears(phone, "Entered: the correction for Ann. Ann has 350. Ann is up.")
    ok(game.send("POST /turns", before=2, points=500))
    hears(phone, "Entered: the forgotten turn. Ann has 750. Bo has 500. Bo is up.")
    ok(game.send("DELETE /turns/2"))
    hears(phone, "Entered: removing a turn. Ann has 350. Bo has 400. Ann is up.")
    phone.page.evaluate("window.skipped += 2000")  # the time to notice another phone's move
    phone.tap("Undo removing a turn")
    hears(phone, "Undone: removing a turn. Ann has 750. Bo has 500. Bo is up.")


def test_the_final_round_and_an_instant_win_are_told(phone):
    wins = [{"dice": [2, 2, 3], "wins": True}]
    listen_to(phone, phone.server.api.start("Ann Bo Cy", target=1000, combinations=wins))
    phone.paper(1000)
    hears(phone, "Ann 1,000, 1,000. This is the final round. Last turn: Bo needs 1,050 to lead.")
    phone.tap("Farkle")
    hears(phone, "Bo farkle, 0. Last turn: Cy needs 1,050 to lead.")
    phone.roll("223466")
    hears(phone, "Cy rolled dice that win at once. Cy wins!")


def test_a_refusal_is_spoken_since_an_iphone_cannot_vibrate(phone):
    listen_to(phone, phone.server.api.start(preset="zilch"))
    phone.roll("15")
    phone.tap_off("Bank 150")
    expect(phone.page.get_by_role("alert")).to_have_text("A bank takes 300 or more. Ann is up.")
    assert phone.page.evaluate("said") == ["A bank takes 300 or more. Ann is up."]


def test_a_whole_roll_is_not_faulted_on_its_way(phone):
    phone.open(phone.server.api.start())
    for die in "23466":
        phone.roll(die)
        expect(phone.page.locator(".news")).to_contain_text("for a whole roll")
        expect(live(phone)).to_have_text(["", ""])
    phone.roll("5")
    expect(live(phone)).to_have_text(["", "A 5 = 50"])


def test_names_that_begin_alike_are_read_whole(phone):
    names = ["Kristian Aleksander", "Kristine"]
    phone.open(phone.server.api.start(names).play(f"{names[0]}: farkle"))
    expect(phone.page.get_by_role("heading", name="Kristine", exact=True)).to_be_visible()
    expect(phone.button(f"Undo {names[0]}'s farkle")).to_be_visible()
    tree = phone.page.context.new_cdp_session(phone.page).send("Accessibility.getFullAXTree")
    texts = {node["name"]["value"] for node in tree["nodes"] if "name" in node}
    assert set(names) <= texts
    assert not {"Kristi", "an", "ne"} & texts


def test_the_focus_stays_on_the_pad_when_its_button_goes(phone):
    def after_enter_on(name):
        phone.button(name).press("Enter")
        return expect(phone.page.locator(":focus"))

    phone.open(phone.server.api.start(rounds=1).play("Ann: farkle", "Bo: aside 111"))
    phone.roll("23")
    after_enter_on("Take out 3").to_have_accessible_name("Take out 2")
    after_enter_on("Roll on").to_have_accessible_name("Roll on")
    after_enter_on("OK").to_have_accessible_name("Bank 1,000")
    after_enter_on("Take out 2").to_have_accessible_name("Erase")
    phone.roll("23")
    after_enter_on("Die 5").to_have_accessible_name("Keep 5")
    after_enter_on("Bank 1,050").to_have_accessible_name(re.compile("^Undo"))


def test_a_rematch_is_told_and_leaves_the_focus_before_the_pad(phone):
    listen_to(phone, phone.server.api.start().play("Ann: paper 300").finish())
    phone.button("Rematch").press("Enter")
    hears(phone, "A new game has begun. Bo is up.")
    expect(phone.page.locator(".talk")).to_be_focused()
    phone.page.keyboard.press("Tab")
    expect(phone.button("Erase")).to_be_focused()


def test_a_scorers_first_tap_after_a_reload_lets_an_iphone_speak_again(phone):
    game = phone.server.api.start()
    listen_to(phone, game)
    phone.page.reload()
    phone.tap("Points")
    expect(phone.button(SPEAKER)).to_have_attribute("aria-pressed", "true")
    game.play("Ann: paper 300")
    hears(phone, "Ann 300, 300. Bo.")


@pytest.mark.parametrize("button", ["Tap to hear the turns again", SPEAKER])
def test_a_reloaded_watcher_is_asked_for_the_tap_that_an_iphone_needs(phone, button):
    game = phone.server.api.start()
    phone.open(game, "?watch")
    phone.tap(SPEAKER)
    phone.page.reload()
    expect(phone.button(SPEAKER)).to_have_attribute("aria-pressed", "false")
    phone.look_at("speech reminder")
    phone.tap(button)
    assert phone.page.evaluate("said.splice(0)") == ["Ann is up."]
    expect(phone.page.locator(".reminder")).to_have_count(0)
    game.play("Ann: paper 300")
    hears(phone, "Ann 300, 300. Bo.")
