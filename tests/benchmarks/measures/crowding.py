"""What a quiet table sees beside the worst that others may legally send."""

import http.client
import itertools
import json
import multiprocessing
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from scorekeeper.app import create_app
from scorekeeper.settings import Settings

from ...support.client import Api, ok
from ...support.long_games import LONG_NAMES, export, imported, turns
from ..tools import Caller, spread

ENTRIES = 19_900


def loads(api):
    """For each load, the requests that each of its connections sends over and over."""
    # The target is just out of reach, so a higher first turn conflicts only with the last ones.
    longest = export(turns(ENTRIES), LONG_NAMES, target=ENTRIES // 20 * 50 + 100)
    long = imported(api, longest).path
    dropped = imported(api, longest)
    ok(dropped.send("PUT /turns/1", points=1_000_000, drop_later=True))
    small = [imported(api, export(turns(1900), LONG_NAMES)).path for _ in range(4)]
    tables = [api.start(LONG_NAMES, target=1_000_000, max_players=20).path for _ in range(4)]
    batch = json.dumps({"moves": [{"type": "declare_farkle"}] * 500})

    def correct(game):
        return [("PUT", f"{game}/turns/1", f'{{"points": {points}}}') for points in (150, 200)]

    def sheets(game):
        return [("GET", f"{game}/{sheet}", None) for sheet in ("scoresheet", "export")]

    return {
        "corrections of the longest game": [correct(long)] * 4,
        "undo and redo of dropping 19,000 turns": [
            [("POST", f"{dropped.path}/{back}", None) for back in ("undo", "redo")]
        ],
        "sheets and exports of the longest game": [sheets(long)] * 4,
        "imports of the longest game": [[("POST", "/imports", json.dumps(longest))]] * 4,
        "corrections and sheets of 1,900 entries": [correct(g) + sheets(g) for g in small],
        "batches of 500 moves": [[("POST", f"{game}/moves", batch)] for game in tables],
    }


def send(port, connections, addresses, stop, report):
    """In a process of its own, so that it does not slow the quiet table's client."""

    def repeat(number):
        statuses, source = Counter(), (f"127.0.2.{number % addresses + 1}", 0)
        with closing(http.client.HTTPConnection("127.0.0.1", port, 60, source)) as client:
            for method, path, body in itertools.cycle(connections[number]):
                if stop.is_set():
                    break
                try:
                    client.request(method, path, body)
                    reply = client.getresponse()
                    reply.read()
                    statuses[reply.status] += 1
                except (OSError, http.client.HTTPException):  # refused in mid-upload
                    client.close()
        return statuses

    with ThreadPoolExecutor(len(connections)) as pool:
        report.put(sum(pool.map(repeat, range(len(connections))), Counter()))


def play_quietly(server, game, seconds):
    """The times of a table's rolls and of its corrections, and how often it was refused."""
    caller, rolls, corrections, refusals = Caller(server), [], [], 0
    end = time.monotonic() + seconds
    while time.monotonic() < end or len(rolls) + refusals < 20:
        try:
            rolls.append(caller.roll(game))
            if len(rolls) % 10 == 0:
                corrections.append(caller.time("PUT", f"{game}/turns/1", '{"points": 100}'))
                caller.time("GET", f"{game}/turns")
                caller.time("GET", f"{game}/scoresheet")
        except AssertionError:
            refusals += 1
        time.sleep(0.1)
    return rolls, corrections, refusals


def beside(bench, url, connections, addresses, seconds):
    with ExitStack() as stack:
        server = bench.serve(url)  # a new one, so that each load has its whole budget
        stack.callback(server.kill)
        game = bench.client(server).start(target=1_000_000).path
        stop, report = multiprocessing.Event(), multiprocessing.Queue()
        stack.callback(stop.set)
        arguments = server.port, connections, addresses, stop, report
        multiprocessing.Process(target=send, args=arguments, daemon=True).start()
        rolls, corrections, refusals = play_quietly(server, game, seconds)
        peak = server.peak_megabytes
    answers = ", ".join(f"{count} x {status}" for status, count in sorted(report.get().items()))
    return (
        f"{refusals} refused; rolls: {spread(rolls)}; slowest correction {max(corrections):.1f} s; "
        f"{peak:.0f} MB; the load got {answers or 'no answer yet'}"
    )


def quiet_table(bench):
    url = bench.sqlite()
    app = create_app(Settings(url, rate_limit=False))
    with closing(app.extensions["store"]), Api(app=app) as api:
        each = loads(api)
    for name, connections in each.items():
        yield f"beside {name}", beside(bench, url, connections, 1, bench.seconds / 4)
    everything = [connection for load in each.values() for connection in load]
    yield "beside all of those from 8 addresses", beside(bench, url, everything, 8, bench.seconds)


MEASURES = (quiet_table,)
