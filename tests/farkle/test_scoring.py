from itertools import product

import pytest
from hypothesis import given, settings

from scorekeeper.farkle.dice import rolls_of
from scorekeeper.farkle.rules import PRESETS, STANDARD, house_rules
from scorekeeper.farkle.scoring import scoring

from ..support import strategies
from ..support.notation import dice
from .brute_force import scorer


def agrees_with_brute_force(rules):
    table, keeps = scoring(rules), scorer(rules)
    rolls = [roll for count in range(1, rules.dice_count + 1) for roll in rolls_of(count)]
    for roll in rolls:
        options = table.options(roll)
        assert sorted((o.dice, o.points) for o in options) == sorted(keeps(roll).items()), roll
        merits = [(option.points, len(option.dice)) for option in options]
        assert merits == sorted(merits, reverse=True)
        assert all(o.dice_left == (len(roll) - len(o.dice) or rules.dice_count) for o in options)
    return len(rolls)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_roll_under_each_preset(preset):
    assert agrees_with_brute_force(PRESETS[preset]) == 923


@settings(max_examples=15)
@given(strategies.rules)
def test_every_roll_under_generated_rules(rules):
    assert agrees_with_brute_force(rules) == {5: 461, 6: 923}[rules.dice_count]


@pytest.mark.parametrize(
    ("rules", "count", "farkles"),
    [
        *((STANDARD, n, farkles) for n, farkles in enumerate((4, 16, 60, 204, 600, 1440), 1)),
        (house_rules(three_pairs=750), 6, 1080),
    ],
)
def test_farkles_among_all_throws(rules, count, farkles):
    table, throws = scoring(rules), product(range(1, 7), repeat=count)
    assert sum(not table.options(tuple(sorted(throw))) for throw in throws) == farkles
    assert sum(n for roll, n in rolls_of(count).items() if not table.options(roll)) == farkles


@pytest.mark.parametrize(
    ("preset", "keep", "points"),
    [
        ("standard", "1222", 300),
        ("standard", "1111", 1100),
        ("standard", "55555", 600),
        ("standard", "2222", None),
        ("standard", "222222", 400),
        ("standard", "123456", None),
        ("boxed", "333344", 1500),
        ("boxed", "111", 300),
        ("boxed", "222333", 2500),
        ("nordic", "333344", None),
        ("nordic", "111111", 8000),
        ("nordic", "223344", 1000),
        ("zilch", "223346", 500),
        ("zilch", "22346", None),
        ("tavern", "234556", 800),
    ],
)
def test_what_a_keep_is_worth(preset, keep, points):
    assert scoring(PRESETS[preset]).keeps.get(dice(keep)) == points
