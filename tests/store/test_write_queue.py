"""Writes that share a commit."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from threading import Event, Semaphore
from unittest.mock import Mock

import pytest

from scorekeeper.store.admin.migration import locate
from scorekeeper.store.database import Unavailable
from scorekeeper.store.db import write_queue


@pytest.fixture
def database(sqlite_url):
    with closing(locate(sqlite_url)) as database:
        with database.migrating() as connection:
            connection.exec_driver_sql(
                "CREATE TABLE notes (id INTEGER PRIMARY KEY,"
                " after REFERENCES notes DEFERRABLE INITIALLY DEFERRED)"
            )
        yield database


def stored(database):
    with closing(sqlite3.connect(database.path)) as other:
        return [id for (id,) in other.execute("SELECT id FROM notes")]


def queued_together(database, second_write):
    """The futures of two writes in one commit. The first gives what was stored as it returned."""

    def second():
        started.set()
        with database.writing("second") as connection:
            connection.exec_driver_sql("INSERT INTO notes (id) VALUES (2)")
            second_write(connection)

    def first():
        with database.writing("first") as connection:
            connection.exec_driver_sql("INSERT INTO notes (id) VALUES (1)")
            futures.append(pool.submit(second))
            started.wait()
            assert not wait(futures, 0.3).done
        return stored(database)

    futures, started = [], Event()
    with ThreadPoolExecutor(2) as pool:
        (ahead := pool.submit(first)).exception()
    return ahead, futures[0]


def test_a_write_returns_only_when_the_shared_commit_is_done(database):
    seen = []
    first, _ = queued_together(database, lambda _: seen.append(stored(database)))
    assert (seen, first.result()) == ([[]], [1, 2])


def test_a_refused_write_takes_back_only_itself(database):
    first, second = queued_together(database, lambda _: 1 / 0)
    assert (first.result(), type(second.exception())) == ([1], ZeroDivisionError)


@pytest.mark.parametrize(
    "ruin",
    ["UPDATE notes SET after = 9", "INSERT OR ROLLBACK INTO notes (id) VALUES (2)"],
    ids=["at the commit", "before it"],
)
def test_a_lost_transaction_fails_every_write_in_it(database, ruin):
    futures = queued_together(database, lambda connection: connection.exec_driver_sql(ruin))
    assert [type(future.exception()) for future in futures] == [Unavailable] * 2
    with database.writing("later") as connection:
        connection.exec_driver_sql("INSERT INTO notes (id) VALUES (3)")
    assert stored(database) == [3]


def test_a_commit_left_to_a_writer_who_gave_up_is_still_made(database, monkeypatch):
    timed_out, may_go = Event(), Event()

    class SlowToGiveUp(Semaphore):
        """Holds a writer whose wait has run out, while it still counts as waiting."""

        def acquire(self, timeout):
            if super().acquire(blocking=False):
                return True
            timed_out.set()
            may_go.wait(60)
            return False

    database.close()  # so that the next write makes a new queue, with that lock
    monkeypatch.setattr(write_queue, "threading", Mock(wraps=threading, Lock=SlowToGiveUp))
    with ThreadPoolExecutor(1) as pool:
        with database.writing("first") as connection:
            connection.exec_driver_sql("INSERT INTO notes (id) VALUES (1)")
            second = pool.submit(database.writing("second").__enter__)
            assert timed_out.wait(60)
        found = stored(database)
        may_go.set()
    assert (found, type(second.exception())) == ([1], Unavailable)


def test_another_opening_of_the_file_waits_on_the_file_lock(database, sqlite_url):
    kept_out = pytest.raises(Unavailable, match="another process")
    with closing(locate(sqlite_url)) as other, database.writing("one"), kept_out:
        other.writing("other", timeout=0.01).__enter__()


def test_a_write_outwaits_a_long_one_of_its_own_process(database):
    def impatient():
        with database.writing("move", timeout=0.01) as connection:
            connection.exec_driver_sql("INSERT INTO notes (id) VALUES (1)")

    with ThreadPoolExecutor(1) as pool, database.writing("import"):
        move = pool.submit(impatient)
        assert not wait([move], 0.2).done
    assert (move.result(), stored(database)) == (None, [1])


def test_a_queue_that_another_process_keeps_out_gives_up_together(sqlite_url, monkeypatch):
    def write(_):
        with pytest.raises(Unavailable) as refusal, database.writing("move", timeout=0.5):
            pass
        return hasattr(refusal.value.__cause__, "sqlite_errorcode")

    monkeypatch.setattr("scorekeeper.store.db.sqlite.LOCK_TIMEOUT", 0.5)
    with closing(locate(sqlite_url)) as database, closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor(16) as pool:
            waited_for_the_file = sum(pool.map(write, range(16)))
    assert 0 < waited_for_the_file < 8
