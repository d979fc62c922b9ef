"""A proxy on loopback that passes every write on, and loses the first replies to it."""

import threading
from collections import Counter
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LOST_TRIES = 2  # since Java tries a second time by itself


class LossyProxy(ThreadingHTTPServer):
    block_on_close = False

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target_port, self.url = target_port, f"http://127.0.0.1:{self.server_port}"
        self.tries, self.lost = Counter(), 0
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(OSError), closing(HTTPConnection("127.0.0.1", proxy.target_port)) as server:
            server.request(self.command, self.path, body, dict(self.headers))
            with server.getresponse() as reply:
                proxy.tries[self.path, body] += 1
                if body and proxy.tries[self.path, body] <= LOST_TRIES:
                    proxy.lost += 1
                    return
                self.send_response_only(reply.status)
                self.end_headers()
                while part := reply.read1():
                    self.wfile.write(part)

    do_GET = do_POST = do_PUT = do_DELETE = relay
