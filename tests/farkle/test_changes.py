"""A table that changes its mind."""

import pytest

from scorekeeper.farkle import history, refusals
from scorekeeper.farkle.moves import ChangeGame, ChangePlayer, Finish, Join, Rematch
from scorekeeper.farkle.table import seat_rematch

from ..support.notation import Table


def who_plays(table, turns):
    order = []
    for _ in range(turns):
        order.append(f"{table.up}{table.game.turn.round}")
        table.play(f"{table.up}: farkle")
    return " ".join(order)


def test_new_rules_apply_from_now_on_also_under_a_correction():
    table = Table().play("Ann: paper 50", "Bo: 111234 bank").change_rules(three_ones=300)
    assert table.play("Ann: 111234 bank").correct(1, 100).totals == {"Ann": 400, "Bo": 1000}


def test_overrides_go_on_the_present_rules_or_on_a_preset():
    table = Table(target=5000).change_rules(dice_count=5)
    assert (table.game.rules.target, table.game.turn.dice_left) == (5000, 5)
    rules = table.change_rules(preset="zilch", straight=0).game.rules
    assert (rules.target, rules.straight, rules.turn_minimum) == (10_000, 0, 300)


def test_a_ninth_player_is_seated_by_a_change_of_rules():
    table = Table("A B C D E F G H").change_rules(max_players=9).enter(Join("I"))
    with pytest.raises(refusals.TooManyPlayers):
        table.change_rules(max_players=8)


@pytest.mark.parametrize("change", [ChangeGame(rules={"target": 5000}), ChangeGame(seats=(2, 1))])
@pytest.mark.parametrize(
    ("turns", "refusal"),
    [
        (["Ann: 123446"], refusals.TurnInProgress),
        (["Ann: paper 1000"], refusals.TargetReached),
        (["Ann: paper 1000", "Bo: farkle"], refusals.GameFinished),
    ],
)
def test_rules_and_seats_change_between_turns_but_a_name_at_any_time(change, turns, refusal):
    table = Table(target=1000).play(*turns)
    with pytest.raises(refusal):
        table.enter(change)
    game = table.enter(ChangeGame("Cabin", False)).game
    assert (game.name, game.counted) == ("Cabin", False)


def test_only_a_turn_brings_the_game_to_its_end():
    table = Table(target=1000).play("Ann: paper 500", "Bo: farkle")
    for change in {"target": 500}, {"rounds": 1}:
        with pytest.raises(refusals.WouldEndGame):
            table.change_rules(**change)
    with pytest.raises(refusals.WouldEndGame):
        table.adjust("Ann", 500)
    with pytest.raises(refusals.CorrectionConflict) as raised:
        table.adjust("Ann", 450).correct(1, 550)
    assert raised.value.facts["cause"] == "would_end_game"


def test_a_final_round_goes_on_through_adjustments():
    table = Table(target=1000).play("Ann: paper 1000").adjust("Ann", -500).adjust("Bo", 2000)
    assert table.play("Bo: farkle").winners == ["Bo"]


def test_an_adjustment_meets_no_opening_minimum_and_breaks_ties_as_later():
    table = Table(opening_minimum=500, ties="first_to_reach").play("Ann: paper 500")
    with pytest.raises(refusals.BelowMinimum):
        table.adjust("Bo", 500).play("Bo: paper 50")
    assert table.game.ranks == {1: 1, 2: 2}


def test_before_the_first_turn_the_first_seat_starts():
    assert who_plays(Table("Ann Bo Cy").reseat("Cy Ann Bo"), 4) == "Cy1 Ann1 Bo1 Cy2"


def test_under_new_seats_nobody_loses_a_turn_or_gets_two():
    table = Table("Ann Bo Cy Dag").play("Ann: farkle").reseat("Dag Ann Cy Bo")
    assert who_plays(table, 7) == "Bo1 Dag1 Cy1 Dag2 Ann2 Cy2 Bo2"


@pytest.mark.parametrize(("ending", "owed"), [("final_round", (4, 3, 1)), ("finish_round", (4, 3))])
def test_the_last_turns_after_new_seats(ending, owed):
    table = Table("Ann Bo Cy Dag", ending=ending).play("Ann: farkle").reseat("Dag Ann Cy Bo")
    assert table.play("Bo: paper 10000").game.final_round.remaining == owed


@pytest.mark.parametrize("seats", [(1, 2), (1, 2, 2), (1, 2, 4)])
def test_seats_hold_every_player_once(seats):
    with pytest.raises(refusals.WrongSeats):
        Table("Ann Bo Cy").enter(ChangeGame(seats=seats))


def test_a_player_is_removed_until_they_begin_a_turn():
    table = Table("Ann Bo Cy Dag").play("Ann: farkle").remove("Bo").play("Cy: 123446")
    for name in "Ann", "Cy":
        with pytest.raises(refusals.HasPlayed):
            table.remove(name)
    with pytest.raises(refusals.TooFewPlayers):
        table.sit_out("Ann").remove("Dag")
    assert table.undo().undo().undo().up == "Bo"


def test_redo_goes_as_far_as_the_undos_until_another_write():
    table = Table().play("Ann: aside 1, aside 5, bank")
    sheet = table.turns
    assert table.undo().undo().redo().undo().redo().redo().turns == sheet
    with pytest.raises(refusals.NothingToRedo):
        table.redo()
    with pytest.raises(refusals.NothingToRedo):
        table.undo().enter(ChangeGame(name="Cabin")).redo()


def test_a_rematch_ends_redo():
    table = Table().enter(Finish()).enter(ChangeGame(name="Cabin")).undo().enter(Rematch("next"))
    assert table.game.redoable is None


def eight_turns():
    table = Table()
    for points in 5000, 0, 4500, 0, 300, 0, 50, 0:
        table.play(f"{table.up}: paper {points}")
    return table


def test_a_conflict_says_what_dropping_would_cost():
    with pytest.raises(refusals.CorrectionConflict) as raised:
        eight_turns().correct(1, 5500)
    assert raised.value.facts == {
        **{"version": 6, "turn": 5, "round": 3, "player": 1},
        **{"turns_dropped": 4, "cause": "game_finished"},
    }


def test_dropping_later_play_keeps_names_and_corrections_and_is_undone_whole():
    table = eight_turns().correct(2, 100).correct(8, 200).enter(ChangePlayer(2, name="Bob"))
    before = (
        table.enter(ChangeGame("Cabin", False)).enter(Join("Cy")).adjust("Ann", -50).log.sheet()
    )
    table.correct(1, 5500, drop_later=True)
    assert (table.totals, table.winners) == ({"Ann": 10_000, "Bob": 100}, ["Ann"])
    assert (table.game.name, table.game.counted, len(table.log.sheet())) == ("Cabin", False, 4)
    assert table.undo().log.sheet() == before
    assert table.redo().correct(1, 5000).totals == {"Ann": 9500, "Bob": 100}


def test_a_drop_can_leave_a_turn_in_progress_with_its_rolls():
    table = Table(opening_minimum=500).play("Ann: paper 500", "Bo: farkle", "Ann: aside 1, bank")
    table.correct(1, 0, drop_later=True).play("Ann: aside 555 bank")
    assert [roll.points for roll in table.turns[2].rolls] == [100, 500]


def test_a_rematch_starts_with_whoever_is_chosen():
    game = Table("Ann Bo Cy Dag").sit_out("Bo").enter(Finish()).game
    assert [seat.name for seat in seat_rematch(game, 4).players] == ["Dag", "Ann", "Cy"]
    with pytest.raises(refusals.SittingOut):
        seat_rematch(game, 2)


def test_changes_of_rules_are_bounded(monkeypatch):
    monkeypatch.setattr(history, "MOST_RULES_CHANGES", 2)
    table = Table().change_rules(target=500).undo().change_rules(target=600)
    with pytest.raises(refusals.GameTooLong):
        table.change_rules(target=700)


def test_redoing_a_correction_counts_as_judging_again(monkeypatch):
    monkeypatch.setattr(history, "MOST_REJUDGED", 20)
    table = eight_turns().correct(1, 50).undo().redo().undo()
    with pytest.raises(refusals.GameTooLong):
        table.redo()
