"""A quick scorer does not look up. Even so, no player ever gets another's dice."""

import random
from collections import Counter

import msgspec
import pytest
from playwright.sync_api import expect

from scorekeeper.farkle.rules import PRESETS

from ..support.client import bearer
from .scorer import by_kept_dice, by_points, by_whole_rolls, some_turn
from .thumb import HOLD_THE_SIGN, Thumb
from .wifi import all_sent, left_out_by, reconnect

QUICK = {"after": 333, "settle": False}
NAMES = "Ann", "Bo", "Cy"

NOTE_VIBRATION = "window.buzzes = 0; navigator.vibrate = () => window.buzzes++"


class BlindScorer(Thumb):
    """Learns where the pad's buttons are, and then taps those places three times a second."""

    def __init__(self, phone, game, by_points=False, query=""):
        super().__init__(phone)
        self.page.add_init_script(NOTE_VIBRATION)
        phone.open(game, query)
        self.page.wait_for_function("() => localStorage['farkle.tables']")
        names = [*(f"Die {face}" for face in range(1, 7)), "Farkle", "Erase", "Bank"]
        self.places = {name: self.spot(name) for name in names} | {"Roll": self.spot("Roll on")}
        if by_points:
            self.tap("Points")
            keys = [*"1234567890", "00", "50", "300", "350", "400", "450", "500", "600"]
            self.places |= {name: self.spot(name) for name in keys}
        self.wait(5000)

    def taps(self, *names, after=333):
        for name in names:
            place = self.places.get(name) or self.places[name.split()[0]]  # as in "Bank 350"
            self.tap_at(place, after, settle=False)

    def dice(self, faces):
        self.taps(*(f"Die {face}" for face in faces))

    def reads_and_dismisses(self, text):
        expect(self.page.locator(".sign.stops p")).to_contain_text(text)
        self.tap("OK", settle=False)
        expect(self.page.locator(".sign")).to_have_count(0)


def changes(phone, game):
    all_sent(phone)
    return [(turn["player"], turn["change"]) for turn in game.api.all_of(f"{game.path}/turns")]


def test_a_refused_bank_stops_the_pad_until_the_sign_is_dismissed(phone):
    game = phone.server.api.start(preset="zilch")
    scorer = BlindScorer(phone, game)
    scorer.dice("15")
    scorer.taps("Bank")
    assert phone.page.evaluate("buzzes") == 1
    scorer.dice("444")
    scorer.taps("Bank", "Roll", "Erase", "Farkle")
    scorer.wait(60_000)
    scorer.taps("Farkle")
    phone.look_at("stopped")
    assert phone.page.evaluate("buzzes") == 9
    scorer.reads_and_dismisses("A bank takes 300 or more. Ann is up.")
    expect(phone.button("Bank 150")).to_be_visible()
    scorer.taps("Farkle")
    scorer.dice("444")
    scorer.taps("Bank")
    assert changes(phone, game) == [(1, 0), (2, 400)]


def test_a_refused_score_is_never_joined_to_the_next(phone):
    game = phone.server.api.start(preset="boxed")
    scorer = BlindScorer(phone, game, by_points=True)
    scorer.taps("3", "50", "Bank", "6", "00", "Bank", "600")
    scorer.reads_and_dismisses("A first bank takes 500 or more. Ann is up.")
    scorer.taps("6", "00", "Bank")
    assert changes(phone, game) == [(1, 600)]


def test_two_scores_with_a_missed_bank_between_them_are_questioned(phone):
    game = phone.server.api.start()
    scorer = BlindScorer(phone, game, by_points=True)
    scorer.taps("3", "50", "6", "00", "Bank", "Bank")
    scorer.reads_and_dismisses("350,600 looks like two scores in one.")
    assert changes(phone, game) == []
    scorer.taps("Bank")
    assert changes(phone, game) == [(1, 350_600)]


@pytest.mark.parametrize("next_roll", ["256", "16"])
def test_the_next_players_dice_do_not_choose_a_keep_when_a_farkle_was_mistyped(phone, next_roll):
    game = phone.server.api.start()
    scorer = BlindScorer(phone, game)
    scorer.dice("111")
    scorer.taps("Roll")
    scorer.dice("231" + next_roll)
    scorer.taps("Bank")
    scorer.reads_and_dismisses("Ann is up.")
    assert changes(phone, game) == []


def test_only_escape_dismisses_the_sign_from_a_keyboard(phone):
    game = phone.server.api.start(preset="boxed")
    phone.open(game)
    phone.tap("Points")
    phone.page.keyboard.type("350\n600\n700\n fb")
    expect(phone.page.locator(".sign.stops")).to_be_visible()
    phone.page.keyboard.press("Escape")
    phone.page.keyboard.type("fp115234b666")  # Bo's 250 is refused too
    phone.page.keyboard.type("115")
    phone.page.keyboard.press("Escape")
    expect(phone.button("Bank 250")).to_be_visible()
    assert changes(phone, game) == [(1, 0)]


def test_two_rolls_do_not_run_together_after_a_refused_roll(phone):
    game = phone.server.api.start()
    scorer = BlindScorer(phone, game)
    scorer.dice("12")
    scorer.taps("Roll")
    scorer.dice("22")
    scorer.taps("Bank")
    scorer.reads_and_dismisses("No score for 2")
    assert changes(phone, game) == []


@pytest.mark.parametrize(
    "habit", [["Farkle"], ["Roll"], ["Bank"], ["Die 1", "Bank"], ["Die 5", "Roll"]], ids=" ".join
)
def test_a_tap_that_follows_a_last_die_that_farkles_lands_on_nothing(phone, habit):
    game = phone.server.api.start()
    scorer = BlindScorer(phone, game)
    scorer.dice("223466")
    scorer.taps(*habit)
    scorer.reads_and_dismisses("Ann's 2 2 3 4 6 6 was a farkle and ended the turn")
    assert changes(phone, game) == [(1, 0)]
    assert game.get()["version"] == 2


@pytest.mark.parametrize(
    ("ending", "habit", "reason", "change"),
    [
        (["Die 2", "Die 3"], "Erase", "Bo's 2 3 was a farkle", 0),
        (["Die 2", "Die 3"], "Die 3", "Bo's 2 3 was a farkle", 0),
        (["Die 2", "Die 3"], "Roll", "Bo's 2 3 was a farkle", 0),
        (["Die 1", "Bank"], "Erase", "gone back from dice to points", 1150),
    ],
)
def test_a_tap_for_the_dice_lands_on_nothing_when_the_points_come_back(
    phone, ending, habit, reason, change
):
    game = phone.server.api.start(piggyback=True).play("Ann: aside 1115 bank")
    scorer = BlindScorer(phone, game, by_points=True)
    scorer.tap("Take over 1,050 with 2 dice")
    scorer.taps(*ending, habit)
    scorer.reads_and_dismisses(reason)
    scorer.taps("350")
    assert changes(phone, game) == [(1, 1050), (2, change), (1, 350)]


@pytest.mark.parametrize(
    ("by_points", "begun", "rest"), [(False, "Die 1", "Die 5"), (True, "1", "50")]
)
def test_taps_that_another_phones_move_discards_stop_the_pad_however_late_the_rest_comes(
    phone, by_points, begun, rest
):
    game = phone.server.api.start()
    scorer = BlindScorer(phone, game, by_points)
    scorer.taps(begun, begun)
    game.play("Ann: aside 115 bank")
    phone.sees_totals("250", "0")
    scorer.taps(rest, "Bank", after=60_000)
    scorer.reads_and_dismisses("what you had tapped did not count. Bo is up.")
    assert changes(phone, game) == [(1, 250)]


def test_a_phone_that_has_tapped_nothing_is_not_stopped_by_another_phones_undo(phone):
    game = phone.server.api.start().play("Ann: aside 115 bank")
    BlindScorer(phone, game)
    game.send("POST /undo")
    expect(phone.button("Bank 250")).to_be_visible()
    game.play("Ann: aside 11 bank")
    phone.sees_totals("200", "0")
    assert phone.page.evaluate("buzzes") == 0


@pytest.mark.parametrize("cause", ["another phone", "a stopped link"])
@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
def test_no_place_on_the_pad_settles_a_conflict(new_phone, wifi, cause, width, height):
    phone = new_phone(wifi, viewport={"width": width, "height": height})
    game = wifi.api.start(key=wifi.api.new_club())
    link = wifi.api.add_key(game.key, game=game.id)
    scorer = BlindScorer(phone, game, query=f"?key={link['key']}")
    wifi.down = True
    scorer.taps("Die 1", "Bank")
    if cause == "another phone":
        game.play("Ann: paper 500")
    else:
        wifi.api.delete(f"/club/keys/{link['id']}", headers=bearer(game.key))
    reconnect(phone)
    expect(phone.page.locator(".sign.stops")).to_contain_text("play that the server lacks")
    phone.look_at(f"stopped by {cause} {width}")
    scorer.taps(*scorer.places, after=5000)
    assert phone.page.evaluate("buzzes") == 1 + len(scorer.places)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    scorer.tap("Decide", settle=False)
    expect(left_out_by(phone, "Drop")).to_have_text(["Ann, round 1: 100"])
    expect(phone.page.locator(".sign")).to_have_count(0)


def test_two_farkles_in_a_row_that_are_meant_both_count(phone):
    game = phone.server.api.start()
    scorer = BlindScorer(phone, game)
    scorer.dice("223466")
    scorer.taps("Farkle", after=2000)  # the time to roll
    scorer.taps("Farkle")
    scorer.dice("223466" * 2)
    scorer.taps("Farkle")
    scorer.tap("OK", **QUICK)
    scorer.taps("Farkle")
    assert changes(phone, game) == [(1, 0), (2, 0)] * 3


def test_erasing_one_players_dice_does_not_reopen_the_turn_before(phone):
    game = phone.server.api.start()
    scorer = BlindScorer(phone, game)
    scorer.dice("22346615")
    scorer.taps(*["Erase"] * 4)
    expect(phone.page.locator(".sign")).to_contain_text("Nothing to erase")
    scorer.dice("555")
    scorer.taps("Bank")
    assert changes(phone, game) == [(1, 0), (2, 500)]


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 844), (568, 320), (1280, 720)])
def test_no_place_on_the_pad_starts_a_rematch(new_phone, wifi, width, height):
    """The game ends offline, which gives the screen the most to say."""
    phone = new_phone(wifi, viewport={"width": width, "height": height})
    game = wifi.api.start(target=1000).play("Ann: paper 1000")
    phone.page.add_init_script(HOLD_THE_SIGN)
    scorer = BlindScorer(phone, game)
    wifi.down = True
    scorer.dice("223466")
    expect(phone.page.get_by_text("Safari may erase")).to_be_in_viewport(ratio=1)
    phone.look_at(f"just ended {width}")
    header, result = (phone.page.locator(part).bounding_box() for part in ("header", ".result"))
    assert result["y"] >= header["y"] + header["height"]
    expect(phone.page.locator(".sign")).to_have_count(0)
    for name in scorer.places:
        scorer.taps(name, after=5000)
        expect(phone.page.locator(".sign")).to_contain_text("The game is over")
    assert phone.page.evaluate("buzzes") == len(scorer.places)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    reconnect(phone)
    all_sent(phone)
    assert game.get()["rematch"] is None
    scorer.tap("Undo Bo's farkle")
    phone.tap("Undo", "Die 1", "Bank 100")
    phone.sees_totals("1,000", "100")


class Table:
    """What really happens at the table, worked out apart from the page and the server."""

    def __init__(self, rules, chance):
        self.rules, self.chance = rules, chance
        self.totals, self.farkles, self.sheet = Counter(), Counter(), []
        self.opened, self.last_turn = set(), None

    @property
    def up(self):
        return len(self.sheet) % len(NAMES) + 1

    @property
    def minimum(self):
        opening = 0 if self.up in self.opened else self.rules.opening_minimum
        return max(opening, self.rules.turn_minimum)

    @property
    def over(self):
        return len(self.sheet) == self.last_turn

    def roll_a_turn(self):
        return some_turn(self.chance, self.rules, self.minimum)

    def write_down(self, points):
        player = self.up
        self.farkles[player] = 0 if points else self.farkles[player] + 1
        if points:
            self.opened.add(player)
        elif self.farkles[player] == self.rules.farkle_penalty_after:
            self.farkles[player], points = 0, -self.rules.farkle_penalty
        self.totals[player] += points
        if self.last_turn is None and self.totals[player] >= self.rules.target:
            self.last_turn = len(self.sheet) + len(NAMES)
        self.sheet.append((player, points))


@pytest.mark.parametrize("way", [by_whole_rolls, by_kept_dice, by_points])
@pytest.mark.parametrize("preset", ["boxed", "zilch"])
def test_a_whole_game_with_slips_gives_every_player_only_their_own_dice(phone, preset, way):
    """After each slip that the page refuses, the scorer enters another turn before looking up."""
    chance, slips = random.Random(f"{preset} dice"), random.Random(f"{preset} {way.__name__}")
    game = phone.server.api.start(list(NAMES), preset=preset, target=4000)
    rules = msgspec.structs.replace(PRESETS[preset], target=4000)
    table, made = Table(rules, chance), Counter()
    scorer = BlindScorer(phone, game, by_points=way is by_points)

    def slip(kind, how_often):
        """Every kind happens at its first opportunity, and then by chance."""
        happens = not made[kind] or slips.random() < how_often
        made[kind] += happens
        return happens

    def is_stopped(reason):
        scorer.taps(*(tap.name for tap in way(some_turn(slips, rules))))
        scorer.reads_and_dismisses(reason)
        phone.sees_totals(*(f"{table.totals[player]:,}" for player in (1, 2, 3)))

    def enter(taps, points):
        """`points` is what the turn has come to with these taps."""
        for tap in taps:
            if tap.name.startswith("Roll") and points < table.minimum and slip("bank", 0.3):
                scorer.taps("Bank")
                is_stopped(f"takes {table.minimum} or more. {NAMES[table.up - 1]} is up.")
            scorer.taps(tap.name)
            if tap.ends_a_move and slip("double tap", 0.1):
                scorer.taps(tap.name, after=slips.randrange(40, 300))

    while not table.over:
        turn = table.roll_a_turn()
        if way is by_points:
            if table.minimum and slip("bank", 0.3):
                scorer.taps(*str(table.minimum - 50)[:-2], "50", "Bank")
                is_stopped(f"takes {table.minimum} or more. {NAMES[table.up - 1]} is up.")
            if slip("digit missed", 0.1):
                scorer.taps("7", "5", "Bank")
                is_stopped("ends in 00 or 50")
            enter(by_points(turn), 0)
        else:
            for throw in turn:
                if throw.keep and len(throw.roll) > 1 and slip("wrong die", 0.1):
                    scorer.taps("Die 3", "Roll")
                    is_stopped("No score for 3")
                    scorer.taps("Erase")
                enter(way([throw]), throw.points)
        table.write_down(turn[-1].points)
        if way is by_whole_rolls and not turn[-1].keep and not table.over and slip("habit", 0.6):
            scorer.taps(slips.choice(["Farkle", "Roll", "Bank"]))
            is_stopped("was a farkle")

    scorer.taps("Farkle", "Roll", "Bank", "Erase")
    assert changes(phone, game) == table.sheet
    assert (game.get()["status"], game.get()["rematch"]) == ("finished", None)
    assert len(+made) == (4 if way is by_whole_rolls else 3), made
