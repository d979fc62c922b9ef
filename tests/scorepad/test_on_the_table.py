"""A phone that lies on the table: its screen stays awake, and it can say each turn aloud."""

import pytest
from playwright.sync_api import expect

# A headless browser has no voice and no screen, so these note what the page asks for.
LISTEN = """
window.said = [];
speechSynthesis.speak = (utterance) => {
  if (window.muted) utterance.onerror({ error: "not-allowed" });
  else said.push(`${utterance.lang}: ${utterance.text.replace(/\\s/g, " ")}`);
};
"""
WATCH_LOCKS = """
window.locks = [];
navigator.wakeLock = {
  async request() {
    locks.push({ released: false, release() { this.released = true } });
    return locks.at(-1);
  },
};
"""


def hears(phone, *sentences):
    phone.page.wait_for_function("(count) => said.length >= count", arg=len(sentences))
    assert phone.page.evaluate("said.splice(0)") == list(sentences)


def test_the_switch_has_each_finished_turn_said_once(phone):
    phone.page.add_init_script(LISTEN)
    game = phone.server.api.start("Åse Bo", farkle_penalty=500, farkle_penalty_after=1, target=4500)
    phone.open(game.play("Åse: paper 3850"))
    phone.paper(1000)
    phone.tap("Say each turn aloud")
    hears(phone, "en: Åse is up.")
    phone.roll("15")
    phone.tap("Roll 4 more")
    phone.roll("222")
    phone.tap("Bank 350")
    hears(phone, "en: Åse 350, 4,200. Bo.")
    phone.tap("Undo Åse's bank of 350")
    hears(phone, "en: Undone: Åse's bank of 350. Åse has 3,850. Åse is up.")
    phone.tap("Die 1", "Bank 450", "Farkle")
    hears(phone, "en: Åse 450, 4,300. Bo.", "en: Bo farkle, fined 500, 500. Åse.")
    phone.paper(300, 100)
    last_round = "This is the final round. Last turn: Bo needs 4,150 to lead."
    hears(phone, f"en: Åse 300, 4,600. {last_round}", "en: Bo 100, 600. Åse wins!")


def test_a_television_speaks_its_own_language_and_shows_when_it_may_not(new_phone, server):
    television = new_phone(viewport={"width": 1280, "height": 720}, locale="nb-NO")
    television.page.add_init_script(LISTEN)
    game = server.api.start("Åse Bo").play("Åse: paper 3850")
    television.open(game, "?watch")
    television.tap("Les opp hver tur")
    game.play("Bo: farkle")
    hears(television, "nb: Bo har tur.", "nb: Bo bom, 0. Åse.")
    television.page.evaluate("window.muted = true")
    game.play("Åse: paper 350")
    expect(television.button("Les opp hver tur")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize("query", ["", "?watch"])
def test_the_screen_stays_awake_while_a_game_is_open(phone, query):
    def holds(*released):
        wanted = "(wanted) => String(locks.map((lock) => lock.released)) === String(wanted)"
        phone.page.wait_for_function(wanted, arg=list(released))

    phone.page.add_init_script(WATCH_LOCKS)
    phone.open(phone.server.api.start(), query)
    phone.tap("Sheet")
    holds(False)
    phone.page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    holds(True, False)
    phone.press(phone.page.get_by_label("Home"))
    holds(True, True)
