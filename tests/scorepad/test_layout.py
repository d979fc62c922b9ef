"""The pad stays put and the totals stay in view, on phones, on a television and on paper."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from ..support import missing
from ..support.client import ok

NAMES = ["Kristian", "Kristine", "Kristoffer", "Åse", "W" * 40, "Anne Marie Olsen"]
NAMES += ["Anne Marie Berg", "Hal"]
RULES = {"preset": "zilch", "opening_minimum": 500, "farkle_penalty_after": 1, "piggyback": True}
RULES |= {"no_score_roll": 0, "hot_dice_must_roll": True}

PLACES = """() => [...document.querySelectorAll(".face, .actions button, footer button")]
  .map((button) => button.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round))"""

# Whatever is not wholly on the screen, and on top.
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const whole = element.closest("li, button, a") ?? element;
  return ![[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]]
    .every((point) => whole.contains(document.elementFromPoint(...point)));
}).map((element) => element.outerHTML.slice(0, 100))"""

# The letters of each name that are drawn.
LEGIBLE = """() => [...document.querySelectorAll(".standings .name")].map((name) =>
  [...name.children].flatMap((part) => [...part.textContent].filter((_, at) => {
    const range = new Range();
    range.setStart(part.firstChild, at);
    range.setEnd(part.firstChild, at + 1);
    const dots = part.scrollWidth > part.clientWidth ? 10 : -1;
    return range.getBoundingClientRect().right <= part.getBoundingClientRect().right - dots;
  })).join(""))"""


@pytest.mark.parametrize(
    ("width", "height", "locale"),
    [
        *[(320, 568, "en-GB"), (320, 568, "nb-NO"), (568, 320, "en-GB"), (568, 320, "nb-NO")],
        *[(375, 553, "en-GB"), (390, 844, "nb-NO"), (844, 340, "en-GB")],
    ],
)
def test_the_pad_keeps_its_place_and_every_total_is_in_view(
    new_phone, server, width, height, locale
):
    phone = new_phone(
        viewport={"width": width, "height": height}, locale=locale, reduced_motion="reduce"
    )
    page, game = phone.page, server.api.start(NAMES, **RULES)
    phone.open(game)
    expect(page.locator(".face")).to_have_count(6)
    places = page.evaluate(PLACES)

    def check(state, pad=True):
        phone.look_at(f"{width} {locale} {state}")
        wanted = ".standings b, .bar a, .bar button, .pad button, footer button"
        assert page.evaluate(HIDDEN, wanted) == [], state
        assert len(set(page.evaluate(LEGIBLE))) == 8, state
        assert not pad or page.evaluate(PLACES) == places, state

    def after(*lines):
        before = page.locator(".undo").inner_text()
        for line in lines:
            game.play(line)
            expect(page.locator(".undo")).not_to_have_text(before, use_inner_text=True)
            before = page.locator(".undo").inner_text()

    check("start")
    phone.tap("Odds")
    page.keyboard.type("p1050")
    check("points", pad=False)
    assert page.evaluate(PLACES) == places[6:]
    page.keyboard.type("p15222")
    check("kept dice")
    after("Kristian: 123456")
    check("stopped")
    phone.press(page.locator(".sign button"))
    check("hot dice")
    after("Kristian: keep 123456", "Kristian: 111123 bank")
    check("offer")
    after("Kristine: paper 10050", "Kristoffer: 111234 keep 111", "Kristoffer: 234")
    check("farkle in the final round")
    after("Åse: paper 12000", f"{NAMES[4]}: farkle", "Anne Marie Olsen: 122346")
    check("keep")
    page.context.set_offline(True)
    expect(page.locator("#offline")).not_to_be_empty()
    check("offline")
    page.context.set_offline(False)
    game.play("Anne Marie Olsen: keep 1, 22346", "Anne Marie Berg: farkle", "Hal: farkle")
    game.play("Kristian: 223466")
    expect(page.locator(".winner")).to_be_visible()
    expect(page.locator("#offline")).to_be_empty()
    expect(page.locator(".sign button")).to_be_hidden()
    check("finished", pad=False)
    for tab in 1, 2, 3:
        phone.press(page.locator("nav .tab").nth(tab))
        phone.look_at(f"{width} {locale} tab {tab}")


# Whether the labels of two neighbouring tabs come closer than a narrow space.
CROWDED_TABS = """() => [...document.querySelectorAll(".tab")].map((tab) => {
  const range = new Range();
  range.selectNodeContents(tab);
  return range.getBoundingClientRect();
}).some((label, at, all) => at > 0 && label.left - all[at - 1].right < 5)"""


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_the_pad_can_be_used_with_text_at_150_percent(new_phone, server, locale):
    phone = new_phone(locale=locale, reduced_motion="reduce")
    page = phone.page
    sizes = {"fontSizes": {"standard": 24}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    game = server.api.start(NAMES[:3], preset="zilch", piggyback=True)
    page.goto(phone.url)
    expect(page.locator(".tab")).to_have_count(3)
    assert not page.evaluate(CROWDED_TABS)
    phone.open(game.play("Kristian: 111123 bank"))
    expect(page.locator(".offer")).to_be_visible()

    def check(state, wanted=".standings b"):
        for width, height in (320, 568), (390, 844), (844, 390):
            page.set_viewport_size({"width": width, "height": height})
            phone.look_at(f"large text {width} {locale} {state}")
            assert not page.evaluate(CROWDED_TABS)
            assert page.evaluate(HIDDEN, ".game :is(header, .pad, footer) :is(a, button)") == []
            assert page.evaluate(HIDDEN, wanted) == []

    check("offer")
    page.keyboard.type("p10050")
    check("points")
    page.keyboard.type("p15b")
    check("stopped", ".sign button")


@pytest.mark.parametrize(
    ("width", "height", "insets"),
    [(390, 844, {"top": 47, "bottom": 34}), (844, 390, {"left": 47, "right": 47, "bottom": 21})],
)
def test_nothing_lies_under_a_notch(new_phone, server, width, height, insets):
    phone = new_phone(viewport={"width": width, "height": height})
    page = phone.page
    page.context.new_cdp_session(page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": insets}
    )
    left, top, right, bottom = (insets.get(side, 0) for side in ("left", "top", "right", "bottom"))

    def is_clear(selector):
        expect(page.locator(selector).first).to_be_visible()
        for box in (element.bounding_box() for element in page.locator(selector).all()):
            assert left <= box["x"] <= width - right - box["width"] + 1
            assert top <= box["y"] <= height - bottom - box["height"] + 1

    phone.open(server.api.start())
    phone.tap("Table", "Change the rules")
    phone.press(page.get_by_text("House rules", exact=True))
    is_clear("dialog")
    phone.look_at(f"notch {width} dialog")
    phone.tap("Close", "Play")
    page.context.set_offline(True)
    phone.tap("Farkle")
    is_clear("#offline > *")
    is_clear(".game :is(a, button), .notes")
    phone.look_at(f"notch {width}")


def test_four_totals_fit_under_all_that_can_be_shown(new_phone, server):
    phone = new_phone(locale="nb-NO")
    game = server.api.start(NAMES[:4], **RULES).play("Kristian: paper 10000", "Kristine: 223466")
    phone.open(game)
    phone.tap("Odds")
    phone.page.context.set_offline(True)
    expect(phone.page.locator("#offline")).not_to_be_empty()
    for width, height in (320, 568), (375, 553), (568, 320), (844, 340):
        phone.page.set_viewport_size({"width": width, "height": height})
        assert phone.page.evaluate(HIDDEN, ".standings b, .pad button") == [], width


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
def test_the_keypad_needs_no_scrolling_even_under_a_long_name(new_phone, server, width, height):
    phone = new_phone(viewport={"width": width, "height": height})
    phone.open(server.api.start([NAMES[4], "Bo"]).play(f"{NAMES[4]}: paper 300"))
    phone.tap("Sheet", f"{NAMES[4]}, round 1: +300, 300")
    phone.enter_points("25")
    phone.sees("in 00 or 50")
    phone.look_at(f"keypad {width}")
    assert phone.page.evaluate(HIDDEN, "dialog :is(button, output, p)") == []


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_names_and_the_longest_sentences_fit_beside_the_chances(new_phone, server, locale):
    phone = new_phone(locale=locale)
    names = ["Kristoffer Aleksander Berg", "Kristiane", "Åse", "Bo", "Cy", "Di", "Eli", "Fia"]
    game = server.api.start(names, farkle_penalty=1000)
    game.play(*[f"{name}: paper {0 if name == 'Kristiane' else 1050}" for name in names] * 2)
    phone.open(game.play(f"{names[0]}: paper 8000", "Kristiane: 223466"))
    phone.tap("Odds")

    def check(banner):
        expect(phone.page.locator(f".banner.{banner}")).to_be_visible()
        expect(phone.page.locator(".chance").first).to_contain_text("%")
        for width, height in (320, 568), (568, 320):
            phone.page.set_viewport_size({"width": width, "height": height})
            phone.look_at(f"chances {width} {locale} {banner}")
            first, *others = phone.page.evaluate(LEGIBLE)
            assert (first[:10], others) == ("Kristoffer", names[1:])

    check("farkle")
    game.play(*(f"{name}: farkle" for name in names[2:-1]), "Fia: 666115")
    check("hot")


def test_a_television_shows_twenty_players_by_their_whole_names(new_phone, server):
    television = new_phone(viewport={"width": 1280, "height": 720})
    names = [f"Kristoffer Nordmann {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    game = server.api.start(names, max_players=20)
    game.play(*(f"{name}: paper {seat * 500}" for seat, name in enumerate(names)))
    television.open(game, "?watch")
    television.sees("Round 2")
    expect(television.page.get_by_text("to win").last).to_be_visible()
    television.look_at("television")
    colours = "(ranks) => ranks.map((rank) => getComputedStyle(rank).backgroundColor)"
    assert len(set(television.page.locator(".rank").evaluate_all(colours))) == 20
    assert television.page.evaluate(HIDDEN, ".standings b") == []
    assert television.page.evaluate(LEGIBLE) == names
    game.finish()
    television.sees("Kristoffer Nordmann T banked 9,500.Kristoffer Nordmann T wins!")
    assert television.page.evaluate(HIDDEN, ".standings b") == []
    assert sorted(television.page.evaluate(LEGIBLE)) == names


def test_a_win_that_eight_share_fits(new_phone, server):
    game = server.api.start(NAMES, rounds=1).play(*(f"{name}: paper 300" for name in NAMES))
    television = new_phone(viewport={"width": 1280, "height": 720})
    television.open(game, "?watch")
    television.sees("8 players share the win!")
    television.look_at("shared win")


def test_the_whole_sheet_prints_from_any_tab(phone, tmp_path):
    shutil.which("pdftotext") or missing("pdftotext")
    game = phone.server.api.start()
    game.play(*["Ann: paper 250", "Bo: paper 100"] * 40)
    ok(game.send("PATCH", name="Cabin night"))
    phone.open(game)
    phone.tap("Sheet")
    phone.sees("Round 40")
    phone.tap("Table")
    phone.page.pdf(path=tmp_path / "sheet.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "sheet.pdf", "-"], encoding="utf-8")
    assert re.findall(r"Round (\d+)", text) == [str(round) for round in range(1, 41)]
    assert re.match(
        r"Cabin night · \d+ \w+ 20\d\d.*Ann wins!.*10,000.*4,000.*Round 1\n", text, re.S
    )
    assert "Stats" not in text
    phone.sees("Stats")
