"""Many streams at once, as bare sockets."""

import socket
from contextlib import ExitStack

from scorekeeper.cli.server import allow_open_files


def open_streams(server, paths):
    allow_open_files(len(paths) + 1024)
    with ExitStack() as opened:
        streams = []
        for path in paths:
            stream = opened.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            stream.sendall(f"GET {path}/stream HTTP/1.1\r\nHost: test\r\n\r\n".encode())
            read_until(stream, b"event: game")
            streams.append(stream)
        opened.pop_all()
    return streams


def read_until(stream, wanted):
    seen = b""
    while wanted not in seen:
        chunk = stream.recv(65_536)
        assert chunk, seen
        if chunk.startswith(b"HTTP/1.1 503"):
            raise ConnectionRefusedError("the server has no stream to spare")
        seen += chunk
