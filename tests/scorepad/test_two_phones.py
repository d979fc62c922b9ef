"""Two phones score one evening while everything goes wrong, and no move is lost or counted twice.

Each turn, correction, insertion and adjustment has points of its own, and each newcomer and rename
a name of its own. By that mark it can be found in any log, and in the lists of a conflict.
"""

import itertools
import random
import re
from collections import Counter
from contextlib import closing

import pytest
from playwright.sync_api import expect

from ..support.client import Game
from ..support.servers import until
from .clubs import join
from .wifi import (
    Backup,
    Wifi,
    all_sent,
    answer,
    at_the_table,
    hurry,
    left_out_by,
    log_of,
    reconnect,
    stocked,
)

ROUND = 30  # steps, which have a backup, a deletion and a restore among them
FEWEST_ROUNDS, MOST_ROUNDS = 3, 12
DRAWN = {"declare_turn", "correct", "insert_turn", "join", "change_player"}

COUNT_REQUESTS = """{
  const real = fetch;
  window.asking = 0;
  window.fetch = (...call) => (window.asking++, real(...call).finally(() => window.asking--));
}"""

# Each of the phone's copies with all its entries, and whether the page asks about that copy.
COPIES = """async () => {
  const main = document.querySelector("script[type=module]").src;
  const { copies } = await import(new URL("sync/copies.js", main));
  return copies().map(({ name, game, log, waiting, conflict }) => (
    { name, id: game.id, entries: [...log.events, ...waiting], parted: Boolean(conflict) }
  ));
}"""


def marks(entries):
    found = (entry.get("points") or entry.get("name") for entry in entries[1:])
    return [str(mark) for mark in found if mark]


def undone(entries):
    return {
        mark for e in entries if "undoes" in e for mark in marks([{}, entries[e["undoes"] - 1]])
    }


class Evening:
    def __init__(self, server, phones, key, chance):
        self.server, self.phones, self.key, self.chance = server, phones, key, chance
        self.amounts = itertools.count(100, 50)
        self.names = (f"P{number}x" for number in itertools.count())
        self.entered = {}  # the type of move and whether the phone was offline, by its mark
        self.dropped = set()  # by an undo, or by a choice that listed it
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
        return [marks(log) for log in logs]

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
            weights = [
                {"Add": 4, "Put": 4, "Keep": 2, "Drop": 1}[text.split()[0]] for text in offered
            ]
            [choice] = self.chance.choices(offered, weights)
            listed = left_out_by(phone, choice).all_inner_texts()
            before = self.copies(phone)
            answer(phone, *[choice] * (2 if listed else 1))
            self.answers.add(choice.split()[0])
            self.dropped.update(re.findall(r"\w+", " ".join(listed).replace(",", "")))
            if choice.startswith("Keep"):
                still_parted = [copy["name"] for copy in self.copies(phone) if copy["parted"]]
                for copy in before:
                    if copy["parted"] and copy["name"] not in still_parted:
                        self.kept.update(marks(copy["entries"]))

    def note(self, phone, mark):
        """Remembers the move with that mark, unless the rules refused it."""
        for copy in self.copies(phone):
            for entry in copy["entries"]:
                if marks([{}, entry]) == [str(mark)]:
                    self.entered[str(mark)] = entry["type"], phone.server.down

    def play(self, phone):
        """Whatever comes next at this phone's table."""
        page = phone.page
        expect(page.locator(".scoring, .empty").first).to_be_visible()
        if not page.locator(".scoring").count():
            self.look_up(phone)
            return
        page.keyboard.press("Escape")  # the pad may have stopped for a question that has lapsed
        phone.tap("Play")
        if page.locator(".finished").count():
            moves = {self.rematch: 3, self.mend: 1}
        else:
            moves = {
                self.score: 7,
                self.mend: 5,
                self.change_table: 4,
                self.adjust: 1,
                self.undo: 1,
            }
        [move] = self.chance.choices(list(moves), moves.values())
        if mark := move(phone):
            self.note(phone, mark)

    def score(self, phone):
        phone.paper(points := next(self.amounts))
        return points

    def rematch(self, phone):
        before = phone.page.url
        phone.press(phone.page.locator(".actions button.main"))
        expect(phone.page).not_to_have_url(before)

    def undo(self, phone):
        if phone.page.locator(".undo:not([aria-disabled], [aria-label$=rematch])").count():
            phone.press(phone.page.locator(".undo"))
        for copy in self.copies(phone):
            self.dropped |= undone(copy["entries"])

    def adjust(self, phone):
        phone.tap("Table", "Adjust a total")
        phone.page.get_by_label("Points", exact=True).fill(str(points := next(self.amounts)))
        self.save(phone)
        return points

    def mend(self, phone):
        phone.tap("Sheet")
        cells, points = phone.page.locator("button.cell").all(), next(self.amounts)
        if cells:
            phone.press(self.chance.choice(cells))
            way = self.chance.choices(
                [None, "Insert a turn before this", "Remove this turn"], [3, 3, 1]
            )
            phone.tap(*filter(None, way))
            if way != ["Remove this turn"]:
                phone.enter_points(str(points))
        self.save(phone)
        return points

    def change_table(self, phone):
        phone.tap("Table")
        name = next(self.names)
        kinds = "Add a player", "Rename", "Sit out|Come back", "End the game"
        [kind] = self.chance.choices(kinds, [4, 3, 3, 1])
        buttons = phone.page.get_by_role("button", name=re.compile(f"^({kind})"), disabled=False)
        if buttons.count():
            phone.press(self.chance.choice(buttons.all()))
        if phone.page.get_by_role("textbox").count():
            phone.page.get_by_role("textbox").fill(name)
        self.save(phone)
        return name

    def save(self, phone):
        """Says yes in the dialog that is open, if there is one, and gives up if that is refused."""
        dialogs = phone.page.locator("dialog[open]:has(form)")
        if dialogs.count():
            phone.page.clock.fast_forward(1000)
            phone.press(dialogs.last.locator("[type=submit]").first)
        phone.page.evaluate("document.querySelectorAll('dialog').forEach((d) => d.close())")

    def look_up(self, phone):
        """Goes to the club's latest game."""
        phone.server.down = False
        phone.open(next(iter(self.games()), None) or self.new_game())

    def new_game(self):
        return self.server.api.start(key=self.key, rounds=3)

    def step(self, number):
        phone = self.chance.choice(self.phones)
        wifi = phone.server
        self.decide(phone)
        if number == 5:
            self.backup = Backup(self.server)
        elif number == 25:
            self.backup.restore()
        elif number == 15:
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

    def has_had_everything(self):
        """Every kind of move was entered, and enough of them arrived, from online and offline."""
        arrived = [self.entered[mark] for mark in set(itertools.chain(*self.on_server()))]
        return (
            {kind for kind, _ in self.entered.values()} >= DRAWN
            and len(arrived) > 10
            and {offline for kind, offline in arrived if kind != "declare_turn"} == {False, True}
            and len(self.answers) > 1
        )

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
    # Timing changes the course of an evening, so it goes on until everything has happened.
    for rounds in range(1, MOST_ROUNDS + 1):
        for number in range(ROUND):
            evening.step(number)
        if rounds >= FEWEST_ROUNDS and evening.has_had_everything():
            break
    else:
        pytest.fail("The evening never had every kind of move, online and off.")
    evening.end()

    logs = evening.on_server()
    assert all(len(set(log)) == len(log) for log in logs)
    times = Counter(itertools.chain(*logs))
    assert set(evening.entered) - set(times) - evening.dropped == set()
    assert {mark for mark in times if times[mark] > 1 + evening.kept[mark]} == set()


@pytest.mark.parametrize("both", [False, True], ids=["one phone", "both phones"])
def test_moves_without_a_mark_arrive_once_through_a_lost_reply(new_phone, server, cleanup, both):
    """The evening draws removals, sitting out and finishing, but cannot tell one from another."""
    game = server.api.start("Ann Bo Cy").play("Ann: paper 300", "Bo: paper 400")
    wifis = [cleanup.enter_context(closing(Wifi(server))) for _ in range(1 + both)]
    phones = [at_the_table(new_phone, wifi, game=game)[0] for wifi in wifis]
    for phone in phones:
        stocked(phone)
        phone.server.down = True
        phone.tap("Sheet", "Bo, round 1: +400, 400", "Remove this turn")
        answer(phone, "Save")
        phone.tap("Table", "Sit out: Cy", "End the game now")
        answer(phone, "End the game now")
    wifis[0].fails_after = "/moves"
    reconnect(phones[0])
    until(lambda: not wifis[0].fails_after)
    for phone in reversed(phones):
        reconnect(phone)
        all_sent(phone)
    assert log_of(game)[2:] == ["remove_turn", "change_player", "finish"]
