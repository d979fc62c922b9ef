"""Many tables at play, each with a watcher who follows the game and its chances."""

import asyncio
import json
import time
from contextlib import suppress
from random import Random
from statistics import median
from typing import NamedTuple
from uuid import uuid4

import msgspec

from scorekeeper.api.schemas.events import MOST_MOVES
from scorekeeper.cli.server import allow_open_files
from scorekeeper.farkle.history import Log
from scorekeeper.farkle.moves import Roll
from scorekeeper.farkle.refusals import Refusal
from scorekeeper.farkle.rules import PRESETS
from scorekeeper.farkle.state import seat

from ...support.client import bearer
from ..tools import ROLL, Caller, Connection, p95, spread

PAUSE = 2, 5  # seconds between a table's moves
POLL = 10  # seconds between a watcher's checks that its stream has missed nothing
NAMES = ["Ann", "Bo", "Cy", "Dag"]


class Table(NamedTuple):
    """A game that is under way, and what is to be played in it."""

    preset: str
    so_far: list[dict]
    moves: list[tuple[float, dict]]  # each with when it is due


def whole_game(chance, rules):
    """Everyone keeps what scores most, and banks if they may with under four dice to roll."""
    log, moves = Log.begin(rules, seat(NAMES)), []
    while turn := log.game.turn:
        dice = tuple(sorted(chance.choices(range(1, 7), k=turn.dice_left)))
        for bank in (True, False) if len(dice) < 5 else (False,):
            with suppress(Refusal):
                log.enter(move := Roll(dice, keep_best=True, bank=bank))
                moves.append(move)
                break
    return moves


def plan(chance, preset, seconds):
    times = [chance.uniform(0, PAUSE[1])]
    while (due := times[-1] + chance.uniform(*PAUSE)) < seconds:
        times.append(due)
    moves = msgspec.to_builtins(whole_game(chance, PRESETS[preset]))
    played = max(1, min(chance.randrange(len(moves)), len(moves) - len(times), MOST_MOVES))
    return Table(preset, moves[:played], list(zip(times, moves[played:], strict=False)))


class Evening:
    """Each table's phones make the requests that the scorepad makes."""

    def __init__(self, server, key):
        self._server, self._key = server, key
        self.moves, self.reads, self.chances = [], [], []

    async def set_up(self, tables):
        """Plays each game as far as it has come, and gives their paths."""
        paths = []
        for number, table in enumerate(tables):
            phone = await Connection.open(self._server, address_of(number))
            body = json.dumps({"players": NAMES, "rules": {"preset": table.preset}})
            made = await phone.ask("POST", "/games", body, self._key)
            paths.append(f"/games/{json.loads(made.body)['id']}")
            body = json.dumps({"moves": table.so_far})
            assert (await phone.ask("POST", f"{paths[-1]}/moves", body, self._key)).status == 200
            phone.close()
        return paths

    async def play(self, paths, tables):
        playing = []
        for number, (path, table) in enumerate(zip(paths, tables, strict=True)):
            address = address_of(number)
            stream = await Connection.open(self._server, address)
            stream.send("GET", f"{path}/stream")
            await next_game(stream)
            playing += self._score(address, path, table), self._watch(address, path, table, stream)
        await asyncio.gather(*playing)

    async def _score(self, address, path, table):
        began, phone = time.monotonic(), await Connection.open(self._server, address)
        for version, (due, move) in enumerate(table.moves, len(table.so_far) + 1):
            await asyncio.sleep(began + due - time.monotonic())
            body = json.dumps({"moves": [move], "expected_version": version})
            request = "POST", f"{path}/moves", body, self._key | {"Idempotency-Key": uuid4().hex}
            while True:
                self.moves.append(answer := await phone.ask(*request))
                if answer.status not in (429, 503):
                    break
                await asyncio.sleep(1)
            assert answer.status == 200, answer
        phone.close()

    async def _watch(self, address, path, table, stream):
        phone, polled = await Connection.open(self._server, address), time.monotonic()
        for version, _ in enumerate(table.moves, len(table.so_far) + 1):
            if b'"entry"' not in await next_game(stream):  # a release whose page had to ask for it
                self.reads.append(await phone.ask("GET", f"{path}/events?after={version}"))
            self.chances.append(await phone.ask("GET", f"{path}/chances"))
            if time.monotonic() > polled + POLL:
                self.reads.append(await phone.ask("GET", path))
                polled += POLL
        phone.close()
        stream.close()


def address_of(table):
    return f"127.1.{table // 250}.{table % 250 + 1}"


async def next_game(stream):
    await stream.reader.readuntil(b"event: game")
    return await stream.reader.readuntil(b"\n\n")


def _one_evening(bench, server, count):
    chance, presets = Random(1), list(PRESETS)
    tables = [plan(chance, presets[n % len(presets)], bench.seconds) for n in range(count)]
    key = bearer(bench.client(server).new_club())
    played, caller = Evening(server, key), Caller(server)
    endless = Table("standard", [{"type": "change_game", "rules": {"target": 1_000_000}}], [])
    *paths, lone_game = asyncio.run(played.set_up([*tables, endless]))
    for path in paths[: len(presets)]:  # a preset's first chances are a measure of their own
        caller.time("GET", f"{path}/chances")
    keyed = (key | {"Idempotency-Key": uuid4().hex} for _ in range(200))
    lone = median(caller.time("POST", f"{lone_game}/rolls", ROLL, headers) for headers in keyed)

    asyncio.run(played.play(paths, tables))
    moves = [move.seconds for move in played.moves]
    answered = [answer.seconds for answer in played.chances if answer.status == 200]
    refused = sum(answer.status != 200 for answer in played.moves + played.reads)
    yield "  a lone move", f"{lone * 1000:.1f} ms"
    yield f"  {len(moves)} moves", spread(moves)
    yield "  a move's p95, in lone moves", f"{p95(moves) / lone:.0f}"
    yield "  moves and reads refused", str(refused)
    yield "  chances answered", f"{len(answered) / len(played.chances):.1%}; {spread(answered)}"
    yield "  peak memory of all processes", f"{server.peak_megabytes:.0f} MB"


def _evenings(bench, new_database):
    allow_open_files(3 * max(bench.tables) + 1024)
    for count in bench.tables:
        for release, program in bench.releases.items():
            server = bench.serve(new_database(), program=program)
            yield f"{count} tables, {release} release", ""
            yield from _one_evening(bench, server, count)
            server.kill()


def evening(bench):
    return _evenings(bench, bench.sqlite)


def evening_on_postgresql(bench):
    return _evenings(bench, bench.postgresql)


MEASURES = evening, evening_on_postgresql
