"""Many streams at once, as bare sockets."""

import socket

from scorekeeper.server import allow_open_files


def open_streams(server, paths):
    allow_open_files(len(paths) + 1024)
    streams = []
    for path in paths:
        streams.append(socket.create_connection(("127.0.0.1", server.port), timeout=60))
        streams[-1].sendall(f"GET {path}/stream HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        read_until(streams[-1], b"event: game")
    return streams


def read_until(stream, wanted):
    seen = b""
    while wanted not in seen:
        chunk = stream.recv(65_536)
        assert chunk, seen
        assert not chunk.startswith(b"HTTP/1.1 503")
        seen += chunk
