"""Odds are worked out in processes of their own, which no table can take from the others."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from scorekeeper.odds_worker import worker as workers
from scorekeeper.odds_worker.jobs import OutOfTime, Unanswered

from ..support.client import refused
from ..support.servers import children, family, until


def about(pid, what):
    """Nothing, once the process has ended."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/{what}").read_text()
    return ""


def odds_workers(server):
    return [pid for pid in family(server.process.pid) if "odds_worker" in about(pid, "cmdline")]


def test_a_worker_of_low_priority_has_numpy_and_is_replaced_if_it_dies(serve, sqlite_url):
    server = serve(sqlite_url)
    game = server.api.start(target=500).play("Ann: 111234 keep 1 bank")
    assert not odds_workers(server)
    answers = {route: game.get(route) for route in ("/advice", "/chances", "/review")}
    refused(game.api.get(game.api.start(rounds=3).path + "/chances"), 409, "chances_unavailable")
    (worker,) = odds_workers(server)
    assert os.getpriority(os.PRIO_PROCESS, worker) >= 10
    assert "numpy" in about(worker, "maps")
    assert "numpy" not in about(*server.workers, "maps")

    os.kill(worker, signal.SIGKILL)
    until(lambda: all(sign in about(worker, "status") for sign in ("zombie", "Threads:\t1\n")))
    assert {route: game.get(route) for route in answers} == answers
    assert len(odds_workers(server)) == 1
    assert "ended with status -9, and is replaced" in server.log


def test_nobody_else_waits_for_a_game_whose_odds_turn_out_slow(serve, sqlite_url):
    server = serve(sqlite_url)
    usual = server.api.start(target=500)
    usual.get("/chances")
    (quick,) = odds_workers(server)
    names = [f"P{n}" for n in range(20)]
    slow = server.api.start(names, max_players=20, straight=25_000, target=2000)
    slow.play("P0: paper 2000")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(server.api.get, f"{slow.path}/chances")
        (second,) = until(lambda: set(odds_workers(server)) - {quick})
        os.kill(second, signal.SIGSTOP)  # so that the slow job is certainly still under way
        assert usual.play("Ann: 123446 bank").get("/chances")["players"]
        assert not waiting.done()
        os.kill(second, signal.SIGKILL)
        refused(waiting.result(), 503, "unavailable")
    assert odds_workers(server) == [quick]


@pytest.mark.parametrize("how", ["Ctrl-C", "kill", "kill -9"])
def test_no_worker_outlives_the_server(serve, sqlite_url, how):
    server = serve(sqlite_url)
    server.api.start().get("/advice")
    (worker,) = odds_workers(server)
    if how == "Ctrl-C":
        os.killpg(server.process.pid, signal.SIGINT)
    else:
        server.process.send_signal(signal.SIGTERM if how == "kill" else signal.SIGKILL)
    server.process.wait(60)
    until(lambda: not about(worker, "cmdline"))
    assert "Traceback" not in server.log


@pytest.fixture
def broken_numpy(tmp_path, monkeypatch):
    """Gives a file that gains a dot each time that numpy is imported."""

    def break_with(fault):
        tries = tmp_path / "tries"
        record = f"import os, signal; open({str(tries)!r}, 'ab', 0).write(b'.')"
        (tmp_path / "numpy.py").write_text(f"{record}; {fault}")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
        monkeypatch.chdir(tmp_path)  # in case the crash leaves a core file
        return tries

    return break_with


WAITRESS = "-m", "waitress", "--listen=127.0.0.1:{port}", "--call", "scorekeeper.app:create_app"


@pytest.mark.parametrize(
    ("fault", "program"),
    [
        ("os.kill(os.getpid(), signal.SIGILL)", [sys.executable, *WAITRESS]),
        ("raise RuntimeError", None),
    ],
)
def test_where_numpy_cannot_run_it_is_tried_once(serve, sqlite_url, broken_numpy, fault, program):
    tries = broken_numpy(fault)
    server = serve(sqlite_url, program=program)
    game = server.api.start()
    for route in "/advice", "/advice?objective=win", "/chances", "/review":
        refused(game.api.get(game.path + route), 409, "odds_unavailable")
    assert game.play("Ann: 123446 bank").totals["Ann"] == 100
    assert (tries.read_text(), odds_workers(server)) == (".", [])
    assert "The odds worker cannot start" in server.log


def test_a_worker_that_is_killed_as_it_starts_is_tried_again(serve, sqlite_url, broken_numpy):
    broken_numpy("os.remove(__file__); os.kill(os.getpid(), signal.SIGKILL)")
    server = serve(sqlite_url)
    game = server.api.start()
    refused(game.api.get(f"{game.path}/advice"), 503, "unavailable")
    assert game.get("/advice")["options"]
    assert "ended by signal 9 as it started" in server.log


def test_odds_need_no_current_folder(serve, sqlite_url, tmp_path, monkeypatch):
    (folder := tmp_path / "start").mkdir()
    with monkeypatch.context() as there:
        there.chdir(folder)
        server = serve(sqlite_url)
    game = server.api.start()
    folder.rmdir()
    assert game.get("/advice")["options"]


@pytest.fixture
def run(cleanup):
    """Has one worker call a function, and gives what came of it."""
    worker = workers.Worker()
    cleanup.callback(worker.stop)

    def run(function, argument, processor_seconds=60, seconds=60):
        return worker.run(function, argument, processor_seconds, time.monotonic() + seconds).outcome

    return run


PID = "__import__('os').getpid()"


def test_a_job_that_runs_over_is_ended_and_the_worker_stays(run):
    pid = run(eval, PID)
    assert isinstance(run(exec, "while True: pass", processor_seconds=0.1), OutOfTime)
    assert isinstance(run(exec, "while True: pass", seconds=0.1), Unanswered)
    assert "ZeroDivisionError" in str(run(eval, "1 / 0"))
    assert run(eval, PID) == pid


def test_a_worker_that_hangs_is_replaced(run, monkeypatch, caplog):
    pid = run(eval, PID)
    os.kill(pid, signal.SIGSTOP)
    with monkeypatch.context() as impatient:
        impatient.setattr(workers, "GRACE", 0)
        with pytest.raises(Unanswered):
            run(eval, PID, seconds=0.1)
    assert "hangs, and is killed" in caplog.text
    assert pid not in (run(eval, PID), *children(os.getpid()))


def test_a_workers_memory_is_bounded_and_what_earlier_jobs_hold_is_not_held_against_a_job(run):
    hold = "import sys; sys.held = [getattr(sys, 'held', None), bytearray(250 * 2**20)]"
    assert (run(exec, hold), run(exec, hold)) == (None, None)
    assert isinstance(run(bytearray, 500 * 2**20), MemoryError)
