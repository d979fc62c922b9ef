"""What a long game costs to read and to store."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from ...support.client import ok
from ..tools import Caller, medians, seed

LONG_NAMES = [chr(0x1F600 + seat) * 40 for seat in range(20)]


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
        path, before = f"{game}/{route}", _peak_megabytes(server)
        seconds = medians(3, read=lambda path=path: caller.time("GET", path))["read"]
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(bench.client(server).get, [path] * 16))
        grown = _peak_megabytes(server) - before
        figures = f"{seconds / roll:.0f} rolls; 16 at once add {grown:.0f} MB"
        yield f"/{route} of 20,000 turns and 20 long names", figures


def stored_size(bench):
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


def _peak_megabytes(server):
    (worker,) = server.workers
    return int(Path(f"/proc/{worker}/status").read_text().split("VmHWM:")[1].split()[0]) / 1000


MEASURES = (pages_of_turns, longest_sheet, stored_size)
