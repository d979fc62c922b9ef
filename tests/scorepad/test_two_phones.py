"""Two phones score one evening while everything goes wrong, and no move is lost or counted twice.

Each turn and adjustment has points of its own, by which it can be found in any log.
"""

import itertools
import random
import re
from collections import Counter
from contextlib import closing

import pytest
from playwright.sync_api import expect

from ..support.client import Game
from .clubs import join
from .wifi import Backup, Wifi, all_sent, answer, hurry, stocked

STEPS = 60

COUNT_REQUESTS = """{
  const real = fetch;
  window.asking = 0;
  window.fetch = (...call) => (window.asking++, real(...call).finally(() => window.asking--));
}"""

# The points in each of the phone's copies, and whether the page asks about that copy.
COPIES = """() => Object.keys(localStorage).filter((key) => /\\.game\\./.test(key)).map((key) => {
  const { game, log, settled, parted } = JSON.parse(localStorage[key]);
  const waiting = JSON.parse(localStorage[key.replace("game", "moves")] ?? "[]").slice(settled);
  const points = [...(log?.events ?? []), ...waiting].flatMap((entry) => entry.points ?? []);
  return { name: key, id: game.id, points, parted: Boolean(parted) };
})"""


class Evening:
    def __init__(self, server, phones, key, chance):
        self.server, self.phones, self.key, self.chance = server, phones, key, chance
        self.amounts = itertools.count(100, 50)
        self.entered = {}  # the phone, by the move's points
        self.dropped = set()
        self.kept = Counter()
        self.answers = set()
        self.backup = None

    def copies(self, phone):
        return phone.page.evaluate(COPIES)

    def games(self):
        listed = self.server.api.all_of("/games", self.key)
        return [Game(self.server.api, game["id"], self.key) for game in listed]

    def on_server(self):
        logs = (game.api.all_of(f"{game.path}/events") for game in self.games())
        return [[entry["points"] for entry in log if "points" in entry] for log in logs]

    def quiet(self, phone):
        """Lets the phone do all that it can. Gives whether it then asks a question."""
        before = None
        for _ in range(200):
            hurry(phone)
            phone.page.wait_for_function("() => !window.asking")
            line = phone.page.locator("#offline").inner_text()
            now = line, phone.page.url, self.copies(phone)
            if now == before and (phone.server.down or not line or "decide" in line):
                return "decide" in line
            before = now
        raise AssertionError(f"The phone still says: {line}")

    def decide(self, phone):
        """Gives one of the answers on offer to each question."""
        while self.quiet(phone):
            if not phone.page.locator(".conflict").count():
                phone.page.locator("#offline button").press("Enter")
            offered = phone.page.locator(".conflict button").all_inner_texts()
            weights = [{"Add": 4, "Keep": 2, "Drop": 1}[text.split()[0]] for text in offered]
            [choice] = self.chance.choices(offered, weights)
            before = self.copies(phone)
            answer(phone, choice)
            if re.match(r"Drop my \d", choice):
                answer(phone, choice)
            self.account_for(phone, choice, before)

    def account_for(self, phone, choice, before):
        after = {copy["name"]: copy for copy in self.copies(phone)}
        gone = {"points": [], "parted": False}
        decided = [c for c in before if c["parted"] and not after.get(c["name"], gone)["parted"]]
        self.answers.add(choice.split()[0])
        for copy in decided:
            if choice.startswith("Keep"):
                self.kept.update(copy["points"])
            elif not choice.startswith("Add my"):
                given_up = set(copy["points"]) - set(after.get(copy["name"], gone)["points"])
                self.dropped |= {points for points in given_up if self.entered[points] is phone}

    def note(self, phone, points):
        assert any(points in copy["points"] for copy in self.copies(phone))
        self.entered[points] = phone

    def play(self, phone):
        """Whatever comes next at this phone's table."""
        page = phone.page
        expect(page.locator(".scoring, .empty").first).to_be_visible()
        if not page.locator(".scoring").count():
            self.look_up(phone)
        elif page.locator(".finished").count():
            phone.press(page.locator(".pad button.main"))
        elif (luck := self.chance.random()) < 0.15:
            phone.tap("Table", "Adjust a total")
            page.get_by_label("Points", exact=True).fill(str(points := next(self.amounts)))
            phone.tap("Save", "Play")
            self.note(phone, points)
        elif luck < 0.25 and not phone.server.down:
            page.keyboard.press("u")
        else:
            phone.paper(points := next(self.amounts))
            self.note(phone, points)

    def look_up(self, phone):
        """Goes to the club's latest game."""
        phone.server.down = False
        phone.open(next(iter(self.games()), None) or self.new_game())

    def new_game(self):
        return self.server.api.start(key=self.key, rounds=2)

    def step(self, number):
        phone = self.chance.choice(self.phones)
        wifi = phone.server
        self.decide(phone)
        if number % 30 == 5:
            self.backup = Backup(self.server)
        elif number % 30 == 25:
            self.backup.restore()
        elif number % 30 == 15:
            self.chance.choice(self.games()[:2]).send("DELETE")
        elif (luck := self.chance.random()) < 0.15:
            wifi.down = not wifi.down
        elif luck < 0.2:
            phone.page.reload()
        elif luck < 0.27:
            self.look_up(phone)
        else:
            wifi.fails_after = "" if luck < 0.37 and not wifi.down else None
            self.play(phone)
        self.quiet(phone)

    def end(self):
        """The signal is back, and each phone opens every game that it has."""
        for phone in self.phones:
            phone.server.down, phone.server.fails_after = False, None
        for phone in self.phones:
            self.decide(phone)
            for copy in self.copies(phone):
                phone.page.goto(f"{phone.url}#/game/{copy['id']}")
                self.decide(phone)
            all_sent(phone)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_move_is_on_the_server_once_unless_its_phone_chose_otherwise(
    new_phone, serve, sqlite_url, cleanup, seed
):
    server = serve(sqlite_url)
    phones = [new_phone(cleanup.enter_context(closing(Wifi(server)))) for _ in range(2)]
    evening = Evening(server, phones, server.api.new_club(), random.Random(seed))
    game = evening.new_game()
    for phone in phones:
        phone.page.clock.install()
        phone.page.context.add_init_script(COUNT_REQUESTS)
        join(phone, evening.key)
        stocked(phone)
        phone.open(game)
        phone.sees("Round 1")
    for number in range(STEPS):
        evening.step(number)
    evening.end()

    logs = evening.on_server()
    assert all(len(set(log)) == len(log) for log in logs)
    times = Counter(itertools.chain(*logs))
    assert set(evening.entered) - set(times) - evening.dropped == set()
    assert {points for points in times if times[points] > 1 + evening.kept[points]} == set()
    assert len(times) > 10
    assert len(evening.answers) > 1
