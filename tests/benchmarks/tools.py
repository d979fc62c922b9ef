"""Seeding, loading and timing."""

import asyncio
import http.client
import json
import re
import time
from contextlib import closing
from statistics import median, quantiles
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


class Connection:
    """A client for asyncio that costs little, since it shares the cores with the server."""

    @classmethod
    async def open(cls, server, address="127.0.0.1"):
        self = cls()
        self.reader, self._writer = await asyncio.open_connection(
            "127.0.0.1", server.port, local_addr=(address, 0)
        )
        return self

    def send(self, method, path, body="", headers=None):
        headers = {"Host": "benchmark", "Content-Length": len(body), **(headers or {})}
        lines = [f"{method} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", body]
        self._writer.write("\r\n".join(lines).encode())

    async def ask(self, *request):
        began = time.perf_counter()
        self.send(*request)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: (\d+)", head)[1]
        body = await self.reader.readexactly(int(length))
        return Answer(int(head[9:12]), body, time.perf_counter() - began)

    def close(self):
        self._writer.close()


class Answer(NamedTuple):
    status: int
    body: bytes
    seconds: float


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def spread(seconds):
    figures = (1000 * figure(seconds) for figure in (median, p95, max))
    return "median {:.0f} ms, p95 {:.0f} ms, slowest {:.0f} ms".format(*figures)
