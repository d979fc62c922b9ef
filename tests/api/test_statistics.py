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
        **{"best_turn": 500, "hot_dice": 0, "points_lost": 0, "whole_rolls": 0, "luck": None},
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
