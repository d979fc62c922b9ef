"""Seeding, loading and timing."""

import http.client
import json
import subprocess
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from scorekeeper.farkle.history import Log
from scorekeeper.farkle.moves import Finish, Roll
from scorekeeper.farkle.rules import house_rules
from scorekeeper.farkle.state import seat
from scorekeeper.store.admin.migration import locate, migrate
from scorekeeper.store.games.writer import Draft
from scorekeeper.store.ids import new_id
from scorekeeper.store.store import Store

DICE, KEEP = (1, 2, 2, 3, 4, 6), (1,)
ROLL = json.dumps({"dice": DICE, "keep": KEEP, "bank": True})


def seed(url, count, events=1, club=None, finished=False, names=("Ann", "Bo", "Cy", "Dag")):
    """Stores that many four-player games in one commit, and gives their paths."""
    log = Log.begin(house_rules(target=1_000_000, max_players=20), seat(list(names)))
    while log.game.version < events - finished:
        log.enter(Roll(DICE, KEEP, bank=True))
    if finished:
        log.enter(Finish())
    draft, paths = Draft(log, club), []
    with closing(locate(url)) as database:
        migrate(database)
        with database.writing("seed") as connection:
            for _ in range(count):
                draft.id = new_id()
                paths.append(f"/games/{draft.insert(connection).id}")
    return paths


def seed_club(url):
    with closing(Store(locate(url))) as store:
        migrate(store.database)
        club, key = store.clubs.create("Benchmark")
    return club.id, {"Authorization": f"Bearer {key}"}


class Load(NamedTuple):
    rate: float
    p99: float


def wrk(server, paths, seconds, method="POST", body=ROLL, headers=None, turns=""):
    script = Path(__file__).with_name("load.lua")
    lines = "\n".join(f"{name}: {value}" for name, value in (headers or {}).items())
    options = "-t1", "-c16", f"-d{seconds}s", f"--script={script}", server.url
    command = ["wrk", *options, "--", method, body, lines, str(turns), *paths]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rate, p99, errors = output.splitlines()[-1].split()
    assert errors == "0", output
    return Load(float(rate), float(p99))


def rolls(server, games, seconds, headers=None, turns=""):
    return wrk(server, [f"{game}/rolls" for game in games], seconds, headers=headers, turns=turns)


def evening(server, games, seconds, key, turns):
    """Pairs of a keyed move and a watcher's read of the new turn, in games that many turns old."""
    requests = rolls(server, games, seconds, key | {"Idempotency-Key": "%"}, turns)
    return Load(requests.rate / 2, requests.p99)


def interleave(rounds, **runs):
    """Each run once per round, so that the machine's drift falls on all of them alike."""
    found = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            found[name].append(run())
    return found


def medians(rounds, **runs):
    return {name: median(times) for name, times in interleave(rounds, **runs).items()}


class Caller:
    """One request at a time on one connection, with as little client in the time as can be."""

    def __init__(self, server):
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def time(self, method, path, body=None, headers=None):
        began = time.perf_counter()
        self._connection.request(method, path, body and body.encode(), headers or {})
        reply = self._connection.getresponse()
        text = reply.read()
        seconds = time.perf_counter() - began
        assert reply.status < 300, text
        return seconds

    def roll(self, game):
        return self.time("POST", f"{game}/rolls", ROLL)


def megabytes(server):
    """Proportional set size of the command and its workers, so shared pages count once."""
    files = (Path(f"/proc/{pid}/smaps_rollup") for pid in (server.process.pid, *server.workers))
    return sum(int(file.read_text().split("Pss:")[1].split()[0]) for file in files) * 1024 / 1e6
