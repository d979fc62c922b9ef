"""What play costs: rolls, reads, streams and storage."""

import json
import sys
import time
from statistics import median, quantiles
from uuid import uuid4

from ...support.client import Game
from ...support.listeners import open_streams, read_until
from ..tools import Caller, evening, interleave, medians, megabytes, rolls, seed, seed_club, wrk
from .history import size

FLOOR = [
    *(sys.executable, "-m", "granian", "--interface=wsgi", "--blocking-threads=16"),
    *("--port={port}", "tests.benchmarks.floor:app"),
]


def ratio(these, those, figure="rate"):
    ratios = [getattr(a, figure) / getattr(b, figure) for a, b in zip(these, those, strict=True)]
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def summary(loads):
    return f"{median(x.rate for x in loads):.0f}/s, p99 {median(x.p99 for x in loads):.0f} ms"


def throughput(bench):
    url, seconds = bench.sqlite(), bench.seconds
    games, idle, (club, key) = seed(url, 200), seed(url, 1), seed_club(url)
    server, floor = bench.serve(url), bench.serve(bench.sqlite(), program=FLOOR)
    rolls(server, games, 1), rolls(floor, games, 1)
    evenings = [seed(url, 200, 121, club) for _ in range(bench.rounds)]
    unchanged = {"If-None-Match": bench.client(server).get(idle[0]).headers["ETag"]}
    found = interleave(
        bench.rounds,
        floor=lambda: rolls(floor, games, seconds),
        rolls=lambda: rolls(server, games, seconds),
        evening=lambda: evening(server, evenings.pop(), seconds, key, turns=120),
        polls=lambda: wrk(server, idle, seconds, "GET", "", unchanged),
    )
    for name, loads in found.items():
        yield name, summary(loads)
    yield "rolls / floor", ratio(found["rolls"], found["floor"])
    yield "p99 / floor's", ratio(found["rolls"], found["floor"], "p99")
    yield "an evening's pairs / floor", ratio(found["evening"], found["floor"])


def long_games(bench):
    url = bench.sqlite()
    short, (medium,), (long,) = seed(url, 300, 10), seed(url, 1, 500), seed(url, 1, 5000)
    (longest,) = seed(url, 1, 10_000)
    caller = Caller(bench.serve(url))

    def undo(game):
        caller.roll(game)
        return caller.time("POST", f"{game}/undo")

    for game in short:
        caller.roll(game)
    times = medians(
        300,
        short=lambda: caller.roll(short.pop()),
        longest=lambda: caller.roll(longest),
        medium=lambda: undo(medium),
        long=lambda: undo(long),
    )
    yield "one roll alone", f"{times['short'] * 1000:.2f} ms"
    yield "roll at event 10,000 / at event 10", f"{times['longest'] / times['short']:.2f}"
    yield "undo at 500 events / roll", f"{times['medium'] / times['short']:.2f}"
    yield "undo at 5,000 events / roll", f"{times['long'] / times['short']:.2f}"


def many_games(bench):
    runs = {}
    for count in 100, 100_000:
        url = bench.sqlite()
        club, key = seed_club(url)
        seed(url, count // 2, 10, club)
        games, caller = seed(url, count // 2, 10), Caller(bench.serve(url))
        spread = iter(games[:: len(games) // 50] * 6)
        runs[f"roll{count}"] = lambda caller=caller, spread=spread: caller.roll(next(spread))
        runs[f"page{count}"] = lambda c=caller, key=key: c.time("GET", "/games", headers=key)
    times = medians(300, **runs)
    for what in "roll", "page":
        yield (
            f"{what} with 100,000 games / with 100",
            f"{times[f'{what}100000'] / times[f'{what}100']:.2f}",
        )


def idle_streams(bench):
    servers = []
    for _ in range(2):
        url = bench.sqlite()
        servers.append((seed(url, 200), bench.serve(url)))
    (games, quiet), (other_games, busy) = servers
    for stream in open_streams(busy, seed(busy.database_url, 1000)):
        bench.stack.enter_context(stream)
    found = interleave(
        bench.rounds,
        quiet=lambda: rolls(quiet, games, bench.seconds),
        busy=lambda: rolls(busy, other_games, bench.seconds),
    )
    yield "rolls with 1,000 idle streams / with none", ratio(found["busy"], found["quiet"])
    yield "memory with those streams", f"{megabytes(busy):.0f} MB"


def postgresql(bench):
    url = bench.postgresql()
    games, floor = seed(url, 200), bench.serve(bench.sqlite(), program=FLOOR)
    one, two = bench.serve(url), bench.serve(url, "--workers", "2")
    found = interleave(
        bench.rounds,
        floor=lambda: rolls(floor, games, bench.seconds),
        one=lambda: rolls(one, games, bench.seconds),
        two=lambda: rolls(two, games, bench.seconds),
    )
    for name in "one", "two":
        yield (
            f"PostgreSQL, workers: {name}",
            f"{summary(found[name])}; of the floor {ratio(found[name], found['floor'])}",
        )


def delay(bench):
    for name, url in ("SQLite", bench.sqlite()), ("PostgreSQL", bench.postgresql()):
        writer, other = bench.serve(url), bench.serve(url)
        for where, server in ("the same server", writer), ("another server", other):
            (game,), caller, delays = seed(url, 1), Caller(writer), []
            streams = [bench.stack.enter_context(s) for s in open_streams(server, [game] * 8)]
            for version in range(2, 202):
                began = time.perf_counter()
                caller.roll(game)
                for stream in streams:
                    read_until(stream, b"id: %d\n" % version)
                delays.append((time.perf_counter() - began) * 1000)
            figures = f"{median(delays):.1f} ms, p99 {quantiles(delays, n=100)[98]:.1f} ms"
            yield f"sending a move to its 8th listener, {name}, {where}", figures


def size_and_start(bench):
    for name, keyed in ("a move", False), ("a move with an Idempotency-Key", True):
        url = bench.sqlite()
        games, caller, before = seed(url, 20), Caller(bench.serve(url)), size(url)
        for game in games * 100:
            headers = {"Idempotency-Key": uuid4().hex} if keyed else {}
            caller.time("POST", f"{game}/rolls", '{"dice": "122346", "bank": true}', headers)
        yield f"stored per {name[2:]}", f"{(size(url) - before) / 2000:.0f} bytes"

    def start():
        began = time.perf_counter()
        Caller(bench.serve(bench.sqlite())).time("GET", "/health")
        return time.perf_counter() - began

    yield "from the command to the first reply", f"{medians(5, start=start)['start']:.1f} s"


def imports(bench):
    url = bench.sqlite()
    server = bench.serve(url)
    caller, api = Caller(server), bench.client(server)
    for events in 2000, 20_000:
        file = Game(api, seed(url, 1, events // 2)[0].removeprefix("/games/")).get("/export")
        at = file["events"][-1]["at"]
        undos = range(events // 2 + 1, events)
        file["events"] += [{"version": version, "type": "undo", "at": at} for version in undos]
        seconds = median(caller.time("POST", "/imports", json.dumps(file)) for _ in range(3))
        yield f"import of {events:,} events, half of them undos", f"{seconds:.2f} s"


MEASURES = (
    throughput,
    long_games,
    many_games,
    idle_streams,
    postgresql,
    delay,
    size_and_start,
    imports,
)
