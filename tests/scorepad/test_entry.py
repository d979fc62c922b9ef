"""The three ways to enter a turn: whole rolls, the dice that score, and points."""

import random
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from .scorer import by_kept_dice, by_points, by_whole_rolls, some_turn, taps_a_turn
from .thumb import Thumb
from .wifi import all_sent

QUICK = {"after": 333, "settle": False}


def banner(phone):
    return expect(phone.page.locator(".banner"))


def scores(phone):
    return expect(phone.page.locator(".scores button"))


def as_entered(way, throw):
    """The roll and the keep that the server can know of."""
    whole = way is by_whole_rolls or len(throw.keep) == len(throw.roll)
    return sorted(throw.roll) if whole else None, list(throw.keep)


@pytest.mark.parametrize("way", [by_whole_rolls, by_kept_dice, by_points])
def test_the_server_has_exactly_the_game_that_was_tapped_at_three_taps_a_second(phone, way):
    dice, slips, thumb = random.Random(13), random.Random(0), Thumb(phone)
    game = phone.server.api.start("Ann Bo Cy", rounds=7)
    turns = [some_turn(dice) for _ in range(21)]
    points = [turn[-1].points for turn in turns]
    pairs = set(pairwise(points))
    assert {(0, 0), (300, 300)} <= pairs, "the seed must give the same tap twice running"
    phone.open(game)
    phone.page.wait_for_function("() => localStorage['farkle.tables']")
    if way is by_points:
        thumb.tap("Points")

    doubled = 0
    for tap in (tap for turn in turns for tap in way(turn)):
        spot = thumb.spot(tap.name)
        thumb.tap_at(spot, **QUICK)
        if tap.ends_a_move and slips.random() < 0.4:
            thumb.tap_at(spot, slips.randrange(40, 300), settle=False)
            doubled += 1
    assert doubled > 5

    phone.sees("wins!")
    all_sent(phone)
    stored = game.api.all_of(f"{game.path}/turns")
    assert [(turn["player"], turn["change"]) for turn in stored] == [
        (number % 3 + 1, change) for number, change in enumerate(points)
    ]
    if way is not by_points:
        entered = [[as_entered(way, throw) for throw in turn] for turn in turns]
        assert [
            [(roll["dice"], roll["keep"] or []) for roll in turn["rolls"]] for turn in stored
        ] == [[throw for throw in turn if throw != (None, [])] for turn in entered]
    assert game.get()["status"] == "finished"


def test_a_turn_costs_few_taps():
    taps = taps_a_turn(5000)
    assert taps["by_kept_dice"] < 6.5
    assert taps["by_points"] < 2


def test_the_tray_is_named_as_it_is_tapped_and_is_kept_offline_too(phone):
    game = phone.server.api.start(preset="zilch")
    phone.open(game)
    phone.roll("1")
    banner(phone).to_have_text("A 1 = 100")
    phone.page.context.set_offline(True)
    phone.roll("5")
    banner(phone).to_have_text("A 1 + a 5 = 150")
    phone.is_refused("Bank 150", "A bank takes 300 or more.")
    phone.tap("Roll 4 more")
    phone.roll("22")
    banner(phone).to_have_text("2 more dice for a whole roll")
    expect(phone.button("Bank 150")).to_be_disabled()
    expect(phone.button("Roll on")).to_be_disabled()
    phone.roll("2")
    banner(phone).to_have_text("Three 2s = 200")
    phone.look_at("kept dice")
    phone.tap("Bank 350", "Undo Ann's bank of 350")
    banner(phone).to_have_text("Three 2s = 200")
    phone.tap("Bank 350")
    for dice, name in ("223466", "A roll with no score = 500"), ("224466", "Three pairs = 1,500"):
        phone.roll(dice)
        banner(phone).to_have_text(f"Hot dice! {name}")
        phone.tap("Roll 6 more")
    phone.roll("41414")
    banner(phone).to_have_text("Three 4s + two 1s = 600")
    phone.tap("Bank 2,600")
    phone.page.context.set_offline(False)
    all_sent(phone)
    assert game.totals == {"Ann": 350, "Bo": 2600}


def test_dice_that_win_at_once_can_be_set_aside(phone):
    game = phone.server.api.start(combinations=[{"dice": [2, 2, 3], "wins": True}])
    phone.open(game)
    phone.roll("322")
    banner(phone).to_have_text("These dice win the game.")
    phone.tap("Bank")
    phone.sees("Ann wins!")


def test_a_button_that_is_off_says_why(phone):
    says = phone.is_refused
    phone.open(phone.server.api.start().play("Ann: aside 1"))
    says("Points", "This turn began with dice")
    says("Roll on", "First tap the dice that score")
    phone.roll("3")
    says("Bank 100", "No score for 3")
    phone.roll("1246")
    says("Farkle", "This roll scores")
    says("Keep 6", "No score for 6")

    game = phone.server.api.start(require_dice=True)
    phone.open(game)
    phone.sees("Enter 6 dice")
    phone.roll("1")
    for name in "Farkle", "Points", "Roll on", "Bank":
        says(name, "At this table every roll is entered")
    assert game.get()["version"] == 1


def test_the_one_tap_scores_keep_their_places_for_every_player(phone):
    usual = ["300", "350", "400", "450", "500", "600"]
    phone.open(phone.server.api.start(preset="boxed"))
    phone.tap("Points")
    scores(phone).to_have_text(usual)
    phone.look_at("points")
    phone.is_refused("450", "A first bank takes 500 or more.")
    phone.tap("600", "Farkle")
    scores(phone).to_have_text(usual)
    phone.tap("450")
    phone.sees_totals("1,050", "0")


def test_a_typed_score_is_held_to_the_rules(phone):
    game = phone.server.api.start(opening_minimum=1000, exact_target=True, target=1500)
    phone.open(game)
    phone.tap("Points", "0")
    phone.is_refused("Bank", "For a turn with no points, tap Farkle.")
    phone.tap("1")
    phone.is_refused("300", "You had begun to type 1.")
    phone.tap("1", "3", "00", "Bank 1,300", "9", "50")
    phone.is_refused("Bank 950", "A first bank takes 1,000 or more.")
    phone.tap("Farkle", "2", "00", "00", "00")
    phone.is_refused("Bank 2,000,000", "at most 1,000,000")
    phone.tap(*["Erase"] * 4, "Bank 200")
    phone.sees_totals("1,500", "0")


def test_take_over_has_one_place_on_both_pads(phone):
    game = phone.server.api.start(piggyback=True).play("Ann: 111234 bank")
    phone.open(game)
    offer = phone.button("Take over 1,000 with 3 dice")
    place = offer.bounding_box()
    phone.tap("Points")
    assert offer.bounding_box() == place
    phone.look_at("take over")
    phone.press(offer)
    phone.tap("Die 5", "Bank 1,050")
    phone.sees_totals("1,000", "1,050")
    scores(phone).to_have_count(6)


def test_the_phone_remembers_the_pad_of_each_game(phone):
    by_dice, game = phone.server.api.start("Cy Di"), phone.server.api.start(rounds=1)
    phone.open(by_dice)
    phone.sees("Cy")
    phone.open(game)
    phone.sees("Ann")
    phone.tap("Points")
    phone.open(by_dice)
    expect(phone.button("Die 1")).to_be_visible()
    phone.open(game)
    phone.page.reload()
    scores(phone).to_have_count(6)
    game.play("Ann: aside 1")
    phone.tap("Bank 100", "300", "Rematch")
    phone.sees_totals("0", "0")
    scores(phone).to_have_count(6)
    phone.tap("Dice")
    expect(phone.button("Die 1")).to_be_visible()


def test_a_fine_and_a_last_turn_are_told_in_full(phone):
    game = phone.server.api.start(preset="zilch", target=1500)
    phone.open(game.play(*["Ann: farkle", "Bo: paper 300"] * 2, "Ann: farkle"))
    banner(phone).to_contain_text("Ann is fined 500: third farkle in a row.")
    game.play("Bo: paper 900")
    phone.sees("Ann needs 2,050 to lead")
    phone.roll("111")
    phone.sees(re.compile("Ann needs 1,050 more to lead.*Bank 1,000"))
