"""What one move costs, and how soon it is heard of."""

import asyncio
import time
from statistics import median

from ...support.listeners import open_streams, read_until
from ..tools import ROLL, Caller, Connection, interleave, medians, seed, spread

BURST = 3  # seconds


async def rolls_per_second(server, games):
    async def roll_on(game):
        connection, count = await Connection.open(server), 0
        while time.monotonic() < began + BURST:
            assert (await connection.ask("POST", f"{game}/rolls", ROLL)).status == 200
            count += 1
        connection.close()
        return count

    began = time.monotonic()
    return sum(await asyncio.gather(*map(roll_on, games))) / (time.monotonic() - began)


def bare_roll(bench):
    servers = {
        name: bench.serve(bench.sqlite(), program=program)
        for name, program in bench.releases.items()
    }
    alone, at_once = {}, {}
    for name, server in servers.items():
        api, caller = bench.client(server), Caller(server)
        games = [api.start("Ann Bo Cy Dag", target=1_000_000).path for _ in range(16)]
        alone[name] = lambda caller=caller, games=games: caller.roll(games[0])
        at_once[name] = lambda s=server, games=games: asyncio.run(rolls_per_second(s, games))
    seconds, rates = medians(100 * bench.rounds, **alone), interleave(bench.rounds, **at_once)
    for name in servers:
        yield f"a roll alone, {name} release", f"{seconds[name] * 1000:.2f} ms"
        yield f"rolls on 16 connections, {name} release", f"{median(rates[name]):.0f} a second"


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
                delays.append(time.perf_counter() - began)
            yield f"sending a move to its 8th listener, {name}, {where}", spread(delays)


def start(bench):
    def first_reply():
        began = time.perf_counter()
        Caller(bench.serve(bench.sqlite())).time("GET", "/health")
        return time.perf_counter() - began

    yield "from the command to the first reply", f"{median(first_reply() for _ in range(5)):.1f} s"


MEASURES = bare_roll, delay, start
