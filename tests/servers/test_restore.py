"""scorekeeper restore"""

import re
import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from scorekeeper.store.admin import restoring
from scorekeeper.store.database import Unusable

from ..support import FIXTURES, damage, postgres, releases
from ..support.client import Game, bearer, ok, refused
from ..support.commands import output, refusal, rows
from ..support.releases import OWNER
from ..support.servers import command, until


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """A PostgreSQL database that is replaced is kept there."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup"


def kept_file(printed):
    return Path(re.search(r"kept in (.*)\.", printed)[1])


def works(api, key):
    return api.get("/club", headers=bearer(key)).status_code == 200


def stop(api, owner, added):
    assert api.delete(f"/club/keys/{added['id']}", headers=bearer(owner)).status_code == 204


def new_owner_key(api, url, owner):
    club = ok(api.get("/club", headers=bearer(owner)))["id"]
    return output(url, "replace-owner-key", club).strip()


def next_game(events):
    return next(event["data"] for event in events if "data" in event)


@pytest.mark.everyday
def test_games_go_back_and_the_restore_can_be_taken_back(open_api, url, backup):
    api = open_api(url)
    game = api.start("Åse 李雷", api.new_club()).play("Åse: paper 350")
    deleted, key = api.start(key=game.key), bearer(game.key)
    rules = {"name": "Short", "rules": {"target": 2000}}
    assert api.post("/club/rule-sets", json=rules, headers=key).is_success
    results = "Date,Ann,Bo\n2021-03-14,10250,8400\n"
    assert api.post("/club/results", content=results, headers=key).is_success
    output(url, "backup", backup)
    saved, untouched = rows(url), backup.read_bytes()
    game.play("李雷: paper 500")
    deleted.send("DELETE")
    api.start(key=game.key)
    replaced = rows(url)

    printed = output(url, "restore", backup)
    assert (rows(url), backup.read_bytes()) == (saved, untouched)
    assert "Look them over" not in printed
    assert game.play("李雷: paper 50").totals == {"Åse": 350, "李雷": 50}
    newest = api.start(key=game.key)
    assert api.all_of("/games", game.key)[0]["id"] == newest.id

    assert stat.S_IMODE(kept_file(printed).stat().st_mode) == 0o600
    output(url, "restore", kept_file(printed))
    assert rows(url) == replaced


@pytest.mark.everyday
def test_the_keys_stay_as_they_are(open_api, url, backup):
    api = open_api(url)
    game = api.start(key=(leaked := api.new_club()))
    member, stopped = api.add_key(leaked), api.add_key(leaked)
    link = api.add_key(leaked, game=game.id)
    output(url, "backup", backup)
    for key in stopped, link:
        stop(api, leaked, key)
    owner = new_owner_key(api, url, leaked)
    later, later_link = api.add_key(owner), api.add_key(owner, game=game.id)
    later_club = api.new_club()
    api.start(key=later_club)

    for _ in range(2):
        assert "stay so: 3." in output(url, "restore", backup)
        assert all(works(api, key) for key in (owner, member["key"], later["key"], later_club))
        assert not any(works(api, key) for key in (leaked, stopped["key"]))
        refused(Game(api, game.id, link["key"]).send("POST /farkles"), 401, "unauthorized")
        ok(Game(api, game.id, later_link["key"]).send("POST /farkles"))
        assert api.all_of("/games", later_club) == []
        assert works(api, api.add_key(owner)["key"])


def test_a_key_that_a_newer_backup_lacks_does_not_live_on_in_a_spare(
    open_api, sqlite_url, tmp_path
):
    api, spare = open_api(sqlite_url), f"sqlite:///{tmp_path}/spare.db"
    added = api.add_key(owner := api.new_club())
    output(sqlite_url, "copy", spare)
    stop(api, owner, added)
    output(sqlite_url, "backup", tmp_path / "backup")
    assert "are now stopped: 1." in output(spare, "restore", tmp_path / "backup")
    assert not works(open_api(spare), added["key"])


@pytest.mark.parametrize("made_by", ["backup", "copy"])
def test_a_game_that_is_dated_ahead_costs_no_later_key(open_api, url, backup, made_by):
    api = open_api(url)
    game = api.start(key=(owner := api.new_club())).play("Ann: paper 350")
    export = re.sub(r'"\d{4}-\d\d-\d\dT', '"2999-01-01T', api.get(f"{game.path}/export").text)
    ok(api.post("/imports", content=export), 201)
    output(url, made_by, backup if made_by == "backup" else f"sqlite:///{backup}")
    later = api.add_key(owner)
    output(url, "restore", backup)
    assert works(api, later["key"])


@pytest.mark.parametrize("end", ["erased", "merged"])
def test_a_club_that_ended_comes_back_with_only_its_last_owners_key(open_api, url, tmp_path, end):
    api = open_api(url)
    output(url, "backup", before_the_club := tmp_path / "earliest")
    game = api.start(key=(leaked := api.new_club()))
    member = api.add_key(leaked)["key"]
    output(url, "backup", backup := tmp_path / "backup")
    owner = new_owner_key(api, url, leaked)
    for _ in range(2):
        if end == "erased":
            ended = api.delete("/club", headers=bearer(owner))
        else:
            ended = api.post("/club/merges", json={"key": owner}, headers=bearer(api.new_club()))
        assert ended.is_success
        output(url, "restore", before_the_club)  # the wrong file first
        assert "Look them over" not in output(url, "restore", backup)
        assert [works(api, key) for key in (owner, leaked, member)] == [True, False, False]
        ok(Game(api, game.id, owner).send("POST /farkles"))


def test_taking_a_restore_back_erases_again_the_club_that_it_brought_back(open_api, url, tmp_path):
    api = open_api(url)
    api.start(key=(owner := api.new_club()))
    output(url, "backup", tmp_path / "before")
    assert api.delete("/club", headers=bearer(owner)).is_success
    output(url, "backup", tmp_path / "after")
    output(url, "restore", tmp_path / "before")
    output(url, "restore", tmp_path / "after")
    assert not works(api, owner)


@pytest.mark.parametrize("fate", ["keys damaged", "no database", "not a database", "begun afresh"])
def test_it_names_the_keys_that_it_cannot_vouch_for(open_api, sqlite_url, tmp_path, backup, fate):
    api, file = open_api(sqlite_url), tmp_path / "games.db"
    game = api.start(key=api.new_club())
    added = api.add_key(game.key, label="Bo's phone")
    club = ok(api.get("/club", headers=bearer(game.key)))["id"]
    output(sqlite_url, "backup", backup)
    api.store.close()
    if fate == "keys damaged":
        damage.zero_page(file, "keys")
    elif fate == "not a database":
        file.write_text("Dear diary")
    else:
        file.unlink()
    left = file.read_bytes() if file.exists() else None
    if fate == "begun afresh":
        open_api(sqlite_url)

    printed = output(sqlite_url, "restore", backup)
    for fact in f"replace-owner-key {club}", added["id"], "Bo's phone":
        assert fact in printed
    assert left is None or kept_file(printed).read_bytes() == left
    ok(Game(open_api(sqlite_url), game.id, added["key"]).send("POST /farkles"))


@pytest.mark.everyday
def test_a_file_with_any_fault_changes_nothing(open_api, url, tmp_path, backup):
    open_api(url).start().play("Ann: paper 350")
    output(url, "backup", backup)
    before = rows(url)

    def refusal_after(harm):
        harm(file := Path(shutil.copy(backup, tmp_path / "harmed")))
        return refusal(url, "restore", file)

    def executing(statement):
        return lambda file: damage.execute(f"sqlite:///{file}", statement)

    assert "not a backup" in refusal_after(lambda file: file.write_text(""))
    assert "cannot be read" in refusal_after(lambda file: file.write_text("Dear diary"))
    assert "malformed" in refusal_after(lambda file: file.write_bytes(file.read_bytes()[:-4096]))
    assert "is damaged" in refusal_after(lambda file: damage.zero_page(file, "keys"))
    assert "entry 2" in refusal_after(executing("UPDATE events SET event = replace(event, 35, 95)"))
    assert "newer" in refusal_after(executing("UPDATE alembic_version SET version_num = '9999'"))
    assert "renames" in refusal_after(executing("DROP TABLE renames"))
    if url.startswith("sqlite"):
        assert "itself" in refusal(url, "restore", url.removeprefix("sqlite:///"))
    assert rows(url) == before


def test_a_restore_that_fails_halfway_changes_nothing(open_api, url, backup, monkeypatch):
    def fail(*_):
        raise Unusable("The disk is full.")

    api = open_api(url)
    api.start()
    output(url, "backup", backup)
    api.start()
    before = rows(url)
    monkeypatch.setattr(restoring, "carry_over", fail)
    assert "The disk is full" in refusal(url, "restore", backup)
    assert rows(url) == before
    api.start().play("Ann: farkle")


@pytest.mark.parametrize("release", releases.RELEASES)
def test_an_older_releases_backup_under_a_running_app(open_api, url, tmp_path, release):
    api, fixture = open_api(url), FIXTURES / releases.RELEASES[release]
    output(url, "restore", fixture)
    ok(api.get("/health"))
    upgraded = open_api(f"sqlite:///{shutil.copy(fixture, tmp_path)}")
    assert api.all_of("/games", OWNER) == upgraded.all_of("/games", OWNER)
    api.start(key=OWNER).play("Ann: paper 350")


def test_a_key_that_only_watches_is_not_given_to_a_release_without_such_keys(open_api, url):
    fixture = FIXTURES / releases.RELEASES["0001"]
    output(url, "restore", fixture)
    api = open_api(url)
    member, watcher = api.add_key(OWNER)["key"], api.add_key(OWNER, watch=True)["key"]
    api.store.close()
    output(url, "restore", "--no-upgrade", fixture)
    assert releases.revision_at(url) == "0001"
    api = open_api(url)
    assert (works(api, member), works(api, watcher)) == (True, False)


def test_a_crashed_servers_file_is_read_with_its_wal(open_api, sqlite_url, tmp_path, backup):
    game = open_api(sqlite_url).start().play("Ann: paper 350")
    for ending in "", "-wal":
        shutil.copy(tmp_path / f"games.db{ending}", f"{backup}{ending}")
    output(elsewhere := f"sqlite:///{tmp_path}/new/games.db", "restore", backup)
    assert Game(open_api(elsewhere), game.id).totals["Ann"] == 350


@pytest.fixture
def owned(cluster):
    """The URL of a PostgreSQL database whose owner is no superuser."""
    url = cluster.new_database()
    name = url.rpartition("/")[2]
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
    return url.replace("test@", f"{name}@")


@pytest.mark.parametrize("release", releases.RELEASES)
def test_a_file_from_pg_dump(owned, sqlite_url, open_api, tmp_path, backup, release):
    releases.fill(owned, release, tmp_path)
    with psycopg.connect(owned) as connection:
        connection.execute("UPDATE clubs SET name = %s", ["Å\t\\N\n\\.\n\r\u2028\\t"])
        connection.execute("CREATE TABLE recipes AS SELECT 'waffles' AS name")
    subprocess.run([postgres.programs() / "pg_dump", "-Fc", "-f", backup, owned], check=True)
    api = open_api(owned)
    before = rows(owned)
    api.start(key=OWNER)

    (cut_short := tmp_path / "cut").write_bytes(backup.read_bytes()[:-200])
    assert "cannot be read" in refusal(owned, "restore", cut_short)
    for url in owned, sqlite_url:
        output(url, "restore", backup)
        assert rows(url) == before
    api.start(key=OWNER)
    with psycopg.connect(owned) as connection:
        assert connection.execute("TABLE recipes").fetchall() == [("waffles",)]


@pytest.mark.parametrize("lost", ["TABLE games", "TABLE alembic_version", "OWNED BY CURRENT_USER"])
def test_a_postgresql_that_has_lost_tables(owned, open_api, backup, lost):
    api = open_api(owned)
    api.start(key=api.new_club()).play("Ann: paper 350")
    output(owned, "backup", backup)
    before = rows(owned)
    damage.execute(owned, f"DROP {lost} CASCADE")
    output(owned, "restore", backup)
    assert rows(owned) == before


def test_an_old_etag_does_not_match_the_same_version_of_a_restored_game(
    open_api, sqlite_url, backup
):
    api = open_api(sqlite_url)
    game = api.start()
    output(sqlite_url, "backup", backup)
    lost = game.send("POST /turns", points=500).headers["ETag"]
    output(sqlite_url, "restore", backup)
    game.play("Ann: paper 50")
    assert ok(api.get(game.path, headers={"If-None-Match": lost}))["version"] == 2


@pytest.mark.parametrize("first", ["a new stream", "a move", "nothing"])
def test_streams_follow_a_restore(serve, url, backup, first):
    game = serve(url).api.start()
    output(url, "backup", backup)
    game.play("Ann: paper 500")
    with game.stream() as old:
        assert next_game(old)["players"][0]["total"] == 500
        output(url, "restore", backup)
        if first == "a new stream":
            with game.stream() as new:
                assert next_game(new) == game.get()
        elif first == "a move":
            game.play("Ann: paper 50")
        restored = game.get()
        assert restored["players"][0]["total"] < 500
        assert any(event.get("data") == restored for _, event in zip(range(3), old, strict=False))
        game.send("POST /farkles")
        assert next_game(old) == game.get()


def test_each_move_answered_during_a_restore_is_in_one_database_or_the_other(
    serve, open_api, url, backup
):
    game, statuses = serve(url).api.start(), []
    output(url, "backup", backup)
    with ThreadPoolExecutor(1) as pool:
        restore = pool.submit(command, url, "restore", backup)
        until(lambda: statuses.append(game.send("POST /farkles").status_code) or restore.done())
    assert set(statuses) <= {200, 503}
    kept = Game(open_api(f"sqlite:///{kept_file(restore.result().stdout)}"), game.id)
    assert (kept.get()["version"] - 1) + (game.get()["version"] - 1) == statuses.count(200)
