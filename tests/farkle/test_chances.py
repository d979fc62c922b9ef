from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.farkle import moves
from scorekeeper.farkle.odds import coverage
from scorekeeper.farkle.odds.advice import advise, review_turn
from scorekeeper.farkle.odds.chances import win_chances
from scorekeeper.farkle.odds.refusals import ChancesUnavailable
from scorekeeper.farkle.odds.review import played_turns, sum_up
from scorekeeper.farkle.refusals import Refusal
from scorekeeper.farkle.rules import RULES, house_rules

from ..support import strategies
from ..support.notation import Table, dice
from ..support.positions import error, game_at, solved_sets
from .exact_chances import Solved, some_positions


def chances(table):
    return list(win_chances(table.game).values())


def review(table):
    return list(map(review_turn, played_turns(table.game, list(table.log.steps())[::-1])))


def summed_up(table):
    return sum_up(table.game, review(table))


def decisions(table):
    return [decision for turn in review(table) for decision in turn.verdicts]


@pytest.mark.parametrize(("ending", "first"), [("final_round", 0.535639), ("immediate", 0.536953)])
def test_the_known_advantage_of_going_first(ending, first):
    assert chances(Table(ending=ending)) == pytest.approx([first, 1 - first], abs=2e-4)


def sample(rules, players):
    """The benchmark `odds_accuracy` goes through them all."""
    alike = (s["positions"] for s in solved_sets() if s["rules"] == rules)
    return next(found for found in alike if len(found[0]["players"]) == players)


@pytest.mark.parametrize(
    ("rules", "players", "mean", "worst"),
    [
        ({}, 2, 0.003, 0.01),
        ({"preset": "zilch", "target": 5000}, 2, 0.003, 0.01),
        ({"ending": "finish_round", "ties": "first_to_reach", "target": 6000}, 2, 0.003, 0.01),
        ({"target": 3000}, 3, 0.01, 0.025),
        ({"preset": "tavern", "target": 3000}, 3, 0.01, 0.025),
    ],
)
def test_chances_are_near_the_exact_ones(rules, players, mean, worst):
    errors = [error(rules, position) for position in sample(rules, players)[:8]]
    assert sum(errors) / len(errors) < mean
    assert max(errors) < worst


@pytest.mark.parametrize("players", [3, 4, 8])
def test_the_final_round_is_exact(players):
    rules = {"preset": "standard"}
    assert error(rules, sample(rules, players)[1]) < 1e-4


def test_the_exact_solver_still_agrees_on_a_game_that_it_can_solve_at_once():
    rules = {"target": 200, "ending": "immediate", "dice_count": 5}
    solved = Solved(house_rules(**rules), 2, improvements=1)
    positions = some_positions(solved.rules, solved.states, solved.chances, 4)
    assert max(error(rules, position) for position in positions) < 1e-4


@pytest.mark.parametrize(("ties", "share"), [("shared", 1 / 2), ("first_to_reach", 0)])
def test_a_tie_is_worth_a_share_or_nothing(ties, share):
    table = Table(target=1000, ties=ties).play("Ann: paper 1100", "Bo: aside 111, aside 55")
    worth = {option.action: option.win_chance for option in advise(table.game, True).options}
    assert worth == pytest.approx({"bank": share, "roll": 1 / 3})
    assert chances(table)[1] == pytest.approx(max(share, 1 / 3))
    assert chances(table.play("Bo: bank")) == [1 - share, share]


def test_a_third_who_ties_takes_a_third():
    table = Table("Ann Bo Cy", target=1000)
    table.play("Ann: paper 1200", "Bo: paper 1200", "Cy: aside 111, aside 11")
    assert chances(table) == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("ties", ["shared", "first_to_reach"])
def test_an_adjustment_in_the_final_round_can_make_a_leader_of_a_chaser(ties):
    table = Table("Ann Bo Cy", target=1000, ties=ties).play("Ann: paper 1000").adjust("Cy", 1500)
    ann, bo, cy = chances(table)
    assert (ann, cy > 0.9, bo > 0) == (0, True, True)


def test_whoever_sits_out_has_no_chance_unless_they_hold_the_lead():
    table = Table("Ann Bo Cy", target=3000).play("Ann: paper 2950").sit_out("Ann")
    assert chances(table) == [0, *chances(Table(target=3000))]
    table.come_back("Ann").play("Bo: farkle", "Cy: farkle", "Ann: paper 1000").sit_out("Ann")
    assert chances(table)[0] > 0.99


def test_the_chance_before_a_roll_is_the_mean_of_those_after_it():
    table = Table(target=3000).play("Ann: paper 2000", "Bo: aside 222, aside 55")
    (rolling,) = (o.win_chance for o in advise(table.game, True).options if o.action == "roll")
    after = []
    for face in "123456":
        after.append(chances(table.play(f"Bo: {face}"))[1])
        table.undo()
    assert sum(after) / 6 == pytest.approx(rolling, abs=1e-3)


def test_playing_to_win_is_bolder_behind_and_safer_ahead():
    def best(mine, theirs, points):
        game = game_at({}, [(mine, True, 0), (theirs, True, 0)])
        game = replace(game, turn=replace(game.turn, points=points, dice_left=3))
        return [advise(game, to_win).options[0].action for to_win in (False, True)]

    assert best(5000, 9000, 600) == ["bank", "roll"]
    assert best(8000, 3000, 350) == ["roll", "bank"]


def test_a_turn_of_any_size_has_chances():
    table = Table(target=50, straight=1_000_000)
    ann, bo = chances(table.play("Ann: 123456"))
    assert bo > 720 / 6**6  # by a straight of his own
    assert chances(table.play("Ann: keep 123456 bank")) == pytest.approx([ann, bo], abs=0.002)


def test_no_chance_is_quite_gone_while_a_turn_is_left():
    table = Table("Ann Bo Cy").play("Ann: paper 10000")
    assert all(0 < chance < 1e-6 for chance in chances(table)[1:])
    assert advise(table.play("Bo: 111234").game, True).options[0].action == "roll"


def test_a_game_that_is_over_has_its_result_under_any_rules():
    assert chances(Table(rounds=1).play("Ann: paper 50", "Bo: paper 100")) == [0, 1]
    assert chances(Table().enter(moves.Finish())) == [0, 0]


@pytest.mark.parametrize(
    "rules",
    [
        {"rounds": 5},
        {"piggyback": True},
        {"exact_target": True},
        {"combinations": [{"dice": (1,) * 6, "wins": True}]},
        {"target": 50_050},
        {"opening_minimum": 10_000},
        {"single_one": 1_000_000},
    ],
)
def test_a_rule_that_is_not_covered_is_named(rules):
    with pytest.raises(ChancesUnavailable) as refusal:
        chances(Table(**rules))
    assert [refusal.value.facts["rule"]] == list(rules)


def test_a_rule_is_covered_only_if_it_is_named(monkeypatch):
    assert set(RULES) - coverage.COVERED == {"rounds", "piggyback", "exact_target"}
    monkeypatch.setattr(coverage, "COVERED", coverage.COVERED - {"turn_minimum"})
    assert chances(Table(target=50))
    with pytest.raises(ChancesUnavailable, match="turn_minimum"):
        chances(Table(target=50, turn_minimum=100))


def test_a_decision_is_a_keep_from_a_roll_with_what_followed():
    table = Table("Ann Bo Cy", target=3000).play(
        "Ann: 112346, keep 1, 15234 keep 15, bank",
        "Bo: aside 1, 55234 keep 5, farkle",
        "Cy: paper 300",
        "Ann: 111234 bank",
        "Bo: 123446 keep 1, 12346 keep 1",
    )
    table.sit_out("Bo")  # neither a bank nor a roll followed his last keep
    made = [(d.turn, d.player, d.points, d.chosen.keep, d.chosen.action) for d in decisions(table)]
    assert made == [
        (1, 1, 0, dice("1"), "roll"),
        (1, 1, 100, dice("15"), "bank"),
        (2, 2, 100, dice("5"), "roll"),
        (4, 1, 0, dice("111"), "bank"),
        (5, 2, 0, dice("1"), "roll"),
    ]
    assert [player.decisions for player in summed_up(table).players] == [3, 2, 0]


def test_a_cost_is_what_the_advice_said_at_the_time():
    table = Table(target=3000).play("Ann: 111234")
    worth = {(o.keep, o.action): o.win_chance for o in advise(table.game, True).options}
    table.play("Ann: keep 1 bank", "Bo: 111234 bank")
    (worst,) = summed_up(table).mistakes
    assert (worst.best.keep, worst.best.action) == (dice("111"), "bank")
    assert worst.cost == max(worth.values()) - worth[dice("1"), "bank"] > 0.1


def test_accuracy_is_the_share_that_was_not_given_away():
    table = Table("Ann Bo Cy", target=3000).play("Ann: 111234")
    worths = [option.win_chance for option in advise(table.game, True).options]
    table.play("Ann: keep 11 bank", "Bo: 111234 bank", "Cy: paper 300")
    ann, bo, cy = summed_up(table).players
    assert ann.accuracy == pytest.approx(1 - ann.given_away / (max(worths) - min(worths)))
    assert 0 < ann.accuracy < 0.5
    assert [(one.accuracy, one.worst) for one in (bo, cy)] == [(1, None), (None, None)]


def test_whoever_is_hopelessly_last_is_not_judged_but_finds_their_worst_decision():
    table = Table("Ann Bo Cy", target=3000).adjust("Cy", -9000)
    for _ in range(11):
        table.play("Ann: 111234 keep 1 bank", "Bo: 111234 keep 1 bank", "Cy: 111234 keep 1 bank")
    _, _, (ann, _, cy), mistakes = summed_up(table)
    assert ({mistake.player for mistake in mistakes}, len(mistakes)) == ({1, 2}, 20)
    assert cy.given_away < ann.given_away / 100
    assert (cy.accuracy, cy.worst.player, cy.worst.chosen.keep) == (None, 3, dice("1"))


def test_the_chances_before_a_turn_leave_out_nothing_but_the_turn():
    table = Table(target=3000)
    at_first = win_chances(table.game)
    table.play("Ann: paper 300").adjust("Bo", 1000)
    after_head_start = win_chances(table.game)
    table.play("Bo: farkle", "Ann: aside 1").adjust("Ann", 1500).play("Ann: farkle")
    first, second, third = review(table)
    assert (first.chances_before, second.chances_before) == (at_first, after_head_start)
    assert first.chances[2] < second.chances[2] < second.chances_before[2]
    assert second.chances[1] < third.chances[1] < third.chances_before[1]


def test_a_correction_changes_the_review_from_its_turn_on():
    table = Table(target=3000).play("Ann: 123446 bank", "Bo: 123446 bank", "Ann: 123446 bank")
    as_meant = Table(target=3000).play("Ann: 123446 bank", "Bo: paper 900", "Ann: 123446 bank")
    before = review(table)
    assert review(table.correct(2, 900)) == review(as_meant) != before
    assert review(table.undo()) == before


@pytest.mark.parametrize("seed", range(2))
def test_any_game_has_chances_and_a_review_that_follows_its_sheet(seed):
    chance, table = Random(seed), Table("Ann Bo Cy", target=3000, ending="immediate")
    while table.game.version < 60:
        move = strategies.some_move(chance, table.game)
        if isinstance(move, moves.ChangeGame) and move.rules:
            move = moves.ChangeGame(rules={"turn_minimum": 300 - table.game.rules.turn_minimum})
        try:
            table.enter(move)
        except Refusal:
            continue
        if table.game.turn or table.game.winners:
            assert sum(chances(table)) == pytest.approx(1)
    turns = review(table)
    assert [turn.number for turn in turns] == [turn.number for turn in table.turns]
    for turn, line in zip(turns, table.turns, strict=True):
        entered = [(roll.dice, roll.keep) for roll in line.rolls if roll.dice and roll.keep]
        judged = [(decision.roll, decision.chosen.keep) for decision in turn.verdicts]
        assert judged in (entered, entered[:-1] if line.outcome == "forfeited" else entered)
        assert all(decision.cost >= 0 for decision in turn.verdicts)


@pytest.mark.parametrize("seed", range(5))
def test_the_review_has_the_sheets_turns_after_any_moves(seed):
    chance, table = Random(seed), Table("Ann Bo Cy", target=3000)
    for _ in range(150):
        with suppress(Refusal):
            table.enter(strategies.some_move(chance, table.game))
        with suppress(ChancesUnavailable):  # after some changes of the rules
            played = played_turns(table.game, list(table.log.steps())[::-1])
            assert [(turn.number, turn.player) for turn in played] == [
                (turn.number, turn.player) for turn in table.turns
            ]
