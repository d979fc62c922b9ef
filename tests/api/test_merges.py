"""Merging, renaming and erasing a club, and its named rules."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.store.admin import audit
from scorekeeper.store.clubs import results
from scorekeeper.store.clubs.rule_sets import MOST_RULE_SETS
from scorekeeper.store.database import Unavailable

from ..support.client import Game, bearer, ok, refused
from ..support.club import Club

AT = "2025-01-01T19:00:00Z"


def test_a_merge_moves_every_game_with_its_id_and_its_scoring_links(api):
    club, other = Club(api), Club(api)
    club.game(Ann=500, Bo=50)
    finished = other.game(Bo=500, Cy=50)
    link = api.add_key(other.key, game=finished.id)["key"]
    playing = finished.rematch().play("Cy: paper 300")
    ended = [other.key, *(api.add_key(other.key, watch=watch)["key"] for watch in (False, True))]
    member = Club(api, api.add_key(club.key)["key"])
    before = playing.get()

    assert ok(member.merge(other)) == ok(member.send("GET", "/club"))
    assert club.board() == [("Ann", 1, 1), ("Bo", 1, 2), ("Cy", 0, 1)]
    assert playing.get() == before
    for key in ended:
        refused(api.get("/club", headers=bearer(key)), 401, "unauthorized")
    Game(api, playing.id, link).play("Bo: paper 50")
    Game(api, playing.id, member.key).finish()
    assert club.board() == [("Ann", 1, 1), ("Cy", 1, 2), ("Bo", 1, 3)]
    assert (finished.id,) in club.rows("/club/keys", "game")
    assert audit.difference(api.store.database, finished.id) is None


def test_a_merge_takes_only_the_owners_key_of_another_club(api):
    club, other = Club(api), Club(api)
    other.game(Bo=500, Cy=50)
    member = api.add_key(other.key)["key"]
    for key, code in (member, "not_owner"), (club.key, "same_club"), ("\ud800", "unknown_key"):
        body = b'{"key": "%s"}' % key.encode(errors="backslashreplace")
        problem = refused(club.send("POST", "/club/merges", content=body), 422, "invalid_request")
        assert problem["errors"][0]["code"] == code
    watcher = Club(api, api.add_key(club.key, watch=True)["key"])
    refused(watcher.merge(other), 403, "forbidden")
    assert (club.board(), len(other.board())) == ([], 2)


def test_renames_and_named_rules_come_along_unless_they_clash(api):
    club, other = Club(api), Club(api)
    club.game(Per=500, Pär=50)
    for name, read_as in ("Aase", "Åse"), ("Bob", "Bo"):
        ok(club.rename(name, read_as), 201)
    for name, read_as in ("aase", "Ase"), ("Bo", "Bob"), ("Per", "Pär"), ("Åse", "Mor"):
        ok(other.rename(name, read_as), 201)
    other.game(Aase=500, Bob=50)
    club.save_rules("Cabin", target=5000)
    other.save_rules("CABIN", target=2000)
    other.save_rules("Pub", target=3000)

    ok(club.merge(other))
    assert club.rows("/club/renames", "from") == [("Aase",), ("Bob",), ("Åse",)]
    assert club.board() == [("Mor", 1, 1), ("Per", 1, 1), ("Bo", 0, 1), ("Pär", 0, 1)]
    named = club.rows("/club/rule-sets", "name", "rules")
    assert [(name, rules["target"]) for name, rules in named] == [("Cabin", 5000), ("Pub", 3000)]


def test_a_game_that_both_clubs_count_is_counted_once(api):
    club, other = Club(api), Club(api)
    for one in club, other, other:
        one.game(AT, Ann=500, Bo=50)
    other.game(AT, Ann=50, Bo=500)
    assert ok(club.merge(other))["games"] == 4
    assert club.board() == [("Ann", 2, 3), ("Bo", 1, 3)]


def test_a_merge_that_fails_at_its_last_step_changes_neither_club(api, monkeypatch):
    def fail(*_):
        raise Unavailable("the disk is full")

    club, other = Club(api), Club(api)
    for one in club, other:
        one.game(AT, Ann=500, Bo=50)
    with monkeypatch.context() as patch:
        patch.setattr(results, "save", fail)  # which leaving out the second copy calls
        refused(club.merge(other), 503, "unavailable")
    assert club.board() == other.board() == [("Ann", 1, 1), ("Bo", 0, 1)]
    assert ok(club.merge(other))["games"] == 2
    assert club.board() == [("Ann", 1, 1), ("Bo", 0, 1)]


def test_a_start_that_is_retried_after_a_merge_starts_no_second_game(api):
    club, other = Club(api), Club(api)

    def start(one):
        headers = bearer(one.key) | {"Idempotency-Key": "a key of sixteen or more"}
        return ok(api.post("/games", json={"players": ["A", "B"]}, headers=headers), 201)["id"]

    first = start(other)
    ok(club.merge(other))
    assert start(club) == first


def test_games_that_end_while_their_club_is_merged_all_count(api):
    club, other = Club(api), Club(api)
    games = [api.start(key=other.key).play("Ann: paper 300") for _ in range(8)]
    for game in games:
        game.key = api.add_key(other.key, game=game.id)["key"]
    with ThreadPoolExecutor(9) as pool:
        ends = [pool.submit(game.send, "POST /finish") for game in games[:4]]
        merged = pool.submit(club.merge, other)
        ends += [pool.submit(game.send, "POST /finish") for game in games[4:]]
    ok(merged.result())
    assert [end.result().status_code for end in ends] == [200] * 8
    assert club.board() == [("Ann", 8, 8)]


def test_only_the_owner_renames_or_erases_a_club(api):
    club = Club(api)
    member = Club(api, api.add_key(club.key)["key"])
    refused(member.send("PATCH", "/club", json={"name": "Mine"}), 403, "forbidden")
    refused(member.send("DELETE", "/club"), 403, "forbidden")
    refused(club.send("PATCH", "/club", json={"name": " "}), 422, "invalid_request")
    assert ok(club.send("PATCH", "/club", json={"name": " Bergs "}))["name"] == "Bergs"
    assert ok(member.send("GET", "/club"))["name"] == "Bergs"


def fill_with_secrets(club):
    """Every text in the club holds the word "secret". Gives its games."""
    api, first = club.api, club.game(SecretAnn=500, SecretBo=50)
    deleted = first.rematch().finish()
    last = deleted.rematch()
    assert deleted.send("DELETE ").status_code == 204
    ok(last.send("PATCH ", {"Idempotency-Key": "secret"}, name="Secret night"))
    ok(last.send("POST /adjustments", player=1, points=50, note="A secret note"))
    results = "Date,SecretCy,SecretDi\n" + "".join(f"2020-01-{d},500,50\n" for d in range(13, 29))
    ok(club.send("POST", "/club/results", content=results))
    ok(club.rename("SecretEd", "SecretAnn"), 201)
    ok(club.send("PATCH", "/club", json={"name": "Secret club"}))
    club.save_rules("Secret rules")
    api.add_key(club.key, label="Secret phone")
    return first, deleted, last


def test_erasing_a_club_leaves_other_clubs_alone(api):
    club, other = Club(api), Club(api)
    games = fill_with_secrets(club)
    other.game(Ann=500, Bo=50)
    with games[-1].stream() as events:
        next(event for event in events if "data" in event)
        assert club.send("DELETE", "/club").status_code == 204
        assert "deleted" in [event.get("event") for event in events]
    refused(club.send("GET", "/club"), 401, "unauthorized")
    for game in games:
        assert "instead" not in refused(api.get(game.path), 404, "not_found")
    assert other.board() == [("Ann", 1, 1), ("Bo", 0, 1)]


def test_an_erased_club_leaves_no_name_in_the_files(open_api, sqlite_url, tmp_path):
    api = open_api(sqlite_url)
    club, merged = Club(api), Club(api)
    fill_with_secrets(club)
    fill_with_secrets(merged)
    ok(club.merge(merged))

    def files_with_a_name():
        return [file.name for file in tmp_path.iterdir() if b"secret" in file.read_bytes().lower()]

    assert files_with_a_name()
    assert club.send("DELETE", "/club").status_code == 204
    assert files_with_a_name() == []


def test_any_phone_of_the_club_keeps_replaces_and_deletes_named_rules(api):
    club, other = Club(api), Club(api)
    member = Club(api, api.add_key(club.key)["key"])
    watcher = Club(api, api.add_key(club.key, watch=True)["key"])
    first = club.save_rules("cabin", preset="zilch", combinations=[{"dice": "222", "points": 2000}])
    assert api.start(key=club.key, **first["rules"]).get()["rules"] == first["rules"]
    member.save_rules("Pub")
    again = member.save_rules("Cabin", target=5000)
    assert (again["id"], again["rules"]["preset"]) == (first["id"], "standard")
    assert club.rows("/club/rule-sets?limit=1", "name") == [("Cabin",), ("Pub",)]

    bad = {"name": "Pub", "rules": {"target": 5025}}
    refused(club.send("POST", "/club/rule-sets", json=bad), 422, "invalid_request")
    path = f"/club/rule-sets/{first['id']}"
    refused(other.send("DELETE", path), 404, "not_found")
    refused(watcher.send("DELETE", path), 403, "forbidden")
    assert member.send("DELETE", path).status_code == 204
    assert club.rows("/club/rule-sets", "name") == [("Pub",)]
    assert other.rows("/club/rule-sets", "name") == []


def test_a_full_club_still_replaces_a_set(api):
    club = Club(api)
    for number in range(MOST_RULE_SETS):
        club.save_rules(str(number))
    more = {"name": "One more", "rules": {}}
    refused(club.send("POST", "/club/rule-sets", json=more), 409, "too_many_rule_sets")
    assert club.save_rules("7", target=5000)["rules"]["target"] == 5000


@pytest.mark.parametrize("how", ["merge", "archive"])
@pytest.mark.parametrize("result_arrives", [True, False])
def test_a_game_in_one_clubs_app_and_the_others_spreadsheet_counts_once(api, how, result_arrives):
    played, written = Club(api), Club(api)
    played.game("2025-01-02T01:30:00Z", Ann=1200, Bo=300)  # the evening before, in New York
    file = "Date,Ann,Bo\n2025-01-01,1200,300\n2025-03-01,1200,300\n"
    ok(written.send("POST", "/club/results", content=file))
    club, other = (played, written) if result_arrives else (written, played)
    if how == "merge":
        ok(club.merge(other))
    else:
        assert [ok(club.add_archive(other.archive()))["added"] > 0 for _ in "12"] == [True, False]
    assert club.rows("/club/stats", "name", "games", "turns") == [("Ann", 2, 1), ("Bo", 2, 1)]


@pytest.mark.parametrize("corrected_arrives", [True, False])
def test_of_a_game_and_its_copy_the_corrected_one_counts(api, corrected_arrives):
    club, copy = Club(api), Club(api)
    game = club.game(AT, Ann=500, Bo=50)
    ok(copy.add_archive(club.archive()))
    ok(game.send("PUT /turns/2", points=600))
    stays, ends = (copy, club) if corrected_arrives else (club, copy)
    ok(stays.merge(ends))
    assert stays.board() == [("Bo", 1, 1), ("Ann", 0, 1)]


def test_of_a_game_in_play_and_its_copy_only_the_original_will_count(api):
    club, copy = Club(api), Club(api)
    game = api.start(key=club.key).play("Ann: paper 300")
    ok(copy.add_archive(club.archive()))
    ok(copy.merge(club))
    assert [id for id, counted in copy.rows("/games", "id", "counted") if counted] == [game.id]


@pytest.mark.parametrize("how", ["merge", "archive"])
def test_a_result_counts_once_under_a_merged_name_and_in_another_time_zone(api, how):
    club, other = Club(api), Club(api)
    file = "Date,{},Bo\n2025-01-01 19:30,1200,300\n2025-01-02,1200,300\n"
    ok(club.send("POST", "/club/results?time_zone=Europe/Oslo", content=file.format("Ann")))
    ok(other.send("POST", "/club/results", content=file.format("Mum") + "2025-01-03,1200,300\n"))
    ok(other.rename("Mum", "Ann"), 201)
    ok(club.merge(other) if how == "merge" else club.add_archive(other.archive()))
    assert club.board() == [("Ann", 3, 3), ("Bo", 0, 3)]


def test_an_imported_game_takes_the_place_of_its_old_result(api):
    club = Club(api)
    ok(club.send("POST", "/club/results", content="Date,Ann,Bo\n2025-01-01,1200,300\n"))
    club.bring_in(Club(api).game(AT, Ann=1200, Bo=300).get("/export"))
    assert club.rows("/club/stats", "name", "games", "turns") == [("Ann", 1, 1), ("Bo", 1, 1)]


@pytest.mark.parametrize(
    ("began", "games"),
    [
        ("0001-01-01T00:00:00Z", 2),
        ("2024-12-31T05:59:59.999Z", 2),
        ("2024-12-31T06:00:00Z", 1),
        ("2025-01-02T18:00:00Z", 1),
        ("2025-01-02T18:00:00.001Z", 2),
        ("9999-12-31T23:59:59Z", 2),
    ],
)
def test_an_import_matches_only_an_old_result_within_30_hours(api, began, games):
    club, file = Club(api), Club(api).game(AT, Ann=1200, Bo=300).get("/export")
    ok(club.send("POST", "/club/results", content="Date,Ann,Bo\n2025-01-01,1200,300\n"))
    club.bring_in(file | {"events": [event | {"at": began} for event in file["events"]]})
    assert club.rows("/club/stats", "name", "games") == [("Ann", games), ("Bo", games)]


def test_a_spreadsheet_that_both_clubs_have_is_one_upload(api):
    club, other = Club(api), Club(api)
    for one in club, other:
        ok(one.send("POST", "/club/results", content="Date,Ann,Bo\n2025-01-01,1200,300\n"))
    assert ok(club.merge(other))["games"] == 1
    assert club.rows("/club/uploads", "games") == [(1,)]
