import csv
import io
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.api.http import downloads
from scorekeeper.store.clubs import renames

from ..support import FIXTURES
from ..support.client import Game, ok, refused
from ..support.club import Club


@pytest.fixture
def club(api):
    return Club(api)


def test_the_board_adds_up_totals_and_ranks_under_the_latest_spelling(club):
    club.game("2025-03-01T19:00:00Z", Ann=500, BO=300, Cy=100)
    club.game("2025-01-01T19:00:00Z", ann=50, bo=1000)
    assert club.rows("/club/stats?limit=1", "name", "wins", "points", "average_rank") == [
        ("Ann", 1, 550, 1.5),
        ("BO", 1, 1300, 1.5),
        ("Cy", 0, 100, 3),
    ]


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("since=2025-01-01", [2, 1]),
        ("until=2025-01-01", [0]),
        ("since=2025-01-01T00:00:00.001Z", [2]),
        ("since=2025-01-01T01:00:00%2B01:00&until=2025-06-01", [1]),
        ("until=2025-01-01T01:00:00+01:00", [0]),
        ("since=0001-01-01&until=9999-12-31t00:00:00z", [2, 1, 0]),
        ("since=2025-06-01&until=2025-01-01", []),
    ],
)
def test_a_period_includes_its_start_and_not_its_end(club, query, kept):
    times = "2024-12-31T23:59:59.999Z", "2025-01-01T00:00:00Z", "2025-06-01T00:00:00Z"
    games = [club.game(at, Ann=100, Bo=50).id for at in times]
    wanted = [games[index] for index in kept]
    assert club.game_ids(query) == wanted
    assert club.rows(f"/club/results?limit=1&player=ann&{query}", "game") == [(g,) for g in wanted]
    assert sum(wins for _, wins, _ in club.board(query)) == len(kept)


@pytest.mark.parametrize("time", ["today", "2025-02-30", "2025-01-01T19:00", "20250101", ""])
def test_a_period_that_is_no_time_is_refused(club, time):
    problem = refused(club.send("GET", f"/club/stats?since={time}"), 422, "invalid_request")
    assert problem["errors"][0]["pointer"] == "/since"


def test_results_are_paged_without_loss_while_games_finish(club):
    old, new = club.game(Ann=50, Bo=300, Cy=300), club.game(Ann=100, Bo=50)
    wanted = [(new.id, "Ann", 1, 100, True), (new.id, "Bo", 2, 50, False)]
    wanted += [(old.id, "Bo", 1, 300, True), (old.id, "Cy", 1, 300, True)]
    wanted += [(old.id, "Ann", 3, 50, False)]
    columns = "game", "name", "rank", "total", "won"
    for limit in 1, 2, 3, 50:
        assert club.rows(f"/club/results?limit={limit}", *columns) == wanted
    following = ok(club.send("GET", "/club/results?limit=1"))["next"]
    club.game(Ann=50, Bo=50)
    assert club.rows(following, *columns) == wanted[1:]
    new.send("DELETE")
    assert club.rows(following, *columns) == wanted[2:]


def test_a_file_has_every_row_and_its_headings_in_the_language_asked_for(club):
    game = club.game("2025-03-01T19:00:00Z", Åse=500, Bo=300)
    ok(game.send("PATCH /players/2", name="=1+1"))
    ok(game.send("PATCH", name="Påske"))
    reply = club.send("GET", "/club/results?format=csv&limit=1&language=nb&separator=semicolon")
    assert list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")), delimiter=";")) == [
        ["Spill", "Spillnavn", "Startet", "Navn", "Plass", "Sum", "Vant"],
        [game.id, "Påske", "2025-03-01T19:00:00.000Z", "Åse", "1", "500", "1"],
        [game.id, "Påske", "2025-03-01T19:00:00.000Z", "'=1+1", "2", "300", "0"],
    ]
    reply = club.send("GET", "/club/stats?format=csv&limit=1")
    assert "filename=farkle-leaderboard-20" in reply.headers["Content-Disposition"]
    rows = csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))
    assert [(row["name"], row["points"]) for row in rows] == [("Åse", "500"), ("'=1+1", "300")]


def test_a_file_that_has_no_room_is_a_503(club, monkeypatch, tmp_path):
    club.game(Ann=100, Bo=50)
    monkeypatch.setattr(downloads, "BLOCK", 10)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    assert (
        "no room"
        in refused(club.send("GET", "/club/results?format=csv"), 503, "unavailable")["detail"]
    )


def test_the_board_has_each_players_share_of_wins_in_every_format(club):
    for points in 50, 100, 300, 500:
        club.game(Ann=points, Bo=100)
    assert club.rows("/club/stats", "name", "win_rate") == [("Ann", 0.75), ("Bo", 0.5)]
    file = club.send("GET", "/club/stats?format=csv").content.decode("utf-8-sig")
    assert [row["win_rate"] for row in csv.DictReader(io.StringIO(file))] == ["0.75", "0.5"]
    _, ann, bo, *_ = club.send("GET", "/club/stats?format=text&limit=1").text.splitlines()
    assert {"Ann", "75%"} <= set(ann.split())
    assert {"Bo", "50%"} <= set(bo.split())


def test_a_date_is_not_taken_as_if_it_were_a_filter(club):
    problem = refused(club.send("GET", "/club/stats?date=2025-03-02"), 422, "invalid_request")
    assert "since" in problem["detail"]


def test_games_are_listed_by_several_statuses(club):
    finished, playing = club.game(Ann=100, Bo=50).id, club.api.start(key=club.key).id
    last = club.api.start(key=club.key).play("Ann: paper 10000").id
    assert club.game_ids("status=playing,final_round") == [last, playing]
    assert club.game_ids("status=finished&status=final_round") == [last, finished]
    for wrong in "playing,over", "", "playing,":
        refused(club.send("GET", f"/games?status={wrong}"), 422, "invalid_request")


@pytest.mark.parametrize("path", ["/games?limit=1", "/club/results?limit=2"])
def test_the_next_page_holds_when_its_first_game_is_deleted(club, path):
    second, _, _ = (club.game(f"202{year}-01-01T19:00:00Z", Ann=100, Bo=50) for year in (2, 1, 3))
    following = ok(club.send("GET", path))["next"]
    second.send("DELETE")
    items = ok(club.send("GET", following))["items"]
    assert {(it.get("began_at") or it["created_at"])[:4] for it in items} == {"2021"}
    refused(club.send("GET", f"{path}&cursor=7"), 422, "invalid_request")


def test_the_players_and_the_filter_follow_every_change_of_seat(club):
    club.game("2025-01-01T19:00:00Z", Old=50, ann=100)
    game = club.api.start("Ann Bo", club.key)
    ok(game.send("POST /players", name="Cy"))
    ok(game.send("PATCH /players/2", name="Bob"))
    assert club.rows("/club/players?limit=2", "name", "games") == [
        *(("Ann", 2), ("Bob", 1), ("Cy", 1), ("Old", 1))
    ]
    assert (club.game_ids("player=BOB"), club.game_ids("player=Bo")) == ([game.id], [])
    ok(game.send("POST /undo"))
    ok(game.send("DELETE /players/3"))
    assert (club.game_ids("player=Bo"), club.game_ids("player=Cy")) == ([game.id], [])


def test_a_rename_merges_old_games_and_new_until_it_is_taken_back(club):
    first, second = club.game(Aase=500, Bo=50), club.game(Åse=500, Bo=50)
    log, stranger = first.get("/events"), Club(club.api)
    stranger.game(Aase=100, Bo=50)
    rename = ok(club.rename("AASE", "Åse"), 201)
    third = club.game(Aase=500, Bo=50)
    assert club.board() == [("Åse", 3, 3), ("Bo", 0, 3)]
    assert club.rows("/club/players", "name") == [("Bo",), ("Åse",)]
    for name in "åse", "Aase":
        assert club.game_ids(f"player={name}") == [third.id, second.id, first.id]
        assert club.rows(f"/club/results?player={name}", "name") == [("Åse",)] * 3
    assert first.get("/events") == log
    assert stranger.board()[0] == ("Aase", 1, 1)

    assert club.api.all_of("/club/renames", club.key) == [rename]
    refused(stranger.send("DELETE", f"/club/renames/{rename['id']}"), 404, "not_found")
    assert club.send("DELETE", f"/club/renames/{rename['id']}").status_code == 204
    assert club.board() == [("Aase", 2, 2), ("Åse", 1, 1), ("Bo", 0, 3)]


def test_names_that_sat_at_one_table_are_two_people(club):
    unplayed = club.api.start("Ann Anne", club.key)
    assert refused(club.rename("Ann", "anne"), 409, "name_taken")["game"] == unplayed.id
    ok(club.rename("Ann", "Annie"), 201)
    for pair in ("Annie", "Anne"), ("Anne", "Annie"):
        assert refused(club.rename(*pair), 409, "name_taken")["game"] == unplayed.id
    refused(club.rename("Ann", "ANN"), 422, "invalid_request")


def test_a_later_game_that_seats_both_keeps_them_apart(club):
    club.game(Aase=500, Bo=50)
    ok(club.rename("Aase", "Åse"), 201)
    ok(club.rename("Ase", "Åse"), 201)
    both = club.game(Aase=500, Åse=50)
    assert club.board() == [("Aase", 1, 1), ("Åse", 1, 2), ("Bo", 0, 1)]
    for name, totals in ("Aase", [500, 500]), ("Åse", [50, 500]):
        assert club.rows(f"/club/results?player={name}", "total") == [(t,) for t in totals]
    both.send("DELETE")
    club.game(Aase=500, Ase=50)
    assert club.board() == [("Aase", 1, 1), ("Åse", 1, 1), ("Ase", 0, 1), ("Bo", 0, 1)]


@pytest.mark.parametrize(
    ("pairs", "board"),
    [
        ("A>B B>C", {"C": 3}),
        ("B>C A>B", {"C": 3}),
        ("A>B A>B", {"B": 2, "C": 1}),
        ("A>B A>C", {"B": 1, "C": 2}),
        ("A>B B>A", {"A": 2, "C": 1}),
        ("A>B B>C C>A", {"A": 3}),
        ("A>New", {"New": 1, "B": 1, "C": 1}),
    ],
)
def test_renames_chain_and_a_later_one_overrules(club, pairs, board):
    for name in "ABC":
        club.game(**{name: 500, "Bo": 50})
    for pair in pairs.split():
        ok(club.rename(*pair.split(">")), 201)
    assert {name: wins for name, wins, _ in club.board() if wins} == board


def test_taking_back_a_link_of_a_chain_leaves_the_rest(club, monkeypatch):
    monkeypatch.setattr(renames, "MOST_RENAMES", 2)
    club.game(A=500, Bo=50)
    ok(club.rename("A", "B"), 201)
    last = ok(club.rename("B", "C"), 201)
    refused(club.rename("C", "D"), 409, "too_many_renames")
    club.send("DELETE", f"/club/renames/{last['id']}")
    assert club.board()[0] == ("B", 1, 1)


def test_a_game_that_the_club_already_counts_is_imported_uncounted(club):
    game = club.game(Ann=500, Bo=50)
    file = game.get("/export")
    again = club.bring_in(file)
    assert (again.get()["counted"], again.totals) == (False, game.totals)
    assert club.board() == [("Ann", 1, 1), ("Bo", 0, 1)]
    assert Club(club.api).bring_in(file).get()["counted"]
    ok(game.send("PATCH", counted=False))
    assert club.bring_in(file).get()["counted"]


def test_a_repeat_stays_uncounted_whatever_its_log_says(club):
    game = club.game(Ann=500, Bo=50)
    for counted in False, True:
        ok(game.send("PATCH", counted=counted, name="Easter"))
    again = club.bring_in(game.get("/export"))
    assert (again.get()["counted"], again.get()["name"]) == (False, "Easter")
    assert not Club(club.api).bring_in(again.get("/export")).get()["counted"]
    assert ok(again.send("PATCH", counted=True))["counted"]


def test_a_game_that_differs_in_time_players_or_turns_is_no_repeat(club):
    at, other = "2025-01-01T19:00:00Z", Club(club.api)
    club.game(at, Ann=500, Bo=50)
    longer = other.game(at, Ann=450, Bo=50)
    ok(longer.send("POST /undo"))
    longer.play("Ann: paper 50").finish()
    for game in (
        other.game("2025-01-01T19:00:01Z", Ann=500, Bo=50),
        other.game(at, Ann=500, Cy=50),
        longer,
    ):
        assert club.bring_in(game.get("/export")).get()["counted"]


def test_of_imports_at_once_only_one_counts(club):
    file = Club(club.api).game(Ann=500, Bo=50).get("/export")
    with ThreadPoolExecutor(2) as pool:
        games = list(pool.map(club.bring_in, [file] * 6))
    assert sum(game.get()["counted"] for game in games) == 1


def test_games_from_the_first_release_are_found_by_player_and_as_repeats(open_api, tmp_path):
    api = open_api(f"sqlite:///{shutil.copy(FIXTURES / 'database-1.sqlite', tmp_path)}")
    club = Club(api, "farkle_" + "0" * 43)
    _, finished = club.game_ids("player=åse")
    name = Game(api, finished).get()["name"]
    assert club.rows("/club/results?player=åse", "game_name") == [(name,)] != [(None,)]
    refused(club.rename("Dag", "Åse"), 409, "name_taken")
    assert not club.bring_in(Game(api, finished).get("/export")).get()["counted"]


def test_those_who_are_level_on_wins_and_games_are_listed_by_place(club):
    club.game(Ann=50, Bo=100, Cy=300)
    assert club.rows("/club/stats", "name") == [("Cy",), ("Bo",), ("Ann",)]


def test_rivals_follow_the_period_and_merged_names(club):
    def rivals(query):
        columns = "name", "games", "ahead", "behind", "level"
        return club.rows(f"/club/rivals?limit=1&{query}", *columns)

    club.game("2024-01-01T19:00:00Z", Aase=500, Cy=50, Bo=500)
    club.game("2025-01-01T19:00:00Z", Åse=100, CY=300)
    club.game("2025-02-01T19:00:00Z", Bo=100, Dag=300)
    ok(club.game(Åse=100, Bo=50).send("PATCH", counted=False))
    club.api.start("Åse Bo", club.key)
    Club(club.api).game(Åse=100, Bo=50)
    ok(club.rename("Aase", "Åse"), 201)
    assert rivals("player=åse") == rivals("player=Aase") == [("CY", 2, 1, 1, 0), ("Bo", 1, 0, 0, 1)]
    assert rivals("player=Cy") == [("Åse", 2, 1, 1, 0), ("Bo", 1, 0, 1, 0)]
    assert rivals("player=Åse&since=2025-01-01") == [("CY", 1, 0, 1, 0)]
    assert rivals("player=Nobody") == []
    refused(club.send("GET", "/club/rivals"), 422, "invalid_request")
