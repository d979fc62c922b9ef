"""What play costs: rolls, reads, streams and storage."""

import json
import sqlite3
import sys
import time
from contextlib import closing
from statistics import median, quantiles
from uuid import uuid4

from ...support.client import Game
from ...support.listeners import open_streams, read_until
from ..tools import Caller, interleave, medians, megabytes, rolls, seed, seed_club, wrk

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
    games, idle = seed(url, 200), seed(url, 200)
    server, floor = bench.serve(url), bench.serve(bench.sqlite(), program=FLOOR)
    rolls(server, games, 1), rolls(floor, games, 1)
    found = interleave(
        bench.rounds,
        floor=lambda: rolls(floor, games, seconds),
        rolls=lambda: rolls(server, games, seconds),
        polls=lambda: wrk(server, idle, seconds, "GET", "", 'If-None-Match: "1"'),
        keyed=lambda: rolls(server, games, seconds, f"Idempotency-Key: {uuid4().hex}%"),
    )
    for name, loads in found.items():
        yield name, summary(loads)
    yield "rolls / floor", ratio(found["rolls"], found["floor"])
    yield "p99 / floor's", ratio(found["rolls"], found["floor"], "p99")
    yield "rolls with an Idempotency-Key / floor", ratio(found["keyed"], found["floor"])
    yield "304 polls / rolls", ratio(found["polls"], found["rolls"])


def long_games(bench):
    url = bench.sqlite()
    short, (evening,), (long,) = seed(url, 300, 10), seed(url, 1, 500), seed(url, 1, 5000)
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
        evening=lambda: undo(evening),
        long=lambda: undo(long),
    )
    yield "one roll alone", f"{times['short'] * 1000:.2f} ms"
    yield "roll at event 10,000 / at event 10", f"{times['longest'] / times['short']:.2f}"
    yield "undo at 500 events / roll", f"{times['evening'] / times['short']:.2f}"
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
    def size(url):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return database.execute(query).fetchone()[0]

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


def insight(bench):
    url = bench.sqlite()
    club, key = seed_club(url)
    for table in range(10):
        seed(url, 500, 20, club, True, [f"Player {table + seat}" for seat in range(4)])
    (game,), server = seed(url, 1), bench.serve(url)
    caller, api = Caller(server), bench.client(server)
    waiting = api.start().play("Ann: 112345").path
    times = medians(
        100,
        roll=lambda: caller.roll(game),
        board=lambda: caller.time("GET", "/club/stats", headers=key),
        read=lambda: caller.time("GET", waiting),
        advice=lambda: caller.time("GET", f"{waiting}/advice"),
    )
    yield "leaderboard of 5,000 games, in rolls", f"{times['board'] / times['roll']:.0f}"
    yield "warm advice / plain read", f"{times['advice'] / times['read']:.2f}"

    def cold(game):
        return caller.time("GET", f"{game.path}/advice") / times["roll"]

    presets = "nordic", "boxed", "zilch", "tavern"
    yield (
        "cold advice, slowest preset, in rolls",
        f"{max(cold(api.start(preset=p)) for p in presets):.0f}",
    )
    costly = api.start(preset="zilch", target=1_000_000, exact_target=True, full_house=750)
    yield (
        "cold advice, 999,950 behind an exact million, in rolls",
        f"{cold(costly.play('Ann: paper 999950')):.0f}",
    )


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
    insight,
    imports,
)
