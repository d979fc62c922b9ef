"""Clients that stop halfway hold nothing for long, and never everything."""

import json
import select
import socket
import sys
from pathlib import Path

import pytest

from ..support.client import bearer, ok
from ..support.listeners import connect, read_until
from ..support.long_games import export, imported, turns
from ..support.servers import IMPATIENT, command, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="clients need their own addresses")

HOG = "127.0.0.2"


def head(route, length=None, key=None):
    headers = {"Host": "test", **bearer(key), **({"Content-Length": length} if length else {})}
    lines = [f"{route} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "".join(f"{line}\r\n" for line in [*lines, ""]).encode()


def status(client):
    return int(client.recv(12, socket.MSG_WAITALL)[9:])


def is_closed_by_the_server(server, client):
    """Asked of the kernel, since a client that never reads would not learn of it."""
    ends = f":{server.port:04X}", f":{client.getsockname()[1]:04X}"
    rows = (row.split() for row in Path("/proc/net/tcp").read_text().splitlines())
    return not any((row[1][-5:], row[2][-5:], row[3]) == (*ends, "01") for row in rows)


def test_one_address_stalls_all_that_it_can_and_the_others_play_on(serve, sqlite_url, cleanup):
    server = serve(sqlite_url, program=IMPATIENT, rate_limit="on", max_streams=100)
    game, long = server.api.start(), imported(server.api, export(turns(1500)))

    def send(data):
        client = cleanup.enter_context(connect(server, HOG))
        client.sendall(data)
        return client

    streams = [status(send(head(f"GET {game.path}/stream"))) for _ in range(100)]
    assert streams == [200] * 75 + [429] * 25
    unread = send(head(f"GET {long.path}/export") * 8)
    silent, half_a_head = send(b""), send(b"POST /games HT")
    bodies = [send(head(f"POST {game.path}/farkles", 2) + b"{") for _ in range(300)]
    until(lambda: server.log.count("/farkles 429") >= 108)  # or Ann's move may take a place

    with game.stream() as events:
        assert next(events)["id"] == "1"
        assert game.play("Ann: paper 350").totals["Ann"] == 350
        assert ok(server.api.get("/health")) == {"status": "ok"}

    assert sorted(map(status, bodies)) == [408] * 192 + [429] * 108
    for client in unread, silent, half_a_head, *bodies[::50]:
        until(lambda client=client: is_closed_by_the_server(server, client), 120)
    assert status(send(head(f"POST {game.path}/farkles", 2) + b"{}")) == 200
    assert game.get()["version"] == 3


def test_large_uploads_from_one_address_are_held_to_a_share(serve, sqlite_url, cleanup):
    server, size = serve(sqlite_url, rate_limit="on"), 15 * 2**20
    uploads = [cleanup.enter_context(connect(server, HOG)) for _ in range(4)]
    for upload in uploads[:3]:
        upload.sendall(head("POST /imports", size) + b" " * (size - 1))
    uploads[3].sendall(head("POST /imports", size))
    try:
        uploads[3].sendall(b" " * (size - 1))
    except ConnectionError:
        assert until(lambda: "/imports 429" in server.log)
    else:
        assert status(select.select(uploads, [], [], 60)[0][0]) == 429
    assert imported(server.api, export(turns(4000))).get()["version"] == 4001


@pytest.mark.parametrize("asks_for", ["a move", "a new key"])
def test_a_key_revoked_while_the_body_is_on_its_way(serve, sqlite_url, asks_for):
    server = serve(sqlite_url)
    api, owner = server.api, server.api.new_club()
    game, guest = api.start(key=owner), api.add_key(owner)
    route, key, body = f"POST {game.path}/turns", guest["key"], {"points": 500}
    if asks_for == "a new key":
        route, key, body = "POST /club/keys", owner, {"label": "Mine"}
    body = json.dumps(body).encode()
    with connect(server) as phone:
        phone.sendall(head(route, len(body), key)[:-2] + b"Expect: 100-continue\r\n\r\n")
        read_until(phone, b"100 Continue\r\n\r\n")
        if asks_for == "a move":
            assert api.delete(f"/club/keys/{guest['id']}", headers=bearer(owner)).is_success
        else:
            club = command(sqlite_url, "clubs").stdout.split()[0]
            assert command(sqlite_url, "replace-owner-key", club).returncode == 0
        phone.sendall(body)
        assert status(phone) == 401
    assert game.get()["version"] == 1
