"""The largest requests, on a real process. What they cost in time is the benchmark's to show."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from ..support.client import ok, refused
from ..support.long_games import LONG_NAMES, export, imported, turns


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the server's memory from /proc")
def test_another_table_plays_on_beside_the_longest_game(serve, sqlite_url):
    server = serve(sqlite_url, rate_limit="on")
    api, other = server.api, server.api.start()
    api.timeout = 300

    def beside_play(*requests):
        with ThreadPoolExecutor(len(requests)) as pool:
            sent = [pool.submit(request) for request in requests]
            while wait(sent, 0.1).not_done:
                ok(other.send("POST /farkles"))
        return [request.result() for request in sent]

    # The target is just out of reach, so a higher first turn conflicts only with the last ones.
    file = export(turns(19_900), LONG_NAMES, target=49_850)
    (game,) = beside_play(lambda: imported(api, file))
    (conflict,) = beside_play(lambda: game.send("PUT /turns/1", points=250))
    refused(conflict, 409, "correction_conflict")
    stats = beside_play(*[lambda: game.get("/stats")] * 16)
    assert {each["players"][0]["turns"] for each in stats} == {995}
    assert server.peak_megabytes < 400


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the server's memory from /proc")
def test_large_files_of_nonsense_take_bounded_memory(serve, sqlite_url):
    server = serve(sqlite_url)

    def nonsense(entries, text):
        events = [{f"{entry} {field}": text for field in range(90)} for entry in range(entries)]
        return json.dumps(export([]) | {"events": events}, ensure_ascii=False).encode()

    refused(server.api.post("/imports", content=nonsense(2500, "a")), 413, "too_large")
    body = nonsense(1600, "🎲" + "a" * 90)  # one emoji makes every letter take four bytes
    with ThreadPoolExecutor(3) as pool:
        for reply in pool.map(lambda _: server.api.post("/imports", content=body), range(6)):
            refused(reply, 422, "invalid_import")
    assert server.peak_megabytes < 400


def test_a_name_of_endless_accents_is_refused(serve, sqlite_url):
    api, name = serve(sqlite_url).api, "a" + "\u0301" * 16_000 + "\u0316" * 16_000
    refused(api.start().send("POST /players", name=name), 422, "invalid_request")
    # Worked on, this one would take hours.
    file = export([], ["Ann", "a" + "\u0301" * 2_000_000 + "\u0316" * 2_000_000])
    refused(api.post("/imports", json=file), 422, "invalid_import")
