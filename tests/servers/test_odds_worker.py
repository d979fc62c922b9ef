"""Under `serve`, odds are worked out in a process of their own."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from ..support.client import refused
from ..support.servers import children, until

SLOW_RULES = {"farkle_penalty": 500, "farkle_penalty_after": 7, "target": 200}


def about(pid, what):
    """Nothing, once the process has ended."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/{what}").read_text()
    return ""


def helpers(server):
    return [child for worker in server.workers for child in children(worker)]


def odds_workers(server):
    return [pid for pid in helpers(server) if "spawn_main" in about(pid, "cmdline")]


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
    refused(game.api.get(f"{game.path}/chances"), 503, "unavailable")
    assert {route: game.get(route) for route in answers} == answers
    assert len(odds_workers(server)) == 1


def test_nobody_else_waits_for_slow_rules(serve, sqlite_url):
    server = serve(sqlite_url)
    slow, usual = server.api.start(**SLOW_RULES), server.api.start(target=500)
    answer = slow.get("/chances")
    (worker,) = odds_workers(server)
    os.kill(worker, signal.SIGSTOP)  # as if its next job took very long
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(slow.get, "/chances")
        assert usual.get("/chances")["players"]
        assert slow.play("Ann: 123446 bank").totals["Ann"] == 100
        os.kill(worker, signal.SIGCONT)
        assert len(waiting.result()["players"]) == len(answer["players"])


@pytest.mark.parametrize("how", ["Ctrl-C", "kill", "kill -9"])
def test_no_worker_outlives_the_server(serve, sqlite_url, how):
    server = serve(sqlite_url)
    server.api.start().get("/advice")
    started = helpers(server)
    assert started
    if how == "Ctrl-C":
        os.killpg(server.process.pid, signal.SIGINT)
    else:
        server.process.send_signal(signal.SIGTERM if how == "kill" else signal.SIGKILL)
    server.process.wait(60)
    until(lambda: not any(about(pid, "cmdline") for pid in started))
    assert "Traceback" not in server.log
    assert "leaked" not in server.log


@pytest.mark.parametrize("fault", ["import os; os.kill(os.getpid(), 9)", "raise RuntimeError"])
def test_where_numpy_cannot_run_it_is_tried_once(serve, sqlite_url, tmp_path, monkeypatch, fault):
    tries = tmp_path / "tries"
    (tmp_path / "numpy.py").write_text(f"open({str(tries)!r}, 'ab', 0).write(b'.'); {fault}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    server = serve(sqlite_url)
    game = server.api.start()
    for route in "/advice", "/advice?objective=win", "/chances", "/review":
        refused(game.api.get(game.path + route), 409, "odds_unavailable")
    assert game.play("Ann: 123446 bank").totals["Ann"] == 100
    assert (tries.read_text(), odds_workers(server)) == (".", [])
