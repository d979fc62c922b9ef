from itertools import product

import pytest
from msgspec.structs import asdict

from scorekeeper.farkle.rules import STANDARD
from scorekeeper.farkle.stats import Tally, figures, tally_of, tally_of_game

from ..support.notation import Table
from .brute_force import scorer


def anns(table):
    own = [asdict(tally_of(turn)) for turn in table.turns if turn.player == 1]
    bests = [best for tally in own if (best := tally.pop("best_turn")) is not None]
    sums = {name: sum(tally[name] for tally in own) for name in own[0]}
    fewest = min((tally["luck_rolls"] for tally in own if tally["turns"]), default=None)
    return figures(tally_of_game(Tally(best_turn=max(bests, default=None), **sums), fewest))


def test_farkles_count_in_the_average():
    table = Table()
    for turn in "paper 500", "aside 15, farkle", "paper 300":
        table.play(f"Ann: {turn}", "Bo: farkle")
    ann = anns(table)
    assert round(ann.average_turn, 2) == 266.67
    assert (ann.turns, ann.farkle_rate, ann.best_turn, ann.points_lost) == (3, 1 / 3, 500, 150)
    assert ann.luck is None


def test_a_figure_without_data_is_none_and_a_forfeited_turn_is_no_data():
    ann = anns(Table("Ann Bo Cy").play("Ann: 111555 keep 111555").sit_out("Ann"))
    assert (ann.turns, ann.hot_dice) == (0, None)
    assert (ann.average_turn, ann.farkle_rate, ann.best_turn, ann.luck) == (None,) * 4


def test_hot_dice_count_however_they_are_entered():
    table = Table().play("Ann: 111555, keep 111555, aside 222333, 444666 bank")
    assert anns(table).hot_dice == 3
    assert anns(table.correct(1, 100)).hot_dice is None


def test_luck_is_the_best_keep_against_the_average_whatever_was_kept():
    keeps = scorer(STANDARD)
    throws = (tuple(sorted(throw)) for throw in product(range(1, 7), repeat=3))
    three_dice = sum(max(keeps(throw).values(), default=0) for throw in throws) / 216
    first_roll = anns(Table().play("Ann: 222346 bank")).luck
    table = Table().play("Ann: 222346 keep 222, 115 keep 1, 24")
    assert anns(table).luck == pytest.approx((first_roll + (250 - three_dice) + (0 - 50)) / 3)


@pytest.mark.parametrize(
    "turn", ["aside 15, bank", "111555 keep 111555, farkle", "paper 300", "123456"]
)
def test_one_turn_whose_luck_is_unknown_leaves_the_game_without_any(turn):
    table = Table(combinations=[{"dice": (1, 2, 3, 4, 5, 6), "wins": True}])
    assert anns(table.play("Ann: 111555 bank", "Bo: farkle")).luck > 0
    assert anns(table.play(f"Ann: {turn}")).luck is None
