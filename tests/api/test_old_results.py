import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from scorekeeper.store.admin import audit
from scorekeeper.store.clubs import leaderboard

from ..support import FIXTURES
from ..support.client import Game, bearer, ok, refused
from ..support.club import Club

SHEET = "Date,Game,Åse,Bo,Cy\n2020-01-02,,7300,10100,10100\n2019-12-24,Jul,10250,-50,\n"
RESULT = "game_name", "began_at", "day", "name", "rank", "total", "won"


@pytest.fixture
def club(api):
    return Club(api)


def send(club, file, query=""):
    return club.send("POST", f"/club/results?{query}", content=file)


def counts(club, file, query=""):
    answer = ok(send(club, file, query))
    return answer["added"], answer["skipped"]


def many(games):
    days = (date(2000, 1, 1) + timedelta(day) for day in range(games))
    return "Date,Ann,Bo\n" + "".join(f"{day},100,50\n" for day in days)


def test_a_dry_run_tells_what_the_real_one_does(club):
    read = ok(send(club, SHEET, "dry_run=true"))
    assert club.game_ids("") == []
    assert (read["added"], read["upload"], read["players"]) == (2, None, ["Åse", "Bo", "Cy"])
    assert [(it["heading"], it["role"]) for it in read["columns"]] == [
        *(("Date", "date"), ("Game", "game"), ("Åse", "total"), ("Bo", "total"), ("Cy", "total"))
    ]
    assert read["games"][0]["winners"] == ["Bo", "Cy"]
    assert read["games"][1] == {
        **{"name": "Jul", "day": "2019-12-24", "began_at": None, "winners": ["Åse"]},
        "players": [{"name": "Åse", "total": 10250}, {"name": "Bo", "total": -50}],
    }
    assert ok(send(club, SHEET)) | {"upload": None} == read
    records = [(it["name"], it["wins"], it["games"]) for it in read["records"]]
    assert sorted(records) == sorted(club.board())
    assert counts(club, SHEET, "dry_run=true") == counts(club, SHEET) == (0, 2)


def test_old_games_count_for_wins_and_points_but_not_for_turns(club):
    club.game(Åse=350, Bo=50)
    ok(send(club, SHEET))
    figures = "name", "games", "wins", "points", "average_rank", "turns", "best_turn"
    assert club.rows("/club/stats", *figures) == [
        ("Åse", 3, 2, 17900, pytest.approx(5 / 3), 1, 350),
        ("Cy", 1, 1, 10100, 1, 0, None),
        ("Bo", 3, 1, 10100, pytest.approx(5 / 3), 1, 50),
    ]


def test_old_games_are_listed_by_when_they_were_played(club, monkeypatch):
    club.game("2019-12-31T20:00:00Z", Ann=100, Bo=50)
    club.game("2025-01-01T20:00:00Z", Ann=100, Bo=50)
    ok(send(club, SHEET))
    days = ["2025-01-01", "2020-01-02", "2019-12-31", "2019-12-24"]
    assert [at[:10] for (at,) in club.rows("/games?limit=1", "created_at")] == days
    results = club.rows("/club/results?limit=2", "began_at")
    assert [at[:10] for (at,) in results] == sorted([*days, *days, days[1]], reverse=True)
    whole = club.send("GET", "/club/results?format=csv").text
    monkeypatch.setattr(leaderboard, "ROWS_AT_A_TIME", 4)
    assert club.send("GET", "/club/results?format=csv").text == whole


def test_deleting_each_page_of_games_reaches_them_all(club):
    club.game(Ann=100, Bo=50)
    ok(send(club, SHEET))
    path = "/games?limit=1"
    while path:
        page = ok(club.send("GET", path))
        club.send("DELETE", f"/games/{page['items'][0]['id']}")
        path = page["next"]
    assert club.game_ids("") == []


def test_one_faulty_cell_keeps_the_whole_file_out(club):
    problem = refused(send(club, SHEET + "soon,,100,2\x1b[0m,300\n"), 422, "invalid_results")
    assert [(e["pointer"], e["code"], e["value"]) for e in problem["errors"]] == [
        ("/4/A", "bad_date", "soon"),
        ("/4/D", "bad_total", "2\x1b[0m"),
    ]
    assert "Row 4, column D ('2\\x1b[0m'): A total is" in problem["detail"]
    assert club.game_ids("") == []


def test_dates_that_read_both_ways_need_their_order(club):
    file = "Date,Ann,Bo\n1/2/2020,100,50"
    assert "dates=dmy" in refused(send(club, file), 422, "invalid_results")["detail"]
    ok(send(club, file, "dates=mdy"))
    assert club.rows("/games", "created_at") == [("2020-01-02T12:00:00.000Z",)]


def test_only_a_key_that_makes_games_brings_results_in(api, club):
    refused(api.post("/club/results", content=SHEET), 401, "unauthorized")
    for kind in {"watch": True}, {"game": club.game(Ann=50, Bo=50).id}:
        key = ok(club.send("POST", "/club/keys", json=kind), 201)["key"]
        refused(send(Club(api, key), SHEET), 403, "forbidden")
    invited = ok(club.send("POST", "/club/keys", json={}), 201)["key"]
    assert counts(Club(api, invited), SHEET) == (2, 0)


@pytest.mark.parametrize("language", ["en", "nb"])
@pytest.mark.parametrize("separator", ["comma", "semicolon"])
def test_our_own_file_comes_back_whole(api, club, language, separator):
    odd = club.game(**dict.fromkeys("ABCDEF", 50))
    for id, name in enumerate(["=1+1", "'=1+1", "a;-b", "a,@b", "'Bo", 'Sum "x"'], 1):
        ok(odd.send(f"PATCH /players/{id}", name=name))
    ok(odd.send("PATCH", name="+Påske"))
    for _ in range(2):
        club.game("2025-01-01T19:00:00Z", Aase=100, Bo=50)
    api.start(key=club.key, ties="first_to_reach").play("Ann: paper 50", "Bo: paper 50").finish()
    club.game(**{"A B": 50, "A  B": 100})
    ok(send(club, "Date,Ann,Bo\n2020-01-01,137,0", "columns=date,total,total&zeros=played"))
    ok(club.rename("Aase", "Åse"), 201)
    query = f"format=csv&language={language}&separator={separator}"
    file, other = club.send("GET", f"/club/results?{query}").content, Club(api)
    assert (counts(club, file), counts(other, file), counts(other, file)) == (
        (0, 6),
        (6, 0),
        (0, 6),
    )
    assert other.rows("/club/results", *RESULT) == club.rows("/club/results", *RESULT)


def test_a_game_that_ended_after_one_turn_does_not_keep_our_own_file_out(api, club):
    api.start(key=club.key).play("Ann: paper 50").finish()
    club.game(Ann=100, Bo=50)
    assert counts(Club(api), club.send("GET", "/club/results?format=csv").content) == (1, 1)


def test_a_game_is_known_again_by_its_day_its_people_and_their_totals(club):
    game = club.game("2020-01-01T23:00:00Z", Aase=100, Bo=50)
    ok(club.rename("Aase", "Åse"), 201)
    assert counts(club, "Date,BO,åse\n2020-01-01,50,100") == (0, 1)
    rows = "2020-01-01,100,50", "2020-01-02,50,100"
    assert counts(club, "\n".join(["Date,Bo,Åse", *rows])) == (2, 0)
    ok(game.send("PATCH", counted=False))
    assert counts(club, "Date,Bo,Åse\n2020-01-01,50,100") == (1, 0)


@pytest.mark.parametrize(
    ("began", "query"),
    [
        ("2020-01-01T19:30:00-05:00", "time_zone=America/New_York"),
        ("2020-01-01T19:30:00-05:00", ""),
        ("2020-01-01T09:00:00+13:00", "time_zone=Pacific/Auckland"),
        ("2020-01-02T00:30:00+01:00", "time_zone=Europe/Oslo"),
    ],
)
def test_a_game_that_is_in_both_the_app_and_the_file_counts_once(club, began, query):
    club.game(began, Ann=100, Bo=50)
    assert counts(club, "Date,Ann,Bo\n2020-01-01,100,50", query) == (0, 1)


def test_equal_games_of_one_file_all_count_but_only_once(club):
    file = "Date,Ann,Bo\n" + "2020-01-01,100,50\n" * 30
    club.game("2020-01-01T19:00:00Z", Ann=100, Bo=50)
    assert (counts(club, file), counts(club, file)) == ((29, 1), (0, 30))


def test_a_day_is_that_day_in_every_time_zone(api, club):
    file = "Date,Ann,Bo\n2019-12-31,100,50\n2020-01-01 13:00,50,100"
    ok(send(club, file, "time_zone=Europe/Oslo"))
    timed, dated = club.api.all_of("/games", club.key)
    assert (dated["day"], "day" in timed) == ("2019-12-31", False)
    assert timed["created_at"].startswith("2020-01-01T12:00:00")
    for offset in "%2B14:00", "Z", "-12:00":
        last_day = f"since=2019-12-31T00:00:00{offset}&until=2020-01-01T00:00:00{offset}"
        assert club.game_ids(last_day) == [dated["id"]]
        assert dated["id"] not in club.game_ids(f"since=2020-01-01T00:00:00{offset}")
    other = Club(api)
    other.bring_in(Game(api, dated["id"]).get("/export"))
    assert other.rows("/club/results", "day") == [("2019-12-31",)] * 2


@pytest.mark.parametrize(
    "query",
    [
        *("time_zone=Oslo", "time_zone=../x", "time_zone=Europe", "time_zone=", "time_zone=%00"),
        *("columns=date,totl", "columns=", "date=soon", "zeros=no", "file_name=%1b"),
    ],
)
def test_a_parameter_that_makes_no_sense_is_named(club, query):
    problem = refused(send(club, SHEET, query), 422, "invalid_request")
    assert problem["errors"][0]["pointer"].startswith("/" + query.partition("=")[0])


def test_a_doubt_comes_with_the_proposal_that_settles_it(club):
    file = "Date,Ann,Bo,Gap\n2020-01-01,900,200,700\n2020-01-02,100,350,250"
    problem = refused(send(club, file), 422, "invalid_results")
    assert [(it["pointer"], it["code"]) for it in problem["errors"]] == [("/1/D", "worked_out")]
    roles = ",".join(column["role"] for column in problem["columns"])
    assert f"columns={roles}" in problem["detail"]
    assert (club.board(), counts(club, file, f"columns={roles}")) == ([], (2, 0))
    assert club.board() == [("Ann", 1, 2), ("Bo", 1, 2)]


def test_an_upload_is_taken_back_and_nothing_else_with_it(api, club):
    played = club.game("2000-01-01T19:00:00Z", Ann=100, Bo=50).id
    kept = ok(send(club, SHEET, "file_name=jul.csv"))["upload"]
    board = club.board()
    wrong = ok(send(club, many(30)))["upload"]
    assert ok(send(club, many(30)))["upload"] is None
    Game(api, club.game_ids("until=2001-01-01")[0], club.key).send("DELETE")
    assert club.rows(
        "/club/uploads?limit=1", "id", "file_name", "games", "first_day", "last_day"
    ) == [
        (wrong, None, 28, "2000-01-02", "2000-01-29"),
        (kept, "jul.csv", 2, "2019-12-24", "2020-01-02"),
    ]
    rematch = ok(
        Game(api, club.game_ids("until=2001-01-01")[0], club.key).send("POST /rematch"), 201
    )

    invited = Club(api, ok(club.send("POST", "/club/keys", json={}), 201)["key"])
    refused(invited.send("DELETE", f"/club/uploads/{wrong}"), 403, "forbidden")
    refused(Club(api).send("DELETE", f"/club/uploads/{wrong}"), 404, "not_found")
    assert Club(api).rows("/club/uploads", "id") == []
    assert club.send("DELETE", f"/club/uploads/{wrong}").status_code == 204
    assert (club.board(), club.rows("/club/uploads", "id")) == (board, [(kept,)])
    assert {played, rematch["id"]} < set(club.game_ids(""))
    refused(club.send("DELETE", f"/club/uploads/{wrong}"), 404, "not_found")


def test_a_repeat_after_a_lost_reply_gets_the_same_answer(api, club):
    headers = bearer(club.key) | {"Idempotency-Key": "once"}
    first, again, other = (
        ok(api.post("/club/results", content=file, headers=headers))
        for file in (SHEET, SHEET, many(3))
    )
    assert (again, first["added"], other["added"]) == (first, 2, 3)
    assert club.rows("/club/uploads", "games") == [(3,), (2,)]


def test_a_file_that_is_sent_twice_at_once_counts_once(club):
    with ThreadPoolExecutor(2) as pool:
        added = [added for added, _ in pool.map(counts, [club] * 2, [many(60)] * 2)]
    assert (sum(added), club.board()) == (60, [("Ann", 60, 60), ("Bo", 0, 60)])


def test_an_old_game_is_a_game_like_any_other(api, club):
    ok(send(club, SHEET))
    game = Game(api, club.game_ids("")[-1], club.key)
    shown = game.get()
    assert (shown["status"], shown["winners"], shown["allowed"]) == ("finished", [1], ["rematch"])
    assert game.get("/turns")["items"] == game.get("/review")["turns"] == []
    assert [player["turns"] for player in game.get("/stats")["players"]] == [0, 0]
    assert "10250" in api.get(f"/games/{game.id}/scoresheet").text
    assert "Åse wins" in api.get(f"/games/{game.id}?format=text").text
    refused(game.send("POST /undo"), 409, "nothing_to_undo")
    refused(game.send("POST /turns", points=100), 409, "game_finished")
    ok(game.send("PATCH", counted=False))
    assert club.board()[-1] == ("Åse", 0, 1)
    ok(game.send("POST /undo"))
    assert ("Åse", 1, 2) in club.board()
    ok(game.send("POST /rematch"), 201)
    assert audit.difference(api.store.database, game.id) is None
    assert game.send("DELETE").status_code == 204


def test_an_old_games_export_is_imported_and_counted_once(club):
    file = json.loads((FIXTURES / "export-2-result.json").read_text(encoding="utf-8"))
    game = club.bring_in(file)
    assert (game.totals, game.get()["winners"]) == ({"Åse": 10275, "Bo": -50}, [1])
    assert game.get("/export")["events"] == file["events"]
    assert not club.bring_in(file).get()["counted"]
    assert game.get()["day"] == "2019-12-24"
    assert counts(club, SHEET.replace("10250", "10275"), "columns=date,game,total,total,total") == (
        1,
        1,
    )
