"""What a quiet table sees beside the worst that others may legally send."""

import http.client
import itertools
import json
import multiprocessing
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from statistics import median, quantiles

from scorekeeper.app import create_app
from scorekeeper.settings import Settings

from ...support.client import Api, ok
from ...support.listeners import connect, open_streams
from ...support.long_games import LONG_NAMES, export, imported, turns
from ..tools import ROLL, Caller

ENTRIES = 19_900


def loads(api):
    """For each load, the requests that each of its connections sends over and over.

    Before them comes a game that some of the loads play, for a crowd to watch.
    """
    # The target is just out of reach, so a higher first turn conflicts only with the last ones.
    longest = export(turns(ENTRIES), LONG_NAMES, target=ENTRIES // 20 * 50 + 100)
    long = imported(api, longest).path
    renames = [{"type": "change_player", "player": 1, "name": f"A{n}"} for n in range(10_000)]
    renamed = imported(api, export([*turns(2), *renames])).path
    dropped = imported(api, longest)
    ok(dropped.send("PUT /turns/1", points=1_000_000, drop_later=True))
    small = [imported(api, export(turns(1900), LONG_NAMES)).path for _ in range(4)]
    odd_rules = {"target": 1_000_000, "exact_target": True, "preset": "zilch"}
    odd = [
        api.start(**odd_rules, full_house=750 + 50 * number).play("Ann: paper 999950").path
        for number in range(48)
    ]
    tables = [api.start(LONG_NAMES, target=1_000_000, max_players=20).path for _ in range(64)]
    batch = json.dumps({"moves": [{"type": "declare_farkle"}] * 500})
    mistyped = json.dumps({"moves": [{"type": "declare_farkle"}] * 499 + [{"type": "sing"}]})
    marks = json.dumps({"players": ["Bo", "a" + "\u0301" * 5000 + "\u0316" * 5000]})

    def correct(game):
        return [("PUT", f"{game}/turns/1", f'{{"points": {points}}}') for points in (150, 200)]

    def sheets(game):
        return [("GET", f"{game}/{sheet}", None) for sheet in ("stats", "scoresheet", "export")]

    return tables[0], {
        "corrections of the longest game": [correct(long)] * 16,
        "corrections before 10,000 renames": [correct(renamed)] * 16,
        "undo and redo of dropping 19,000 turns": [
            [("POST", f"{dropped.path}/{back}", None) for back in ("undo", "redo")]
        ],
        "sheets and exports of the longest game": [sheets(long)] * 16,
        "imports of the longest game": [[("POST", "/imports", json.dumps(longest))]] * 16,
        "corrections and sheets of 1,900 entries": [correct(g) + sheets(g) for g in small] * 4,
        "batches of 500 moves": [[("POST", f"{game}/moves", batch)] for game in tables[:16]],
        "batches whose last move is mistyped": [[("POST", f"{tables[1]}/moves", mistyped)]] * 16,
        "odds under new rules": [
            [("GET", f"{game}/advice", None) for game in odd[first::16]] for first in range(16)
        ],
        "names of 10,000 accents": [[("POST", "/games", marks)]] * 16,
        "pages of the longest log": [[("GET", f"{long}/events?limit=200", None)]] * 64,
        "rolls on 64 connections": [[("POST", f"{game}/rolls", ROLL)] for game in tables],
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


def watch(server, game, seconds):
    """The times of a table's rolls, and how often it was refused."""
    caller, times, refusals = Caller(server), [], 0
    end = time.monotonic() + seconds
    while time.monotonic() < end or len(times) + refusals < 10:
        try:
            times.append(caller.roll(game))
            if len(times) % 10 == 0:
                caller.time("PUT", f"{game}/turns/1", '{"points": 100}')
                caller.time("GET", f"{game}/scoresheet")
        except AssertionError:
            refusals += 1
        time.sleep(0.02)
    return times, refusals


def stall(server, game, stack):
    for stream in open_streams(server, [game] * 1000):
        stack.enter_context(stream)
    caller = Caller(server)
    for _ in range(300):
        client = stack.enter_context(connect(server, "127.0.3.1"))
        with suppress(OSError):
            client.sendall(b"POST /imports HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{")
        caller.time("GET", "/health")  # so that they come one by one, not as a flood


def beside(bench, url, connections, addresses=1, watched=None):
    with ExitStack() as stack:
        server = bench.serve(url)  # a new one, so that each load has its whole share
        stack.callback(server.kill)
        game = bench.client(server).start(target=1_000_000).path
        usual = median(watch(server, game, 1)[0])
        if watched:
            stall(server, watched, stack)
        stop, report = multiprocessing.Event(), multiprocessing.Queue()
        stack.callback(stop.set)
        arguments = server.port, connections, addresses, stop, report
        multiprocessing.Process(target=send, args=arguments, daemon=True).start()
        times, refusals = watch(server, game, bench.seconds * (4 if watched else 1.5))
        peak = server.peak_megabytes
    answers = ", ".join(f"{count} x {status}" for status, count in sorted(report.get().items()))
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    return (
        f"{median(times) / usual:.1f}, p95 {p95 / usual:.1f}, worst {max(times) * 1000:.0f} ms, "
        f"{refusals} refused, {peak:.0f} MB; the load got {answers or 'no answer yet'}"
    )


def quiet_table(bench):
    url = bench.sqlite()
    app = create_app(Settings(url, rate_limit=False))
    with closing(app.extensions["store"]), Api(app=app) as api:
        watched, each = loads(api)
    for name, connections in each.items():
        yield f"a roll beside {name} / alone", beside(bench, url, connections)
    unpaced = each["rolls on 64 connections"][:16]
    yield "beside rolls from 8 addresses, two at a time each", beside(bench, url, unpaced, 8)
    everything = [connection for load in each.values() for connection in load[:8]]
    yield (
        "beside all that from 8 addresses, 1,000 streams and stalls",
        beside(bench, url, everything, 8, watched),
    )


MEASURES = (quiet_table,)
