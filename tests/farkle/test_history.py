import pytest

from scorekeeper.farkle import history, refusals
from scorekeeper.farkle.allowed import allowed
from scorekeeper.farkle.moves import ChangePlayer, Finish, Join, Rematch, RematchDeleted

from ..support.notation import Table


def test_undo_reopens_a_game_that_a_typo_ended():
    table = Table(target=1000).play("Ann: paper 1000", "Bo: paper 5000").undo()
    assert (table.game.status, table.winners, table.up) == ("final_round", [], "Bo")


def test_undo_takes_back_a_whole_request_each_time_to_the_very_start():
    table = Table().play("Ann: 111234 keep 111 bank", "Bo: 123446, keep 1")
    assert table.undo().game.turn.roll == (1, 2, 3, 4, 4, 6)
    assert table.undo().undo().game.last is None
    assert (table.game.version, table.game.turn.points) == (7, 0)
    with pytest.raises(refusals.NothingToUndo):
        table.undo()


def test_a_corrected_turn_becomes_a_declared_one_and_can_be_undone():
    table = Table().play("Ann: 111234 keep 111, 523 bank", "Bo: paper 300", "Ann: 123446")
    turn = table.correct(1, 400).turns[0]
    assert (turn.total, turn.declared, turn.rolls) == (400, True, ())
    assert table.game.turn.roll == (1, 2, 3, 4, 4, 6)
    assert (table.undo().totals["Ann"], len(table.turns[0].rolls)) == (1050, 2)


def test_a_correction_obeys_the_rules():
    table = Table(opening_minimum=500).play("Ann: paper 500")
    with pytest.raises(refusals.BelowMinimum):
        table.correct(1, 300)


def test_a_correction_needs_no_dice():
    assert Table(require_dice=True).play("Ann: 223466").correct(1, 50).totals["Ann"] == 50


@pytest.mark.parametrize("turn", [0, 2, 3])
def test_only_a_finished_turn_is_corrected(turn):
    with pytest.raises(refusals.NotFound):
        Table().play("Ann: paper 50", "Bo: aside 1").correct(turn, 100)


def test_a_correction_names_the_entry_that_it_would_make_illegal():
    table = Table(opening_minimum=500).play("Ann: paper 500", "Bo: farkle", "Ann: aside 1, bank")
    with pytest.raises(refusals.CorrectionConflict) as raised:
        table.correct(1, 0)
    assert raised.value.facts == {
        **{"version": 5, "turn": 3, "round": 2, "player": 1},
        **{"turns_dropped": 1, "cause": "below_minimum"},
    }


def test_a_turn_that_has_been_replaced_is_not_judged():
    table = Table(opening_minimum=500).play("Ann: paper 500", "Bo: farkle", "Ann: paper 100")
    assert table.correct(3, 600).correct(1, 0).totals["Ann"] == 600


def test_a_correction_may_end_or_reopen_the_game():
    table = Table(target=1000).play("Ann: paper 100", "Bo: paper 200")
    assert table.correct(1, 1000).winners == ["Ann"]
    assert table.correct(2, 1500).winners == ["Bo"]
    assert table.correct(2, 200).correct(1, 100).game.status == "playing"


def test_a_correction_may_not_end_the_game_under_later_play():
    table = Table(target=1000).play("Ann: paper 100", "Bo: paper 200", "Ann: paper 50")
    with pytest.raises(refusals.CorrectionConflict, match="entry 4 in turn 3"):
        table.correct(1, 1000)


def test_a_correction_judges_penalties_again():
    table = Table(farkle_penalty=500, farkle_penalty_after=2)
    table.play("Ann: paper 50", "Bo: paper 50", "Ann: farkle")
    assert table.correct(1, 0).totals["Ann"] == -500


def test_what_happened_at_the_table_during_a_corrected_turn_stands():
    table = Table().play("Ann: aside 1").enter(Join("Cy")).enter(ChangePlayer(2, name="Bob"))
    assert table.play("Ann: bank").correct(1, 10_000).totals == {"Ann": 10_000, "Bob": 0, "Cy": 0}
    assert table.game.final_round.remaining == (2, 3)


@pytest.mark.parametrize("leaving", [Finish(), ChangePlayer(2, active=False)])
def test_a_forfeited_last_turn_can_be_corrected(leaving):
    table = Table(target=1000).play("Ann: paper 1000", "Bo: aside 111").enter(leaving)
    assert table.correct(2, 1100).winners == ["Bo"]


def test_a_rematch_closes_the_game_until_it_is_deleted():
    table = Table(target=1000).play("Ann: paper 1000", "Bo: paper 500").enter(Rematch("next"))
    assert allowed(table.game) == ["rematch"]
    with pytest.raises(refusals.RematchStarted):
        table.undo()
    assert table.correct(2, 2000).winners == ["Bo"]
    assert (table.undo().winners, table.game.rematch) == (["Ann"], "next")
    assert table.enter(RematchDeleted()).undo().up == "Bo"


@pytest.mark.slow
def test_a_full_game_can_still_be_finished():
    table = Table()
    while table.game.version < 20_000:
        table.play(f"{table.up}: farkle")
    assert allowed(table.game) == ["finish"]
    for more in table.undo, lambda: table.play(f"{table.up}: farkle"):
        with pytest.raises(refusals.GameTooLong):
            more()
    assert allowed(table.enter(Finish()).game) == ["rematch"]


def test_the_work_of_a_games_corrections_is_bounded(monkeypatch):
    monkeypatch.setattr(history, "MOST_REJUDGED", 10)
    table = Table().play(*["Ann: farkle", "Bo: farkle"] * 3).correct(1, 50).undo()
    with pytest.raises(refusals.GameTooLong):
        table.correct(1, 50)
    assert table.correct(6, 50).totals["Bo"] == 50
