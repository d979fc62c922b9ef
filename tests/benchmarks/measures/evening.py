"""Many tables at play, each with a watcher who follows its turns and chances."""

import asyncio
import json
import time
from contextlib import suppress
from random import Random
from statistics import median
from typing import NamedTuple
from uuid import uuid4

import msgspec

from scorekeeper.cli.server import allow_open_files
from scorekeeper.farkle.history import Log
from scorekeeper.farkle.moves import Roll
from scorekeeper.farkle.refusals import Refusal
from scorekeeper.farkle.rules import PRESETS
from scorekeeper.farkle.state import seat
from scorekeeper.store.games.writer import Draft

from ..tools import ROLL, Caller, Connection, p95, seed, seed_club, spread, store_games

PAUSE = 2, 5  # seconds between a table's moves
NAMES = ["Ann", "Bo", "Cy", "Dag"]


class Table(NamedTuple):
    """A game that is under way, and what is to be played in it."""

    so_far: Log
    moves: list[tuple[float, str]]  # when, and the body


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


def plan(chance, rules, seconds):
    times = [chance.uniform(0, PAUSE[1])]
    while (due := times[-1] + chance.uniform(*PAUSE)) < seconds:
        times.append(due)
    moves, log = whole_game(chance, rules), Log.begin(rules, seat(NAMES))
    played = max(0, min(chance.randrange(len(moves)), len(moves) - len(times)))
    for move in moves[:played]:
        log.enter(move)
    bodies = (msgspec.to_builtins(move) for move in moves[played:])
    bodies = (json.dumps({k: v for k, v in body.items() if k != "type"}) for body in bodies)
    return Table(log, list(zip(times, bodies, strict=False)))


class Evening:
    def __init__(self, server, key):
        self._server, self._key = server, key
        self.moves, self.turns, self.chances = [], [], []

    async def play(self, paths, tables):
        playing = []
        for number, (path, table) in enumerate(zip(paths, tables, strict=True)):
            address = f"127.1.{number // 250}.{number % 250 + 1}"
            stream = await Connection.open(self._server, address)
            stream.send("GET", f"{path}/stream")
            await stream.reader.readuntil(b"event: game")
            playing += self._score(address, path, table), self._watch(address, path, table, stream)
        await asyncio.gather(*playing)

    async def _score(self, address, path, table):
        began, phone = time.monotonic(), await Connection.open(self._server, address)
        for due, body in table.moves:
            await asyncio.sleep(began + due - time.monotonic())
            request = "POST", f"{path}/rolls", body, self._key | {"Idempotency-Key": uuid4().hex}
            while True:
                self.moves.append(answer := await phone.ask(*request))
                if answer.status not in (429, 503):
                    break
                await asyncio.sleep(1)
            assert answer.status == 200, answer.body
        phone.close()

    async def _watch(self, address, path, table, stream):
        phone, seen = await Connection.open(self._server, address), table.so_far.game.turns_finished
        for _ in table.moves:
            await stream.reader.readuntil(b"event: game")
            self.turns.append(page := await phone.ask("GET", f"{path}/turns?after={seen}"))
            seen += len(json.loads(page.body).get("items", ()))
            self.chances.append(await phone.ask("GET", f"{path}/chances"))
        phone.close()
        stream.close()


def _evening(bench, url):
    allow_open_files(3 * bench.tables + 1024)
    chance, presets, (club, key) = Random(1), list(PRESETS.values()), seed_club(url)
    tables = [plan(chance, presets[n % len(presets)], bench.seconds) for n in range(bench.tables)]
    paths = store_games(url, [Draft(table.so_far, club) for table in tables])
    (lone_game,), server = seed(url, 1, club=club), bench.serve(url)
    caller = Caller(server)
    for path in paths[: len(presets)]:  # a preset's first chances are a measure of their own
        caller.time("GET", f"{path}/chances")
    keyed = (key | {"Idempotency-Key": uuid4().hex} for _ in range(200))
    lone = median(caller.time("POST", f"{lone_game}/rolls", ROLL, headers) for headers in keyed)

    played = Evening(server, key)
    asyncio.run(played.play(paths, tables))
    moves = [move.seconds for move in played.moves]
    answered = [answer.seconds for answer in played.chances if answer.status == 200]
    refused = sum(answer.status != 200 for answer in played.moves + played.turns)
    yield "a lone move", f"{lone * 1000:.1f} ms"
    yield f"{len(moves)} moves at {len(tables)} tables", spread(moves)
    yield "a move's p95, in lone moves", f"{p95(moves) / lone:.0f}"
    yield "moves and pages of turns refused", str(refused)
    yield "chances answered", f"{len(answered) / len(played.chances):.1%}; {spread(answered)}"
    yield "peak memory of all processes", f"{server.peak_megabytes:.0f} MB"


def evening(bench):
    return _evening(bench, bench.sqlite())


def evening_on_postgresql(bench):
    return _evening(bench, bench.postgresql())


MEASURES = evening, evening_on_postgresql
