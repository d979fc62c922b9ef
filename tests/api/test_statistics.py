import csv

import pytest

from ..support.client import ok


def test_stats_follow_undo_and_corrections(api):
    game = api.start().play(
        "Ann: paper 500", "Bo: farkle", "Ann: farkle", "Bo: farkle", "Ann: paper 300"
    )
    assert game.get("/stats")["players"][0]["average_turn"] == pytest.approx(266.67, abs=0.005)
    ok(game.send("POST /undo"))
    ok(game.send("PUT /turns/3", points=100))
    assert game.get("/stats")["players"][0] == {
        **{"player": 1, "turns": 2, "farkles": 0, "farkle_rate": 0, "average_turn": 300},
        **{"best_turn": 500, "hot_dice": None, "points_lost": None, "whole_rolls": 0, "luck": None},
    }


def test_the_leaderboard_follows_every_change_to_a_finished_game(api):
    owner = api.new_club()

    def board():
        rows = api.all_of("/club/stats?limit=1", owner)
        return [(row["name"], row["games"], row["wins"], row["average_turn"]) for row in rows]

    first = api.start("åse Bo", owner).play("åse: paper 300", "Bo: paper 100").finish()
    second = api.start("Bob Åse", owner).play("Bob: farkle", "Åse: paper 500")
    assert board() == [("åse", 1, 1, 300), ("Bo", 1, 0, 100)]
    second.finish()
    assert board() == [("Åse", 2, 2, 400), ("Bo", 1, 0, 100), ("Bob", 1, 0, 0)]
    ok(second.send("PATCH /players/1", name="Bo"))
    assert board() == [("Åse", 2, 2, 400), ("Bo", 2, 0, 50)]
    ok(first.send("PUT /turns/2", points=1000))
    assert board() == [("Bo", 2, 1, 500), ("Åse", 2, 1, 400)]
    first.send("DELETE")
    assert board() == [("Åse", 1, 1, 500), ("Bo", 1, 0, 0)]
    second.send("POST /undo"), second.send("POST /undo")
    assert board() == []


def test_one_games_leaderboard_has_that_games_figures(api):
    owner = api.new_club()
    game = api.start(key=owner).play("Ann: 111555 keep 111555, 123446 keep 1, 22346")
    game.play("Bo: farkle").finish()
    for row, own in zip(
        api.all_of("/club/stats", owner), game.get("/stats")["players"], strict=True
    ):
        del own["player"]
        assert own.items() <= row.items()


def test_luck_comes_only_from_games_in_which_every_roll_was_entered(api):
    owner = api.new_club()

    def play(*turns):
        game = api.start(key=owner).play(*turns).finish()
        return [player["luck"] for player in game.get("/stats")["players"]]

    def board():
        rows = sorted(api.all_of("/club/stats", owner), key=lambda row: row["name"])
        return [row["luck"] for row in rows]

    ann, bo = play("Ann: 123446 keep 1, 12346 keep 1, 2234", "Bo: 111234 keep 111, 155 bank")
    assert board() == [ann, bo] and ann < 0 < bo  # noqa: PT018
    # By kept dice, only hot dice are whole rolls.
    by_kept_dice = "Ann: 111555 bank", "Bo: aside 1, bank", "Ann: aside 5, bank"
    assert play(*by_kept_dice) == [None, None]
    assert board() == [ann, bo]
    play(*by_kept_dice)
    assert board() == [None, None]
    file = api.get("/club/stats?format=csv", headers={"Authorization": f"Bearer {owner}"}).text
    assert [row["luck"] for row in csv.DictReader(file.splitlines())] == ["", ""]
