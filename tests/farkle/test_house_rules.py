import re

import pytest
from msgspec.structs import asdict

from scorekeeper.farkle import refusals
from scorekeeper.farkle.allowed import allowed
from scorekeeper.farkle.moves import Finish, Join
from scorekeeper.farkle.rules import PRESETS, RULES, STANDARD, house_rules
from scorekeeper.farkle.scoring import scoring, scoring_table
from scorekeeper.farkle.state import Offer

from ..support import ROOT
from ..support.notation import Table, dice


def rows(**points):
    """As in rows(d111=300, d222222="wins")."""
    return [
        {"dice": dice(name[1:])} | ({"wins": True} if worth == "wins" else {"points": worth})
        for name, worth in points.items()
    ]


def test_in_danish_10_000_doubling_holds_but_six_ones_are_10_000():
    keeps = scoring(house_rules("nordic", combinations=rows(d111111=10_000))).keeps
    worth = [keeps[dice(keep)] for keep in ("1111", "11111", "111111", "666666")]
    assert worth == [2000, 4000, 10_000, 4800]


def test_a_row_replaces_or_removes_and_a_keep_is_still_its_best_split():
    keeps = scoring(house_rules(combinations=rows(d111=0, d222=0, d555=50, d234=250))).keeps
    assert [keeps.get(dice(keep)) for keep in ("111", "222", "555", "1234")] == [
        300,
        None,
        150,
        350,
    ]


def test_the_printed_table_gives_what_the_dice_score():
    rules = house_rules(
        straight=1500,
        low_straight=1500,
        high_straight=1500,
        combinations=rows(d234=250, d6666="wins"),
    )
    printed = {row.dice: (row.points, row.wins) for row in scoring_table(rules)}
    assert [printed[dice(row)] for row in ("123456", "234", "6666")] == [
        (1600, False),
        (250, False),
        (0, True),
    ]


@pytest.mark.parametrize("turn", ["222234", "222234 keep 4 bank", "aside 22221", "aside 1, 22223"])
def test_a_winning_row_ends_the_game_whatever_the_keep_says(turn):
    table = Table("Ann Bo Cy", combinations=rows(d2222="wins"))
    table.play("Ann: paper 900", f"Bo: {turn}")
    assert (table.winners, table.turns[-1].outcome) == (["Bo"], "won")
    assert (table.totals, table.game.ranks) == ({"Ann": 900, "Bo": 0, "Cy": 0}, {1: 2, 2: 1, 3: 3})
    assert table.correct(2, 200).up == "Cy"


def test_a_roll_that_would_be_a_farkle_can_win():
    assert Table(combinations=rows(d223344="wins")).play("Ann: 223344").winners == ["Ann"]


@pytest.mark.parametrize(("start", "left"), [(300, 0), (800, 300), (0, 0), (-100, -100)])
def test_a_penalty_that_stops_at_zero(start, left):
    table = Table(farkle_penalty=500, penalty_stops_at_zero=True).adjust("Ann", start)
    table.play(*["Ann: farkle", "Bo: paper 50"] * 3)
    assert (table.totals["Ann"], table.game.player(1).farkles_in_a_row) == (left, 0)


def test_a_game_of_rounds_has_no_target():
    table = Table(rounds=2, target=500, exact_target=True, ending="immediate")
    table.play("Ann: paper 900", "Bo: paper 100", "Ann: farkle").enter(Join("Cy"))
    assert table.play("Bo: paper 1000").game.status == "playing"
    assert table.play("Cy: paper 50").winners == ["Bo"]


def test_the_last_round_ends_when_its_last_player_leaves():
    table = Table("Ann Bo Cy", rounds=1).play("Ann: paper 50", "Bo: farkle")
    assert table.sit_out("Cy").winners == ["Ann"]


def test_a_piggyback():
    table = Table(piggyback=True).play("Ann: 111234 keep 111 bank")
    assert table.game.offer == Offer(1000, 3)
    table.play("Bo: piggyback")
    assert (table.game.offer, "bank" in allowed(table.game)) == (None, False)
    with pytest.raises(refusals.MustRoll):
        table.play("Bo: bank")
    assert table.play("Bo: 523 bank").totals == {"Ann": 1000, "Bo": 1050}
    assert (table.turns[1].taken_over, table.game.offer) == (1000, Offer(1050, 2))


@pytest.mark.parametrize(
    ("rules", "turn", "offer"),
    [
        ({}, "111555 bank", Offer(1500, 6)),
        ({}, "aside 15, bank", Offer(150, 4)),
        ({}, "paper 500", None),
        ({}, "aside 1, farkle", None),
        ({"piggyback": False}, "111234 bank", None),
        ({"opening_minimum": 500}, "111234 bank", None),
        ({"target": 500, "exact_target": True}, "111234 bank", None),
    ],
)
def test_what_is_offered(rules, turn, offer):
    table = Table(**{"piggyback": True} | rules).play(f"Ann: {turn}")
    assert table.game.offer == offer
    if not offer:
        with pytest.raises(refusals.NoOffer):
            table.play("Bo: piggyback")


def test_an_offer_passes_on_and_lapses():
    table = Table("Ann Bo Cy Dag", piggyback=True).play("Ann: 111234 bank")
    assert table.sit_out("Bo").remove("Cy").adjust("Dag", 50).game.offer == Offer(1000, 3)
    assert table.change_rules(target=5000).game.offer is None
    assert table.undo().play("Dag: 123446").game.offer is None


def test_points_taken_over_count_towards_the_minimum_and_are_lost_in_a_farkle():
    table = Table(piggyback=True, turn_minimum=500).play("Ann: 555234 bank")
    assert table.play("Bo: piggyback, 123 bank").totals["Bo"] == 600
    assert table.play("Ann: piggyback, 23").turns[-1].points == 600


def test_correcting_the_earlier_turn_changes_what_was_taken_over():
    table = Table(piggyback=True).play("Ann: 111234 bank", "Bo: piggyback, 523 bank")
    assert table.correct(1, 300).correct(1, 400).totals == {"Ann": 400, "Bo": 450}
    with pytest.raises(refusals.CorrectionConflict, match="nothing to take over"):
        table.correct(1, 0)
    assert table.correct(2, 700).totals == {"Ann": 400, "Bo": 700}
    assert table.play("Ann: farkle").correct(3, 500).game.offer is None


def test_an_exact_landing_is_allowed_whatever_the_minimum():
    table = Table(target=5000, exact_target=True, turn_minimum=300, ending="immediate")
    table.play("Ann: paper 4900", "Bo: farkle")
    for points in 50, 150:
        with pytest.raises(refusals.BelowMinimum):
            table.play(f"Ann: paper {points}")
    assert table.play("Ann: 123446 bank").winners == ["Ann"]


def test_a_player_who_has_had_no_turn_cannot_win():
    table = Table("Ann Bo Cy Dag", farkle_penalty=500, farkle_penalty_after=1)
    table.adjust("Dag", -1000).play("Ann: farkle", "Bo: aside 1").enter(Finish())
    assert (table.winners, table.game.ranks) == (["Ann"], {1: 1, 2: 3, 3: 3, 4: 2})


def test_a_player_without_a_turn_keeps_a_rank_that_wins_nothing():
    table = Table("Ann Bo Cy", farkle_penalty=500, farkle_penalty_after=1)
    assert table.play("Ann: paper 50", "Bo: farkle").enter(Finish()).game.ranks == {
        1: 1,
        2: 3,
        3: 2,
    }


def test_a_game_without_a_turn_has_no_winner():
    assert Table().adjust("Bo", 500).enter(Finish()).winners == []


@pytest.mark.parametrize("name", [name for name in RULES if name != "preset"])
def test_only_the_rules_of_the_scoring_group_change_what_dice_are_worth(name):
    group, _, values = RULES[name]
    standard = getattr(STANDARD, name)
    others = [value for value in (*values[:1], *values[-1:]) if value != standard]
    other = rows(d234=250) if name == "combinations" else (others or [True])[-1]
    changed = scoring(house_rules(**{name: other})).keeps != scoring(STANDARD).keeps
    assert changed == (group == "scoring")


def test_the_manual_gives_every_rule_and_preset():
    manual = re.sub(r"(?<=\d),(?=\d)", "", (ROOT / "docs/rules.md").read_text(encoding="utf-8"))
    cells = dict(re.findall(r"^\| (`.*?) \| (.*) \|$", manual, re.MULTILINE))
    named = dict(re.findall(r"`(\w+)`(?: \((\w+)\))?", " ".join(cells)))
    for preset, rules in PRESETS.items():
        differences = dict(re.findall(r"`(\w+)` (\w+)", cells.get(f"`{preset}`", "")))
        stated = named | differences | {"preset": preset}
        for rule, value in asdict(rules).items():
            assert stated[rule] == str(value or "")
