"""Many streams at once, as bare sockets."""

import socket
import sys
from contextlib import ExitStack

from scorekeeper.cli.server import allow_open_files


def connect(server, address="127.0.0.1"):
    """Linux lets a client take any address of 127.0.0.0/8."""
    return socket.create_connection(("127.0.0.1", server.port), 60, (address, 0))


def open_streams(server, paths):
    """From several addresses, as one alone may not take them all."""
    allow_open_files(len(paths) + 1024)
    with ExitStack() as opened:
        streams = []
        for number, path in enumerate(paths):
            address = (
                f"127.0.1.{number // 10 % 250 + 1}" if sys.platform == "linux" else "127.0.0.1"
            )
            stream = opened.enter_context(connect(server, address))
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
