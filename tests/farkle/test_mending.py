"""Forgotten and doubled turns, and corrections to a game that is over."""

import pytest

from scorekeeper.farkle import refusals
from scorekeeper.farkle.moves import Finish, InsertTurn, Join, Rematch, RematchDeleted

from ..support.notation import Table


def sheet(table):
    names = {id: name for name, id in table.ids.items()}
    return ", ".join(f"{names[turn.player]} {turn.change}" for turn in table.turns)


def conflict(correction):
    with pytest.raises(refusals.CorrectionConflict) as raised:
        correction()
    return raised.value.facts


def test_after_a_forgotten_turn_each_turn_keeps_its_dice_and_goes_to_whoever_is_up():
    table = Table("Ann Bo Cy").play(
        "Ann: paper 100", "Bo: 111234 bank", "Cy: farkle", "Ann: 123446"
    )
    before = table.turns
    assert sheet(table.insert_turn(2, 300)) == "Ann 100, Bo 300, Cy 1000, Ann 0"
    assert table.turns[2].rolls == before[1].rolls
    assert (table.up, table.game.turn.roll) == ("Bo", (1, 2, 3, 4, 4, 6))
    assert table.log.entries[-1].event == InsertTurn(2, 300, player=2)
    assert table.undo().turns == before
    assert table.redo().totals == {"Ann": 100, "Bo": 300, "Cy": 1000}


def test_a_doubled_turn_comes_out():
    table = Table().play("Ann: paper 350", "Bo: paper 350", "Ann: 555234 bank", "Bo: aside 1")
    assert sheet(table.remove_turn(2)) == "Ann 350, Bo 500"
    assert (table.up, table.game.turn.points, table.game.undoable.player) == ("Ann", 100, 2)
    assert sheet(table.undo()) == "Ann 350, Bo 350, Ann 500"


def test_a_turn_can_be_inserted_before_the_one_in_progress_or_before_any_play():
    table = Table().insert_turn(1, 50).play("Bo: aside 1").insert_turn(2, 200)
    assert (sheet(table), table.up, table.game.turn.points) == ("Ann 50, Bo 200", "Ann", 100)


def test_only_turns_that_the_game_has_come_to_are_inserted_or_removed():
    table = Table().play("Ann: paper 50", "Bo: aside 1")
    for beyond in lambda: table.insert_turn(3, 50), lambda: table.remove_turn(2):
        with pytest.raises(refusals.NotFound):
            beyond()


def test_an_inserted_turn_obeys_the_rules_and_its_guard():
    table = Table(opening_minimum=500).play("Ann: paper 500", "Bo: farkle")
    with pytest.raises(refusals.BelowMinimum):
        table.insert_turn(2, 100)
    with pytest.raises(refusals.NotYourTurn):
        table.insert_turn(2, 500, player=1)


def test_earlier_corrections_go_along_with_their_turns():
    table = Table().play("Ann: paper 100", "Bo: paper 200", "Ann: paper 300").correct(3, 350)
    assert sheet(table.insert_turn(2, 50)) == "Ann 100, Bo 50, Ann 200, Bo 350"
    assert sheet(table.correct(2, 150).remove_turn(1)) == "Ann 150, Bo 200, Ann 350"


def test_fines_move_with_the_farkles_but_adjustments_stay_with_their_player():
    table = Table(farkle_penalty=500, farkle_penalty_after=2)
    table.play("Ann: farkle", "Bo: paper 50", "Ann: farkle").adjust("Ann", 100)
    assert table.insert_turn(1, 300).totals == {"Ann": 450, "Bo": -500}


def test_what_the_table_did_before_or_during_a_removed_turn_stands():
    table = Table().play("Ann: paper 50", "Bo: aside 1").enter(Join("Cy")).play("Bo: bank")
    assert (table.remove_turn(2).up, list(table.ids)) == ("Bo", ["Ann", "Bo", "Cy"])


def test_an_inserted_turn_goes_to_the_player_who_has_that_number_now():
    table = Table("Ann Bo Cy").play("Ann: paper 50").sit_out("Bo").play("Cy: paper 100")
    assert sheet(table.insert_turn(2, 300)) == "Ann 50, Cy 300, Ann 100"


def test_a_conflict_names_the_turn_as_the_sheet_shows_it():
    table = Table(opening_minimum=500).play("Ann: paper 500", "Bo: farkle", "Ann: paper 100")
    assert conflict(lambda: table.insert_turn(2, 0)) == {
        **{"version": 4, "turn": 3, "round": 2, "player": 1},
        **{"turns_dropped": 1, "cause": "below_minimum"},
    }
    assert sheet(table.insert_turn(2, 0, drop_later=True)) == "Ann 500, Bo 0, Ann 0"
    assert sheet(table.correct(1, 600)) == "Ann 600, Bo 0, Ann 0"


def test_a_forfeit_does_not_pass_to_another_player():
    table = Table("Ann Bo Cy").play("Ann: paper 50", "Bo: aside 1").sit_out("Bo")
    table.play("Cy: aside 5 bank")
    assert conflict(lambda: table.insert_turn(1, 100))["cause"] == "forfeit_moved"
    assert sheet(table.remove_turn(2)) == "Ann 50, Cy 50"


def test_a_last_turn_can_be_inserted_in_a_game_that_was_ended_early():
    table = Table().play("Ann: paper 50").enter(Finish())
    assert table.insert_turn(2, 300).winners == ["Bo"]


def test_no_turn_is_inserted_after_the_last_that_the_rules_give():
    table = Table(target=1000).play("Ann: paper 1000", "Bo: farkle")
    with pytest.raises(refusals.GameFinished):
        table.insert_turn(3, 50)


def crowned_by_a_typo():
    return Table(target=1000).play("Ann: paper 1000", "Bo: paper 500")


def test_after_a_rematch_a_correction_leaves_the_game_finished():
    table = crowned_by_a_typo().enter(Rematch("next"))
    assert (table.correct(1, 100).winners, table.game.rematch) == (["Bo"], "next")
    assert table.log.entries[-1].event.finish
    assert table.undo().winners == ["Ann"]
    assert table.redo().winners == ["Bo"]
    assert table.remove_turn(2).winners == ["Ann"]
    assert table.enter(RematchDeleted()).insert_turn(2, 200).winners == ["Bo"]


def test_a_correction_can_be_told_to_end_the_game_that_it_would_reopen():
    table = crowned_by_a_typo().correct(1, 100, finish=True)
    assert table.winners == ["Bo"]
    assert table.correct(2, 50).winners == ["Ann"]
    assert table.correct(1, 1000).correct(1, 100).game.status == "playing"


def test_a_game_that_is_still_on_is_not_ended_by_a_correction():
    table = Table().play("Ann: paper 1000").correct(1, 100, finish=True)
    assert (table.up, table.log.entries[-1].event.finish) == ("Bo", False)


def test_a_turn_that_a_drop_leaves_unfinished_is_forfeited_and_can_be_corrected():
    table = Table(target=1000, opening_minimum=500)
    table.play("Ann: paper 950", "Bo: farkle", "Ann: aside 1, bank", "Bo: farkle")
    table.enter(Rematch("next")).correct(1, 0, drop_later=True)
    assert [turn.outcome for turn in table.turns] == ["farkle", "farkle", "forfeited"]
    assert (table.correct(3, 500).winners, sheet(table)) == (["Ann"], "Ann 0, Bo 0, Ann 500")


def test_a_rematch_can_be_deleted_though_the_game_no_longer_has_the_players_for_one():
    table = Table(target=1000).play("Ann: paper 1000").sit_out("Bo")
    table.correct(1, 100, drop_later=True, finish=True).enter(Rematch("next")).undo()
    assert [player.active for player in table.game.players] == [True, False]
    assert table.enter(RematchDeleted()).game.rematch is None
