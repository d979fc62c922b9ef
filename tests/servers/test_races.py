"""Real server processes, sharing one database."""

import itertools
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event
from uuid import uuid4

import httpx
import pytest

from ..support.client import Api, Game, ok
from ..support.servers import command, until


def all_at_once(servers, request):
    barrier = Barrier(16)

    def send(number):
        with Api(servers[number % len(servers)].url) as api:
            api.get("/health")
            barrier.wait()
            return request(api)

    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(send, range(16)))


def test_four_first_starts_at_once_and_then_races_between_them(launch, new_database):
    url = new_database()
    servers = [server.wait() for server in [launch(url) for _ in range(4)]]
    game = servers[0].api.start().play("Ann: aside 555")

    once = {"Idempotency-Key": uuid4().hex}
    copies = all_at_once(servers, lambda api: Game(api, game.id).send("POST /banks", once))
    assert len({(reply.status_code, reply.content) for reply in copies}) == 1
    assert sum("Idempotent-Replayed" in reply.headers for reply in copies) == 15
    assert game.totals == {"Ann": 500, "Bo": 0}

    roll = {"dice": "112346", "bank": True, "expected_version": 3}
    rivals = all_at_once(servers, lambda api: Game(api, game.id).send("POST /rolls", **roll))
    assert Counter(reply.json().get("code") for reply in rivals) == {None: 1, "stale_version": 15}

    body = {"players": ["Ann", "Bo"]}
    made = all_at_once(servers, lambda api: api.post("/games", json=body, headers=once))
    assert len({ok(reply, 201)["id"] for reply in made}) == 1

    game.finish()
    rematches = all_at_once(servers, lambda api: Game(api, game.id).send("POST /rematch"))
    assert Counter(reply.status_code for reply in rematches) == {201: 1, 200: 15}
    assert len({reply.json()["id"] for reply in rematches}) == 1


class Phones:
    """Four clients that enter paper turns, and retry each until it is answered."""

    def __init__(self, server):
        self.games = [server.api.start(target=1_000_000) for _ in range(4)]
        self.answered = 0
        self._stop = Event()
        self._pool = ThreadPoolExecutor(4)
        self._sent = [self._pool.submit(self._play, game) for game in self.games]

    def play_on(self):
        wanted = self.answered + 30
        until(lambda: self.answered >= wanted or any(sent.done() for sent in self._sent))

    def stop(self):
        """The totals that each phone has sent."""
        self._stop.set()
        self._pool.shutdown()
        return [sent.result() for sent in self._sent]

    def _play(self, game):
        totals = {"Ann": 0, "Bo": 0}
        for version, name in enumerate(itertools.islice(itertools.cycle(totals), 5000), 1):
            if self._stop.is_set():
                break
            points, once = 50 * (version % 7), {"Idempotency-Key": uuid4().hex}
            ok(self._retry(game, once, points=points, expected_version=version))
            totals[name] += points
            self.answered += 1
        return totals

    def _retry(self, game, headers, **body):
        for _ in range(1200):
            try:
                return game.send("POST /turns", headers, **body)
            except httpx.TransportError:
                time.sleep(0.05)
        raise AssertionError("the server never came back")


@pytest.mark.everyday
def test_retrying_phones_end_with_what_they_sent_through_kill_9(serve, new_database, cleanup):
    server = serve(new_database())
    phones = Phones(server)
    cleanup.callback(phones.stop)
    waiting = server.api.start().play("Ann: 112346")
    before = waiting.get()
    for _ in range(3):
        phones.play_on()
        server.kill()
        server.launch().wait()
    assert phones.stop() == [game.totals for game in phones.games]
    assert waiting.get() == before
    assert waiting.play("Ann: keep 11 bank").totals["Ann"] == 200
    assert command(server.database_url, "check").returncode == 0


def test_a_backup_under_load_restores_and_passes_the_check(serve, new_database, tmp_path, cleanup):
    server, file = serve(new_database()), tmp_path / "backup"
    phones = Phones(server)
    cleanup.callback(phones.stop)
    phones.play_on()
    at_least = phones.answered
    assert command(server.database_url, "backup", file).returncode == 0
    restored = f"sqlite:///{file}"
    assert command(server.database_url, "check").returncode == 0
    phones.stop()
    assert command(restored, "check").stdout == "Games checked: 4. With a difference: 0.\n"
    api = serve(restored).api
    assert sum(Game(api, game.id).get()["version"] - 1 for game in phones.games) >= at_least
