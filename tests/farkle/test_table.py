import pytest

from scorekeeper.farkle import refusals
from scorekeeper.farkle.moves import ChangePlayer, DeclareResult, Finish, Join
from scorekeeper.farkle.names import clean_name, name_key
from scorekeeper.farkle.table import seat_rematch

from ..support.notation import Table


def test_a_latecomer_takes_the_last_seat_in_the_same_round():
    table = Table().play("Ann: paper 100").enter(Join("Cy"))
    table.play("Bo: farkle", "Cy: paper 50", "Ann: farkle")
    assert [turn.round for turn in table.turns] == [1, 1, 1, 2]


def test_an_id_is_not_given_out_again_after_an_undo():
    assert Table().enter(Join("Cy")).undo().enter(Join("Dag")).ids == {"Ann": 1, "Bo": 2, "Dag": 4}


def test_sitting_out_on_anothers_turn_leaves_that_turn_alone():
    table = Table("Ann Bo Cy").play("Ann: paper 100", "Bo: aside 15").sit_out("Ann")
    assert (table.up, table.game.turn.points) == ("Bo", 150)
    assert table.play("Bo: bank", "Cy: farkle").up == "Bo"
    assert (table.game.turn.round, table.game.ranks[1]) == (2, 2)
    assert table.come_back("Ann").play("Bo: farkle", "Cy: farkle").up == "Ann"


def test_sitting_out_on_ones_own_turn_forfeits_it():
    table = Table("Ann Bo Cy").play("Ann: aside 111").sit_out("Ann")
    assert [(t.outcome, t.points, t.change) for t in table.turns] == [("forfeited", 1000, 0)]
    assert (table.up, table.game.turn.number) == ("Bo", 2)


def test_a_turn_that_has_not_begun_leaves_no_row():
    table = Table("Ann Bo Cy").sit_out("Ann")
    assert (table.turns, table.up, table.game.turn.number) == ([], "Bo", 1)


def test_two_must_stay_until_the_target_is_reached():
    with pytest.raises(refusals.TooFewPlayers):
        Table().sit_out("Bo")
    assert Table(target=100).play("Ann: paper 100").sit_out("Bo").winners == ["Ann"]


def test_nobody_joins_or_returns_in_the_final_round():
    table = Table("Ann Bo Cy Dag", target=100).sit_out("Dag").play("Ann: paper 100")
    for move in Join("Eli"), ChangePlayer(4, active=True):
        with pytest.raises(refusals.TargetReached):
            table.enter(move)
    assert table.sit_out("Cy").play("Bo: farkle").winners == ["Ann"]


def test_an_early_finish_lets_unbanked_points_lapse():
    table = Table().play("Ann: paper 100", "Bo: aside 111").enter(Finish())
    assert (table.winners, table.turns[-1].outcome) == (["Ann"], "forfeited")


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (Join("Cy"), refusals.TooManyPlayers),
        (ChangePlayer(2, name="ANN"), refusals.NameTaken),
        (ChangePlayer(9, name="Cy"), refusals.NotFound),
    ],
)
def test_refusals(move, refusal):
    with pytest.raises(refusal):
        Table(max_players=2).enter(move)


def test_a_name_can_be_put_right_after_the_game():
    assert Table().enter(Finish()).enter(ChangePlayer(1, name="ann")).totals == {"ann": 0, "Bo": 0}


def test_a_rematch_seats_the_active_players_from_the_second_seat():
    table = Table("Ann Bo Cy Dag").sit_out("Cy").enter(Finish())
    create = seat_rematch(table.game)
    assert ([seat.id for seat in create.players], create.next_player_id) == ([2, 4, 1], 5)


@pytest.mark.parametrize(
    "name", ["Åse", "李雷", "👩\u200d👩\u200d👧", "می\u200cشا", "=1+1", "x" * 40]
)
def test_names_of_any_script(name):
    assert clean_name(f" {name}\n") == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "x" * 41,
        "a" + "\u0301" * 16_000 + "\u0316" * 16_000,
        "a\0",
        "a\nb",
        "\x1b[2J",
        "\ud800",
        "a\u202eb",
        "\u200b",
    ],
    ids=range(10),
)
def test_what_is_no_name(name):
    with pytest.raises(ValueError, match="A name"):
        clean_name(name)


def test_names_are_compared_without_case_or_composition():
    assert clean_name("A\u030ase") == "Åse"
    assert (name_key("ÅSE"), name_key("STRASSE")) == (name_key("åse"), name_key("Straße"))


def test_a_declared_result_is_a_finished_game_with_no_turns():
    table = Table("Ann Bo Cy").enter(DeclareResult((10_275, 4000, -50), (2, 1, 3)))
    assert (table.totals, table.winners) == ({"Ann": 10_275, "Bo": 4000, "Cy": -50}, ["Bo"])
    assert (table.game.status, table.game.ranks) == ("finished", {1: 2, 2: 1, 3: 3})
    assert table.log.sheet() == []


def test_a_declared_result_outlasts_an_undo():
    table = Table().enter(DeclareResult((100, 50), (1, 2))).enter(ChangePlayer(1, "Anne")).undo()
    with pytest.raises(refusals.NothingToUndo):
        table.undo()
    assert table.winners == ["Ann"]


@pytest.mark.parametrize(
    ("before", "totals", "ranks"),
    [
        (["Ann: paper 100"], (100, 50), (1, 2)),
        ([], (100,), (1,)),
        ([], (100, 50), (1, 2, 3)),
        ([], (100, 50), (2, 2)),
    ],
)
def test_a_result_is_for_the_whole_game_and_every_seat(before, totals, ranks):
    with pytest.raises(refusals.InvalidEntry):
        Table().play(*before).enter(DeclareResult(totals, ranks))
