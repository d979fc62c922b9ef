from collections import Counter
from functools import cache
from random import Random
from statistics import fmean, stdev

import pytest
from hypothesis import example, given, settings

from scorekeeper.farkle import moves
from scorekeeper.farkle.dice import rolls_of
from scorekeeper.farkle.odds.advice import advise
from scorekeeper.farkle.odds.refusals import AdviceTooCostly
from scorekeeper.farkle.refusals import GameFinished
from scorekeeper.farkle.rules import house_rules
from scorekeeper.farkle.scoring import scoring
from scorekeeper.farkle.state import new_game, seat
from scorekeeper.farkle.turns import play

from ..support import strategies
from ..support.notation import Table, dice


def best(table):
    return advise(table.game).options[0]


@pytest.mark.parametrize(
    ("rules", "points"), [({}, 446.57144), ({"preset": "boxed", "opening_minimum": 0}, 542.06324)]
)
def test_the_known_worth_of_a_turn(rules, points):
    assert best(Table(**rules)).expected_points == pytest.approx(points, abs=5e-6)


def test_every_legal_choice_is_listed_best_first():
    advice = advise(Table(turn_minimum=200).play("Ann: 112345").game)
    assert len(advice.options) == 5 + 2
    assert (advice.objective, advice.options[0].keep) == ("points", (1,))
    assert advice.options[0].farkle_chance == pytest.approx(600 / 7776)
    worths = [option.expected_points for option in advice.options]
    assert worths == sorted(worths, reverse=True)


def test_a_last_turn_plays_for_the_lead_until_it_has_it():
    table = Table(target=1000, ties="first_to_reach")
    table.play("Ann: paper 1100", "Bo: aside 111, aside 55")
    assert (advise(table.game).objective, best(table).action) == ("lead", "roll")
    assert best(table).lead_chance == pytest.approx(1 / 3)
    table.play("Bo: 5, keep 5")
    assert (advise(table.game).objective, table.game.last.keep) == ("points", dice("5"))


def test_with_no_hope_of_the_lead_points_decide():
    table = Table(target=1000, exact_target=True, ties="first_to_reach")
    table.play("Ann: paper 1000", "Bo: aside 555, aside 11")
    assert (best(table).action, best(table).lead_chance, best(table).result) == ("bank", 0, "loss")


def test_against_a_rival_on_an_exact_target_it_plays_for_a_shared_win():
    table = Table(exact_target=True).play("Ann: farkle", "Bo: paper 9300", "Ann: paper 10000")
    start = table.play("Bo: 444123").game
    assert (advise(start).objective, best(table).action) == ("tie", "roll")
    kept = play(start, moves.Keep(best(table).keep))
    shares = [game.winners == [1, 2] for game in follow_advice(kept, 3000, seed=3)]
    assert within_error(shares, best(table).lead_chance)
    table.play("Bo: keep 1444, aside 11")
    assert (best(table).action, best(table).result) == ("bank", "shared_win")


@pytest.mark.parametrize("rules", [{"rounds": 1}, {"target": 1000, "piggyback": True}])
@pytest.mark.parametrize(
    ("rivals", "ties", "first"),
    [
        ("Ann", "shared", "bank"),  # half a win, against a third of one
        ("Ann Cy Di", "shared", "roll"),  # a quarter
        ("Ann", "first_to_reach", "roll"),
    ],
)
def test_a_bank_that_draws_level_is_worth_its_share_of_the_win(rules, rivals, ties, first):
    table = Table(f"{rivals} Bo", ties=ties, **rules)
    table.play(*(f"{name}: paper 1100" for name in rivals.split()), "Bo: aside 111, aside 55")
    assert (advise(table.game).objective, best(table).action) == ("lead", first)


@pytest.mark.parametrize("ties", ["shared", "first_to_reach"])
@pytest.mark.parametrize("rivals", ["Ann", "Ann Cy"])
@pytest.mark.parametrize("roll", ["111234", "115523", "155234", "222155", "444156"])
def test_on_the_very_last_turn_playing_for_the_lead_is_playing_to_win(ties, rivals, roll):
    for behind in range(100, 1300, 50):
        table = Table(f"Bo {rivals}", target=2000, ties=ties).play(f"Bo: paper {2000 - behind}")
        game = table.play(*(f"{name}: paper 2000" for name in rivals.split()), f"Bo: {roll}").game
        chances = {(o.keep, o.action): o.win_chance for o in advise(game, to_win=True).options}
        in_order = [chances[o.keep, o.action] for o in advise(game).options]
        assert in_order == pytest.approx(sorted(in_order, reverse=True), abs=1e-3)


def test_a_good_chance_of_landing_on_an_exact_target_beats_a_bank_just_short():
    table = Table(target=1000, exact_target=True).play("Ann: paper 750", "Bo: farkle")
    roll, bank = advise(table.play("Ann: aside 11").game).options
    assert (roll.action, roll.finish_chance) == ("roll", pytest.approx(1 - (5 / 6) ** 4))
    assert roll.expected_points < bank.expected_points


def winning(typed, **rules):
    return Table(combinations=[{"dice": dice(typed), "wins": True}], **rules)


def test_a_roll_that_wins_at_once_is_no_farkle():
    assert best(winning("223344")).farkle_chance == pytest.approx((1440 - 90) / 6**6)


def test_a_roll_that_wins_at_once_counts_towards_the_lead():
    table = winning("123456").play("Ann: paper 20000")
    assert best(table).lead_chance >= best(table).finish_chance > 720 / 6**6


def test_a_good_chance_of_winning_at_once_beats_a_bank():
    table = winning("66").play("Ann: aside 111")
    assert best(table).action == "roll"
    start = winning("66").game
    wins = [game.winners == [1] for game in follow_advice(start, 2000, seed=4)]
    assert within_error(wins, advise(start).options[0].finish_chance)


def test_rules_under_which_every_scoring_roll_wins():
    table = Table(combinations=[{"dice": (face,), "wins": True} for face in range(1, 7)])
    assert (best(table).farkle_chance, best(table).lead_chance) == (0, pytest.approx(1))


def test_a_certain_win_is_banked_although_the_next_roll_cannot_fail():
    table = Table(preset="zilch", target=1000).play("Ann: paper 1000", "Bo: 111555 keep 111555")
    bank, roll = advise(table.game, to_win=True).options
    assert (bank.action, bank.result, roll.farkle_chance) == ("bank", "win", 0)


def test_a_leader_keeps_the_lead_through_a_farkle_unless_the_penalty_takes_it():
    for penalty, chance in (0, 1), (500, 1 / 3):
        table = Table(farkle_penalty=penalty, farkle_penalty_after=1)
        table.play("Ann: paper 300", "Bo: paper 100", "Ann: aside 11555")
        rolling = next(o for o in advise(table.game).options if o.action == "roll")
        assert rolling.lead_chance == pytest.approx(chance)


def test_no_advice_after_the_game_or_beyond_the_limit():
    with pytest.raises(GameFinished):
        best(Table().enter(moves.Finish()))
    with pytest.raises(AdviceTooCostly):
        best(Table(single_one=1_000_000))


def test_far_behind_an_exact_million():
    table = Table(target=1_000_000, exact_target=True).play("Ann: paper 999950")
    assert best(table).expected_points == pytest.approx(446.57144)


def test_a_bank_that_wins_on_the_spot_comes_first():
    table = Table(preset="tavern").play("Ann: paper 3900", "Bo: farkle", "Ann: 123346")
    bank, roll = advise(table.game).options
    assert (bank.action, bank.keep) == ("bank", (1,))
    assert bank.expected_points < roll.expected_points
    table = Table(target=1000).play("Ann: paper 1000", "Bo: aside 111, aside 1, aside 55")
    assert (best(table).action, best(table).expected_points) == ("bank", 1200)


def test_a_bank_that_only_starts_the_final_round_is_judged_by_its_points():
    table = Table(target=4000).play("Ann: paper 3900", "Bo: farkle", "Ann: 123346")
    assert best(table).action == "roll"


def test_the_last_of_a_fixed_number_of_rounds_plays_for_the_lead():
    table = Table(rounds=2).play("Ann: paper 500")
    assert advise(table.game).objective == "points"
    assert advise(table.play("Bo: farkle", "Ann: farkle").game).objective == "lead"


def test_an_exact_landing_may_be_banked_below_the_minimum():
    table = Table(target=5000, exact_target=True, turn_minimum=300)
    table.play("Ann: paper 4900", "Bo: farkle", "Ann: 152236")
    banks = [option.keep for option in advise(table.game).options if option.action == "bank"]
    assert (banks, best(table).action, best(table).expected_points) == ([(1,)], "bank", 100)


def test_a_penalty_that_stops_at_zero_costs_only_what_is_there():
    rules = {"farkle_penalty_after": 1, "penalty_stops_at_zero": True}
    worths = {
        best(Table(farkle_penalty=cost, **rules).play("Ann: paper 300", "Bo: farkle"))
        for cost in (300, 5000)
    }
    assert len(worths) == 1


@pytest.mark.parametrize(("turn", "first"), [("111234 bank", "piggyback"), ("115523 bank", "roll")])
def test_a_piggyback_is_weighed_against_a_fresh_turn(turn, first):
    table = Table(piggyback=True).play(f"Ann: {turn}")
    worths = {option.action: option.expected_points for option in advise(table.game).options}
    assert (next(iter(worths)), worths["roll"]) == (first, pytest.approx(446.57144))
    (only,) = advise(table.play("Bo: piggyback").game).options  # no bank before a keep
    assert (only.action, only.expected_points) == ("roll", worths["piggyback"])


def test_points_taken_over_need_not_be_any_that_the_dice_can_give():
    table = Table(piggyback=True, single_five=100).play("Ann: 111552 bank").correct(1, 1250)
    taking = next(o for o in advise(table.game).options if o.action == "piggyback")
    assert taking.lead_chance == pytest.approx(1 / 3)
    assert taking.expected_points > 1350 / 3


def by_plain_recursion(rules, gap):
    """A first turn's worth with no tail and no arrays: it just stops at a very high score."""
    table = scoring(rules)
    minimum = max(rules.opening_minimum, rules.turn_minimum)
    penalty = rules.farkle_penalty * (rules.farkle_penalty_after == 1)
    penalty *= not rules.penalty_stops_at_zero
    room = rules.target if rules.exact_target and not rules.rounds else None
    ceiling = 4 * max(table.keeps.values()) + 10_000

    def worth(change):
        return change if gap is None else float(change >= gap)

    @cache
    def choosing(points, count):
        bank = worth(0 if room and points > room else points)
        if points > ceiling:
            return bank
        too_few = points < minimum and points != room
        barred = too_few or (count == rules.dice_count and rules.hot_dice_must_roll)
        return rolling(points, count) if barred else max(bank, rolling(points, count))

    kinds = {count: Counter() for count in range(1, rules.dice_count + 1)}
    for count, kind in kinds.items():
        for roll, ways in rolls_of(count).items():
            offer = frozenset((o.points, o.dice_left) for o in table.options(roll))
            kind[offer] += 0 if table.wins(roll) else ways / 6**count
    keeps = {count: set().union(*kind) for count, kind in kinds.items()}

    def rolling(points, count):
        after = {keep: choosing(points + keep[0], keep[1]) for keep in keeps[count]}.get
        wins = 1 - sum(kinds[count].values())  # which adds no points, and is as good as the lead
        return wins * (gap is not None) + sum(
            chance * (max(map(after, offer)) if offer else worth(-penalty))
            for offer, chance in kinds[count].items()
        )

    for points in range(ceiling, 0, -50):  # from the top, to keep the recursion shallow
        choosing(points, rules.dice_count)
    return rolling(0, rules.dice_count)


@settings(max_examples=2)
@given(strategies.rules)
@example(
    house_rules(
        preset="zilch",
        target=250,
        exact_target=True,
        hot_dice_must_roll=True,
        farkle_penalty_after=1,
    )
)
@example(
    house_rules(
        dice_count=5,
        farkle_penalty=600,
        farkle_penalty_after=1,
        combinations=[{"dice": (2, 2, 3), "points": 250}, {"dice": (1, 1, 1), "points": 0}],
    )
)
@example(house_rules(combinations=[{"dice": (2, 2, 3), "wins": True}]))
@example(house_rules(preset="zilch", turn_minimum=0))  # a turn with no last step
def test_generated_rules_agree_with_plain_recursion(rules):
    (rolling,) = advise(new_game(rules, seat(["Ann", "Bo"]))).options
    assert rolling.expected_points == pytest.approx(by_plain_recursion(rules, None), rel=1e-7)
    assert rolling.lead_chance == pytest.approx(by_plain_recursion(rules, 50), rel=1e-7)


def follow_advice(start, turns, seed):
    """The games after one turn, played again and again through the real engine."""
    chance, advice = Random(seed), cache(lambda game: advise(game).options[0])
    for _ in range(turns):
        game = start
        while game.turns_finished == start.turns_finished:
            roll = tuple(sorted(chance.choices(range(1, 7), k=game.turn.dice_left)))
            game = play(game, moves.Roll(roll))
            if game.turns_finished == start.turns_finished:
                choice = advice(game)
                game = play(game, moves.Keep(choice.keep, bank=choice.action == "bank"))
        yield game


def within_error(samples, expected):
    return abs(fmean(samples) - expected) < 3.5 * stdev(samples) / len(samples) ** 0.5


def test_following_the_advice_gives_the_expected_points():
    table = Table(preset="zilch").play(*["Ann: farkle", "Bo: farkle"] * 2)  # a penalty is due
    changes = [game.last.change for game in follow_advice(table.game, 3000, seed=1)]
    assert within_error(changes, best(table).expected_points)


def test_following_the_advice_takes_the_lead_as_often_as_promised():
    table = Table(preset="nordic", target=1000).play("Ann: paper 1200")
    leads = [game.winners == [2] for game in follow_advice(table.game, 3000, seed=2)]
    assert within_error(leads, best(table).lead_chance)
