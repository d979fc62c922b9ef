import pytest

from scorekeeper.farkle import refusals
from scorekeeper.farkle.allowed import allowed, bankable_keeps
from scorekeeper.farkle.moves import Roll

from ..support.notation import Table, dice


def test_a_farkle_takes_the_turns_points_and_spares_the_total():
    table = Table().play("Ann: 444126 keep 444 bank", "Bo: 223466", "Ann: 135246 keep 15, 3346")
    assert table.totals == {"Ann": 400, "Bo": 0}
    assert (table.game.last.outcome, table.game.last.points, table.up) == ("farkle", 150, "Bo")


def test_dice_from_different_rolls_never_combine():
    table = Table().play("Ann: 112346 keep 11, 1234 keep 1 bank")
    assert table.totals["Ann"] == 300


def test_hot_dice_give_all_the_dice_back_and_may_be_banked():
    table = Table().play("Ann: 111234 keep 111, 555 keep 555")
    turn = table.game.turn
    assert (turn.points, turn.dice_left, turn.hot_dice) == (1500, 6, True)
    assert table.game.last.outcome == "hot_dice"
    assert table.play("Ann: bank").totals["Ann"] == 1500


def test_five_dice():
    table = Table(dice_count=5, full_house=1250).play("Ann: 22233 keep 22233")
    assert (table.game.turn.points, table.game.turn.dice_left) == (1250, 5)


def test_the_best_keep_has_most_points_and_then_most_dice():
    table = Table(three_pairs=300).enter(Roll(dice("114455"), keep_best=True))
    assert table.game.last.keep == dice("114455")


def test_a_bank_with_a_farkle_is_just_the_farkle():
    assert Table().play("Ann: 223466 bank").game.last.outcome == "farkle"


@pytest.mark.parametrize(
    ("rules", "line", "refusal", "facts"),
    [
        ({}, "Ann: 12345", refusals.WrongDiceCount, {"expected": 6, "got": 5}),
        ({}, "Ann: aside 111, aside 1115", refusals.WrongDiceCount, {"expected": 3, "got": 4}),
        ({}, "Ann: 123446 keep 11", refusals.KeepNotInRoll, {"dice": (1,)}),
        ({}, "Ann: 123446 keep 12", refusals.KeepDoesNotScore, {"dice": (2,)}),
        ({}, "Ann: 222234 keep 2222", refusals.KeepDoesNotScore, {"dice": (2,)}),
        ({}, "Ann: 223466 keep 2", refusals.KeepDoesNotScore, {"keep_options": ()}),
        ({}, "Ann: aside 14", refusals.KeepDoesNotScore, {"dice": (4,)}),
        (
            {"preset": "nordic"},
            "Ann: 333344 keep 333344",
            refusals.KeepDoesNotScore,
            {"dice": (4, 4)},
        ),
        ({}, "Ann: 123446, 123446", refusals.KeepRequired, {}),
        ({}, "Ann: 123446, bank", refusals.KeepRequired, {}),
        ({}, "Ann: 123446, farkle", refusals.KeepRequired, {}),
        ({}, "Ann: 123446, aside 1", refusals.KeepRequired, {}),
        ({}, "Ann: keep 1", refusals.RollRequired, {}),
        ({}, "Ann: bank", refusals.RollRequired, {}),
        ({}, "Ann: 123446, paper 100", refusals.TurnInProgress, {}),
        ({}, "Ann: aside 1, paper 100", refusals.TurnInProgress, {}),
        ({}, "Bo: 123446", refusals.NotYourTurn, {"current_player": 1}),
        ({"turn_minimum": 300}, "Ann: aside 1 bank", refusals.BelowMinimum, {"minimum": 300}),
        ({"opening_minimum": 500}, "Ann: paper 450", refusals.BelowMinimum, {"minimum": 500}),
        (
            {"hot_dice_must_roll": True, "turn_minimum": 500},
            "Ann: 222222 bank",
            refusals.MustRoll,
            {},
        ),
        ({"require_dice": True}, "Ann: aside 1", refusals.DiceRequired, {}),
        ({"require_dice": True}, "Ann: farkle", refusals.DiceRequired, {}),
        ({"require_dice": True}, "Ann: paper 100", refusals.DiceRequired, {}),
    ],
)
def test_refusals(rules, line, refusal, facts):
    with pytest.raises(refusal) as raised:
        Table(**rules).play(line)
    assert facts.items() <= raised.value.facts.items()


def test_the_keeps_that_can_be_banked_are_listed():
    game = Table(turn_minimum=1100, hot_dice_must_roll=True).play("Ann: 111555").game
    assert bankable_keeps(game, game.turn) == [dice("111555")[:5]]


def test_the_opening_minimum_is_met_once_even_if_a_penalty_takes_it_back():
    table = Table(opening_minimum=500, farkle_penalty=500, farkle_penalty_after=1)
    table.play("Ann: paper 500", "Bo: farkle", "Ann: farkle", "Bo: farkle", "Ann: paper 50")
    assert table.totals == {"Ann": 50, "Bo": -1000}


def test_the_count_of_farkles_restarts_after_a_bank_or_a_penalty():
    table = Table(farkle_penalty=500)
    for turn in [
        "farkle",
        "farkle",
        "paper 50",
        "farkle",
        "farkle",
        "farkle",
        "farkle",
        "farkle",
        "farkle",
    ]:
        table.play(f"Ann: {turn}", "Bo: paper 50")
    assert [turn.change for turn in table.turns[::2]] == [0, 0, 50, 0, 0, -500, 0, 0, -500]


def test_an_overshoot_is_neither_a_bank_nor_a_farkle():
    table = Table(
        target=1000,
        exact_target=True,
        opening_minimum=500,
        farkle_penalty=100,
        farkle_penalty_after=2,
    )
    table.play("Ann: farkle", "Bo: paper 500", "Ann: paper 1050", "Bo: paper 50", "Ann: farkle")
    assert [(t.outcome, t.change) for t in table.turns[2::2]] == [("overshot", 0), ("farkle", -100)]
    assert "bank" not in allowed(table.play("Bo: paper 50", "Ann: aside 1").game)


def test_everyone_else_gets_one_last_turn_and_passing_the_leader_adds_none():
    table = Table("Ann Bo Cy", target=1000).play("Ann: paper 300", "Bo: paper 1000")
    assert (table.game.status, table.game.final_round.remaining) == ("final_round", (3, 1))
    assert table.game.needed_to_lead(table.game.turn) == 1050
    table.play("Cy: paper 2000", "Ann: paper 100")
    assert (table.game.status, table.winners) == ("finished", ["Cy"])
    with pytest.raises(refusals.GameFinished):
        table.play("Bo: paper 5000")


def test_unbanked_points_do_not_start_the_final_round():
    assert Table(target=1000).play("Ann: aside 111").game.status == "playing"


@pytest.mark.parametrize(("ending", "owed"), [("finish_round", ["Cy"]), ("immediate", [])])
def test_other_endings(ending, owed):
    table = Table("Ann Bo Cy", target=1000, ending=ending).play("Ann: farkle", "Bo: paper 1000")
    assert table.play(*(f"{name}: farkle" for name in owed)).winners == ["Bo"]


@pytest.mark.parametrize(
    ("ties", "ranks", "winners"),
    [("shared", [1, 1, 3], ["Ann", "Bo"]), ("first_to_reach", [2, 1, 3], ["Bo"])],
)
def test_equal_totals(ties, ranks, winners):
    table = Table("Ann Bo Cy", ties=ties)
    table.play("Ann: paper 500", "Bo: paper 10500", "Cy: paper 9000", "Ann: paper 10000")
    assert (list(table.game.ranks.values()), table.winners) == (ranks, winners)
