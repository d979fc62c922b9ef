"""A person with a phone."""

import os
import re

from playwright.sync_api import expect

from ..support.client import Game
from ..support.servers import until

# Not localhost, so that the browser withholds what it withholds from plain http on a LAN.
HOST = "table.test"

LAYOUT_FAULTS = """() => {
  const shown = [...document.querySelectorAll("body, body *")].filter((e) => e.checkVisibility());
  const scrolls = (e) => e === document.body || getComputedStyle(e).overflowX === "auto";
  const wide = shown.filter((e) => scrolls(e) && e.scrollWidth > e.clientWidth);
  const small = shown
    .filter((e) => e.matches("a, button, input, select, summary"))
    .filter((e) => !e.closest("#offline"))
    .map((e) => e.closest("label") ?? e)
    .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44);
  const cut = shown
    .filter((e) => e.matches("button, .talk p, .banner, .stage, .choices label, .standings li"))
    .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2);
  return [...wide, ...small, ...cut].map((e) => e.outerHTML.slice(0, 120));
}"""

# A test can move the page's clocks on, in place of waiting between taps.
SKIP_TIME = """{
  window.skipped = 0;
  const now = performance.now.bind(performance);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  performance.now = () => now() + window.skipped;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() { return stamp.call(this) + window.skipped },
  });
}"""

# Runs before the page's own guard, and so sees the taps that it turns away.
WATCH_TAPS = """
addEventListener("click", () => { window.turnedAway = true }, true);
document.addEventListener("click", () => { window.turnedAway = false }, true);
"""


class Phone:
    def __init__(self, browser, server, **options):
        phone = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "locale": "en-GB"}
        phone["device_scale_factor"] = 2 if os.environ.get("SCREENSHOTS") else 1
        self.page = browser.new_context(**phone | options).new_page()
        self.server, self.url, self.errors = server, f"http://{HOST}:{server.port}/", []
        self.page.context.add_init_script(SKIP_TIME + WATCH_TAPS)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def fill_in(self, *names):
        self.page.goto(self.url)
        for seat, name in enumerate(names, 1):
            if seat > 2:
                self.tap("Add a player")
            self.page.get_by_label(f"Player {seat}", exact=True).fill(name)

    def start(self, *names):
        self.fill_in(*names)
        return self.begin()

    def begin(self):
        """Presses Start, and gives the game as the API sees it."""
        self.tap("Start the game")
        self.sees("Round 1")
        key = self.page.evaluate("JSON.parse(localStorage['farkle.club'])")
        return Game(self.server.api, self.page.url.rpartition("/")[2], key)

    def open(self, game, query=""):
        self.page.goto(f"{self.url}#/game/{game.id}{query}")

    def button(self, name):
        in_reach = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return in_reach.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.press(self.button(name).first)

    def tap_off(self, name):
        """Taps a button that is off, which `tap` would wait for."""
        expect(self.button(name)).to_be_disabled()
        self.press(self.button(name), force=True)

    def is_refused(self, name, reason):
        """Taps a button that is off, reads the sign that stops the pad, and dismisses it."""
        self.tap_off(name)
        expect(self.page.locator(".sign.stops")).to_contain_text(reason)
        self.tap("OK")

    def press(self, control, force=False):
        """Taps any control, and again if the page took that for a double tap or a hasty one."""
        for _ in range(50):
            control.click(force=force)
            if not self.page.evaluate("window.skipped += 2000, window.turnedAway"):
                return
            self.page.wait_for_timeout(50)
            if self.page.locator(".sign.stops:not(:has(.decide))").count():
                self.page.keyboard.press("Escape")
        raise AssertionError(f"The page turns away every tap on {control}")

    def roll(self, dice):
        if self.page.locator(".points-pad").count():
            self.tap("Dice")
        self.tap(*(f"Die {face}" for face in dice))

    def enter_points(self, digits):
        """In the dialog that is open, or else on the points pad, which it then leaves."""
        self.tap(*digits)
        if self.page.get_by_role("dialog").count():
            self.tap("Save")
        else:
            self.page.keyboard.type("bp")

    def paper(self, *turns):
        """Enters whole turns by their points, on the keyboard, and goes back to the dice."""
        if not self.page.locator(".points-pad").count():
            self.press(self.page.locator(".other-pad:not([aria-disabled])"))
        for points in turns:
            self.page.evaluate("window.skipped += 2000")
            self.page.keyboard.type(f"{points}b" if points else "f")
            expect(self.page.locator(".of-turn > :last-child:not([aria-disabled])")).to_have_count(
                0
            )
        self.page.keyboard.type("p")

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def sees_totals(self, *totals):
        expect(self.page.locator(".standings li b")).to_have_text(list(totals))

    def waits_until(self, condition):
        """Keeps the browser going while it waits, which `until` alone would not."""
        until(lambda: self.page.wait_for_timeout(20) or condition())

    def link(self, kind):
        self.tap("Share")
        self.press(self.page.get_by_label(kind))
        field = self.page.get_by_label("Link", exact=True)
        expect(field).to_have_value(re.compile("watch" if kind == "To watch" else "key="))
        self.look_at(f"share {kind}")
        link = field.input_value()
        self.tap("Close")
        return link

    def look_at(self, screen):
        """Checks the layout. With SCREENSHOTS naming a folder, it saves a picture there too."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.wait_for_timeout(500)
            self.page.screenshot(path=f"{folder}/{screen.lower().replace(' ', '-')}.png")
        self.page.wait_for_function(
            "() => document.getAnimations().every((a) => a.playState !== 'running')"
        )
        faults = self.page.evaluate(LAYOUT_FAULTS)
        assert faults == [], faults
