"""A whole club as one file, out and in."""

import io
import json
import zipfile
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from scorekeeper.api.http import archives
from scorekeeper.api.routes import archive as routes
from scorekeeper.store.admin import audit

from ..support import FIXTURES
from ..support.client import Game, ok, refused
from ..support.club import Club

OLD_RESULTS = """Date,Åse,Bo
2019-12-24,10250,8400
2019-12-24,10250,8400
2020-01-02,7300,10100
"""


def fill(club):
    """Gives the game that is in play, which is the last of three in its evening."""
    first = club.api.start("Aase Bo Cy", club.key, preset="zilch")
    first.play("Aase: 111234 keep 111, 523 bank", "Bo: 122346 keep 1, 22346", "Cy: paper 400")
    ok(first.send("PUT /turns/3", points=450))
    ok(first.send("PATCH ", name="Cabin", rules={"target": 5000}))
    second = first.finish().rematch().play("Bo: paper 600").finish()
    ok(club.game(Åse=50, Bo=500).send("PATCH ", counted=False))
    ok(club.send("POST", "/club/results", content=OLD_RESULTS))
    ok(club.rename("Aase", "Åse"), 201)
    club.save_rules("Cabin", target=5000, combinations=[{"dice": "222", "points": 2000}])
    return second.rematch().play("Cy: paper 350")


def history(club):
    """All that the club shows, with each game's place in the list for its id."""
    games = club.api.all_of("/games", club.key)
    exports = [Game(club.api, game["id"]).get("/export") for game in games]
    lists = "stats", "results", "players", "rivals?player=Bo", "uploads"
    shown = [games, exports, *(club.api.all_of(f"/club/{name}", club.key) for name in lists)]
    shown += club.rows("/club/renames", "from", "to"), club.rows("/club/rule-sets", "name", "rules")
    text = json.dumps(shown)
    for place, game in enumerate(games):
        text = text.replace(game["id"], f"game {place}")
    return json.loads(text)


def unpacked(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as file:
        return {name: file.read(name) for name in file.namelist()}


def packed(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as file:
        for name, data in files.items():
            file.writestr(name, data)
    return archive.getvalue()


def added(club, archive):
    reply = ok(club.add_archive(archive))
    return reply["added"], reply["skipped"]


@pytest.fixture(scope="module")
def full(api):
    """A club that no test changes."""
    club = Club(api)
    club.playing = fill(club)
    return club


def test_a_club_is_the_same_on_another_server(full, open_api, sqlite_url):
    api = open_api(sqlite_url)
    there, back = Club(api), Club(full.api)
    assert added(there, full.archive()) == (7, 0)
    assert history(there) == history(full)
    assert added(back, there.archive()) == (7, 0)
    assert history(back) == history(full)
    assert {audit.difference(api.store.database, id) for id in there.game_ids("")} == {None}

    playing, _, first = (Game(api, id) for id in there.game_ids("player=Cy"))
    playing.key = api.add_key(there.key, game=first.id)["key"]
    assert playing.play("Aase: paper 500").totals["Aase"] == 500


def test_it_holds_ordinary_exports_and_no_way_in(full):
    files = unpacked(full.archive())
    exports = [json.loads(data) for name, data in files.items() if name.startswith("games/")]
    assert full.playing.get("/export") in exports
    text = b"".join(files.values()).decode()
    assert [secret for secret in (full.key, *full.game_ids("")) if secret in text] == []


def test_only_the_owner_takes_it_out_or_brings_it_in(api):
    club = Club(api)
    member = Club(api, api.add_key(club.key)["key"])
    refused(member.send("GET", "/club/archive"), 403, "forbidden")
    refused(member.add_archive(club.archive()), 403, "forbidden")
    assert added(club, club.archive()) == (0, 0)


def test_sent_again_it_adds_nothing_even_after_more_play(api, full):
    club, archive = Club(api), full.archive()
    added(club, archive)
    (playing,) = club.game_ids("status=playing")
    Game(api, playing, club.key).play("Aase: paper 500")
    before = history(club)
    assert added(full, archive) == (0, 7)
    assert added(club, archive) == (0, 7)
    assert history(club) == before


def test_a_later_archive_brings_the_games_up_to_date(api):
    old, new = Club(api), Club(api)
    playing = fill(old)
    added(new, old.archive())
    last = playing.play("Aase: paper 500").finish().rematch()
    assert added(new, old.archive()) == (2, 6)
    assert history(new) == history(old)

    newest = Game(api, new.game_ids("")[0], new.key).play("Aase: paper 300")
    last.play("Aase: paper 400", "Bo: paper 300")
    assert added(new, old.archive()) == (0, 8)
    assert newest.totals["Aase"] == 300


def test_a_deleted_game_comes_back_into_its_evening(api):
    club = Club(api)
    first = club.game(Ann=500, Bo=50)
    rematch, archive = first.rematch(), club.archive()
    assert first.send("DELETE ").status_code == 204
    assert added(club, archive) == (1, 1)
    assert club.rows("/games", "rematch") == [(None,), (rematch.id,)]


def test_games_that_came_another_way_are_not_counted_twice(api, full):
    club = Club(api)
    ok(club.send("POST", "/club/results", content="\n".join(OLD_RESULTS.splitlines()[:2])))
    club.bring_in(Game(api, full.game_ids("player=Cy")[-1]).get("/export"))
    assert added(club, full.archive()) == (5, 2)
    assert added(club, full.archive()) == (0, 7)
    assert api.all_of("/club/stats", club.key) == api.all_of("/club/stats", full.key)


def test_a_club_merged_with_its_own_copy_keeps_every_game_in_its_archive(api):
    club, copy, third = Club(api), Club(api), Club(api)
    club.game(Ann=500, Bo=50)
    added(copy, club.archive())
    ok(copy.merge(club))
    assert added(third, copy.archive()) == (2, 0)
    assert third.board() == [("Ann", 1, 1), ("Bo", 0, 1)]


def test_an_archive_that_was_unpacked_and_packed_again_is_the_same(api, full):
    files, club = unpacked(full.archive()), Club(api)
    again = {f"farkle-club/{name}": b"\xef\xbb\xbf" + data for name, data in files.items()}
    again |= {f"__MACOSX/farkle-club/._{name}": b"\0" for name in files}
    assert added(club, packed(again, zipfile.ZIP_STORED)) == (7, 0)
    assert history(club) == history(full)


def edited(name, edit):
    """Makes a damaged archive, by an edit to the last JSON file whose name begins so."""

    def damage(files):
        chosen = max(file for file in files if file.startswith(name))
        content = json.loads(files[chosen])
        edit(content)
        return packed(files | {chosen: json.dumps(content)})

    return damage


def in_a_circle(index):
    index["games"][0]["rematch_of"] = index["games"][1]["origin"]


@pytest.mark.parametrize(
    ("damage", "code", "says"),
    [
        (lambda _: b"Date,Ann,Bo", "damaged", "not a ZIP"),
        (lambda files: packed(files)[:-100], "damaged", "cut short"),
        (lambda _: packed({"photo.jpg": b""}), "damaged", "club.json"),
        (lambda files: packed({"club.json": files["club.json"]}), "damaged", "is missing"),
        (lambda files: packed(files | {"club.json": b"{"}), "damaged", "JSON"),
        (lambda files: packed(files, zipfile.ZIP_BZIP2), "damaged", "method"),
        (lambda files: packed(files, 0).replace(b"10100", b"10150"), "damaged", "is damaged"),
        (edited("club", in_a_circle), "damaged", "rematches"),
        (edited("club", lambda index: index["games"].extend(index["games"])), "damaged", "twice"),
        (edited("games", lambda game: game["events"][1].update(version=9)), "damaged", "Entry 2"),
        (edited("games", lambda game: game.update(format_version=99)), "newer_release", "newer"),
        (edited("club", lambda i: i.update(format_version=2, more=1)), "newer_release", "newer"),
        (lambda files: packed(files | {"club.json": b" " * 2**25}), "too_large", "16 MiB"),
        (lambda files: packed(files) + b"PK\x01\x02" * 50_000, "too_large", "20000 games"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause_and_adds_nothing(api, full, damage, code, says):
    club = Club(api)
    empty = history(club)
    problem = refused(club.add_archive(damage(unpacked(full.archive()))), 422, "invalid_archive")
    assert (problem["errors"][0]["code"], says in problem["detail"]) == (code, True), problem
    assert history(club) == empty


def test_the_games_together_have_a_limit_when_unpacked(api, full, monkeypatch):
    monkeypatch.setattr(archives, "MOST_UNPACKED", 4000)
    problem = refused(Club(api).add_archive(full.archive()), 422, "invalid_archive")
    assert problem["errors"][0]["code"] == "too_large"


def test_an_archive_that_is_cut_short_is_finished_by_sending_it_again(api, full, monkeypatch):
    club, archive, seconds = Club(api), full.archive(), count(step=routes.MOST_SECONDS / 2.5)
    # By this clock each request has time for two games, which parts the evening of three.
    monkeypatch.setattr(routes, "time", SimpleNamespace(thread_time=lambda: next(seconds)))
    for games in 2, 4, 6:
        refused(club.add_archive(archive), 503, "unavailable")
        assert len(club.game_ids("")) == games
    assert added(club, archive) == (1, 6)
    assert history(club) == history(full)


def test_any_damaged_byte_is_refused_or_harmless(api):
    club, chance = Club(api), Random(1)
    club.game(Ann=500, Bo=50)
    archive = club.archive()
    for place in [*range(60), *range(len(archive) - 170, len(archive))]:
        damaged = bytearray(archive)
        damaged[place] ^= chance.randrange(1, 256)
        reply = club.add_archive(bytes(damaged))
        assert reply.status_code == 422 or ok(reply) == {"added": 0, "skipped": 1}


def test_the_first_format_opens(api):
    club = Club(api)
    assert added(club, (FIXTURES / "archive-1.zip").read_bytes()) == (7, 0)
    assert club.rows("/club/stats", "name", "wins", "games", "points") == [
        ("Åse", 3, 4, 28_850),
        ("Bo", 2, 5, 27_500),
        ("Cy", 0, 1, 450),
    ]
    assert club.rows("/club/rule-sets", "name") == [("Cabin",)]
    assert len(club.rows("/club/uploads", "id")) == 1
    assert sum(rematch is not None for (rematch,) in club.rows("/games", "rematch")) == 2
