"""What a club of 1,000 ordinary games costs to archive, merge and erase, and what a table feels."""

import json
import os
import random
import threading
import time
from contextlib import closing
from pathlib import Path

import httpx

from scorekeeper.farkle.history import Log
from scorekeeper.farkle.moves import Roll
from scorekeeper.farkle.rules import STANDARD
from scorekeeper.farkle.state import seat
from scorekeeper.store.admin.migration import locate
from scorekeeper.store.games.writer import Draft

from ...scorepad.scorer import some_turn
from ...support.servers import family
from ..tools import Caller, seed, seed_club, spread

GAMES = 1000


def ordinary_game(chance):
    """Four players enter whole rolls until one has won under the standard rules."""
    log = Log.begin(STANDARD, seat(["Åse", "Bo", "Cy", "Dag"]))
    while log.game.turn:
        for roll, keep, _, left in some_turn(chance):
            log.enter(Roll(tuple(sorted(roll)), keep or None, bank=bool(keep) and not left))
    return log


def beside_a_table(server, game, method, path, key, body=None):
    """Sends one request while a table rolls ten times a second. Gives the reply and the figures."""
    table, rolls, done = Caller(server), [], threading.Event()

    def play():
        while not done.wait(0.1):
            rolls.append(table.roll(game))

    player = threading.Thread(target=play)
    player.start()
    began, used = time.perf_counter(), processor_seconds(server)
    reply = httpx.request(
        method, server.url + path, content=body, headers=key, timeout=900, trust_env=False
    )
    seconds, used = time.perf_counter() - began, processor_seconds(server) - used
    time.sleep(0.3)
    done.set()
    player.join()
    assert reply.is_success, reply.text
    return reply, (
        f"{seconds:.1f} s ({used:.1f} s of processor), at most {server.peak_megabytes:.0f} MB; "
        f"rolls: {spread(rolls)}"
    )


def processor_seconds(server):
    stats = (Path(f"/proc/{pid}/stat").read_text() for pid in family(server.process.pid))
    fields = (stat.rpartition(")")[2].split() for stat in stats)
    return sum(int(field[11]) + int(field[12]) for field in fields) / os.sysconf("SC_CLK_TCK")


def club_archive(bench):
    here, there, chance = bench.sqlite(), bench.sqlite(), random.Random(1)
    (club, key), (_, new_key), (_, last_key) = seed_club(here), seed_club(there), seed_club(there)
    with closing(locate(here)) as database, database.writing("seed") as connection:
        for _ in range(GAMES):
            Draft(ordinary_game(chance), club).insert(connection)
    (table,), (new_table,) = seed(here, 1), seed(there, 1)
    server, new_server = bench.serve(here), bench.serve(there)

    caller, alone = Caller(server), []
    for _ in range(50):
        time.sleep(0.1)
        alone.append(caller.roll(table))
    yield "rolls with nothing beside them", spread(alone)
    archive, figures = beside_a_table(server, table, "GET", "/club/archive", key)
    yield f"an archive of {GAMES:,} games ({len(archive.content) / 10**6:.1f} MB), out", figures
    for what in "in", "in again":
        request = "POST", "/club/archive", new_key, archive.content
        yield f"that archive, {what}", beside_a_table(new_server, new_table, *request)[1]
    stored = Path(there.removeprefix("sqlite:///")).stat().st_size
    yield "the database that holds it", f"{stored / 10**6:.0f} MB"
    moved = json.dumps({"key": new_key["Authorization"].split()[1]})
    request = "POST", "/club/merges", last_key, moved
    yield "that club, merged into another", beside_a_table(new_server, new_table, *request)[1]
    boards = [
        bench.client(one).get("/club/stats", headers=owner).json()
        for one, owner in ((server, key), (new_server, last_key))
    ]
    assert boards[0] == boards[1]
    yield "that club, erased", beside_a_table(server, table, "DELETE", "/club", key)[1]


MEASURES = (club_archive,)
