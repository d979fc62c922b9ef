"""What long games, and many games, cost to read and to store."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median
from uuid import uuid4

from ...support.client import ok
from ...support.long_games import LONG_NAMES, export, turns
from ..tools import ROLL, Caller, medians, seed, seed_club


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
    yield "roll at event 10,000 / at event 10", f"{times['longest'] / times['short']:.2f}"
    yield "undo at 500 events / roll", f"{times['medium'] / times['short']:.2f}"
    yield "undo at 5,000 events / roll", f"{times['long'] / times['short']:.2f}"


def many_games(bench):
    runs = {}
    for count in 100, 50_000:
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
            f"{what} with 50,000 games / with 100",
            f"{times[f'{what}50000'] / times[f'{what}100']:.2f}",
        )


def pages_of_turns(bench):
    url = bench.sqlite()
    (short,), (long,) = seed(url, 1, 101), seed(url, 1, 5001)
    caller = Caller(bench.serve(url))

    def page(game, after):
        return lambda: caller.time("GET", f"{game}/turns?after={after}&limit=100")

    places = {"first": 0, "middle": 2450, "last": 4900}
    times = medians(200, short=page(short, 0), **{at: page(long, n) for at, n in places.items()})
    for at in places:
        yield f"the {at} 100 turns of 5,000 / of 100", f"{times[at] / times['short']:.2f}"


def longest_sheet(bench):
    url = bench.sqlite()
    (game,), (short,) = seed(url, 1, 20_000, names=LONG_NAMES), seed(url, 1)
    server = bench.serve(url)
    caller = Caller(server)
    roll = medians(50, roll=lambda: caller.roll(short))["roll"]
    for route in "stats", "scoresheet":
        path, before = f"{game}/{route}", server.peak_megabytes
        seconds = medians(3, read=lambda path=path: caller.time("GET", path))["read"]
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(bench.client(server).get, [path] * 16))
        grown = server.peak_megabytes - before
        figures = f"{seconds / roll:.0f} rolls; 16 at once add {grown:.0f} MB"
        yield f"/{route} of 20,000 turns and 20 long names", figures


def imports(bench):
    caller = Caller(bench.serve(bench.sqlite()))
    for entries in 2000, 20_000:
        file = json.dumps(export(turns(entries - 1), LONG_NAMES))
        seconds = median(caller.time("POST", "/imports", file) for _ in range(3))
        yield f"import of {entries:,} entries", f"{seconds:.1f} s"


def stored_size(bench):
    url = bench.sqlite()
    games, caller, before = seed(url, 20), Caller(bench.serve(url)), size(url)
    for game in games * 100:
        caller.time("POST", f"{game}/rolls", ROLL, {"Idempotency-Key": uuid4().hex})
    yield "stored per move, with its Idempotency-Key", f"{(size(url) - before) / 2000:.0f} bytes"

    farkles = [{"type": "declare_farkle"}]
    logs = {
        "4 players, rolls": (list("ABCD"), [{"type": "roll", "dice": "122346", "bank": True}]),
        "20 long names, bare farkles": (LONG_NAMES, farkles),
        "20 long names, renames": (
            LONG_NAMES,
            [{"type": "change_player", "player": 1, "name": "%"}],
        ),
        "20 long names, undo and redo": (
            LONG_NAMES,
            [*farkles, {"type": "undo"}, {"type": "redo"}],
        ),
    }
    for what, (names, moves) in logs.items():
        url = bench.sqlite()
        api = bench.client(bench.serve(url))
        games = [api.start(names, target=1_000_000, max_players=20) for _ in range(4)]
        for count in range(120 // len(moves)):
            for game in games:
                text = json.dumps(moves * 10).replace("%", str(count))
                ok(
                    game.send(
                        "POST /moves", {"Idempotency-Key": f"{count:032}"}, moves=json.loads(text)
                    )
                )
        exported = sum(len(api.get(f"{game.path}/export").content) for game in games)
        yield f"database / its exports: {what}", f"{size(url) / exported:.1f}"


def size(url):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return database.execute(query).fetchone()[0]


MEASURES = long_games, many_games, pages_of_turns, longest_sheet, imports, stored_size
