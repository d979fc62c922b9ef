"""What is left in SQLite's files after a deletion."""

import pytest

from ..support.servers import until


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


def stored(file):
    return b"".join(part.read_bytes() for part in file.parent.glob("games.db*")).lower()


def test_a_deleted_games_names_leave_the_files_of_a_running_server(open_api, sqlite_url, file):
    api = open_api(sqlite_url)
    key = api.new_club()
    api.start("Keeper Bo", key)
    first, second = (api.start(f"{name} Bo", key).finish() for name in ("Zebulon", "Quirinus"))
    assert first.send("DELETE").status_code == 204
    assert (b"keeper" in stored(file), b"zebulon" in stored(file)) == (True, False)

    with api.store.database.snapshot() as backup:
        backup.exec_driver_sql("SELECT count(*) FROM games").all()
        assert second.send("DELETE").status_code == 204
        assert b"quirinus" in stored(file)
    until(lambda: b"quirinus" not in stored(file))


@pytest.mark.parametrize("large", [False, True])
def test_no_stray_copy_is_left_among_many_rows(open_api, sqlite_url, file, large):
    """As SQLite moves rows between pages, it leaves copies that `secure_delete` does not reach."""
    database = open_api(sqlite_url).store.database
    rows = [(f"{'gone' if n % 3 else 'kept'}-row-{n}", n * 7919 % 10007) for n in range(9000)]
    with database.writing("test") as connection:
        connection.exec_driver_sql("CREATE TABLE names (name, place)")
        connection.exec_driver_sql("CREATE INDEX by_place ON names (place, name)")
        connection.exec_driver_sql("INSERT INTO names VALUES (?, ?)", rows)
        connection.exec_driver_sql("DELETE FROM names WHERE name LIKE 'gone%'")
        if large:
            connection.exec_driver_sql("CREATE TABLE ballast AS SELECT zeroblob(35000000)")
    database.purge_deleted(thorough=large)
    assert (b"kept-row" in stored(file), b"gone-row" in stored(file)) == (True, False)
