"""Bad Wi-Fi, as a proxy on loopback in front of a test's own server, and ways to see it at work."""

import random
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect


class Wifi:
    """Stands in for the server."""

    def __init__(self, server):
        self.api = server.api
        self.down = False
        self.spares_the_page = True  # so that a reload works on plain http
        self.loss = 0.0  # of requests, and again of replies
        self.lose_replies_to = None  # the end of a path
        self.delay = 0.0  # seconds before a reply
        self.requests = []  # that reached the server
        self.lost = {"requests": 0, "replies": 0}
        self._chance = random.Random(1)
        self._proxy = ThreadingHTTPServer(("127.0.0.1", 0), _Relay)
        self._proxy.wifi, self._proxy.target = self, server.port
        self._proxy.block_on_close = False
        self.port = self._proxy.server_port
        threading.Thread(target=self._proxy.serve_forever, args=(0.05,), daemon=True).start()

    def loses(self, what, certain=False):
        lost = certain or self.down or self._chance.random() < self.loss
        self.lost[what] += lost
        return lost

    def close(self):
        self.down = True
        self._proxy.shutdown()
        self._proxy.server_close()


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        wifi, path = self.server.wifi, self.path
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        of_page = path == "/" or path.startswith(("/scorepad", "/service-worker"))
        spared = of_page and wifi.spares_the_page
        if not spared and wifi.loses("requests"):
            return
        with (
            suppress(OSError, HTTPException),
            closing(HTTPConnection("127.0.0.1", self.server.target)) as server,
        ):
            server.request(self.command, path, body, dict(self.headers))
            with server.getresponse() as reply:
                wifi.requests.append(f"{self.command} {path}")
                doomed = wifi.lose_replies_to and path.endswith(wifi.lose_replies_to)
                if spared or not wifi.loses("replies", bool(doomed)):
                    self.pass_on(reply, spared)

    def pass_on(self, reply, spared):
        wifi = self.server.wifi
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("transfer-encoding", "connection"):
                self.send_header(name, value)
        self.end_headers()
        while (part := reply.read1()) and (spared or not wifi.down):
            time.sleep(0 if spared else wifi.delay)
            self.wfile.write(part)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def log_message(self, *_):
        pass


def at_the_table(new_phone, wifi, *lines):
    """A phone that shows a game of Ann and Bo, and the game."""
    phone, game = new_phone(wifi), wifi.api.start().play(*lines)
    phone.open(game)
    expect(phone.button("Points")).to_be_enabled()
    return phone, game


def reconnect(phone):
    """With the event that ends the page's wait between tries."""
    phone.server.down = False
    for page in phone.page.context.pages:
        page.evaluate("dispatchEvent(new Event('online'))")


def status(phone):
    return expect(phone.page.locator("#offline"))


def nothing_waits(phone):
    """The line at the top is empty for a moment after a tap too, so this asks the queue."""
    phone.page.wait_for_function(
        """() => Object.entries(localStorage).every(([name, moves]) => {
          if (!name.startsWith("farkle.moves.")) return true;
          const { start, settled } = JSON.parse(localStorage[name.replace("moves", "game")]);
          return !start && settled === JSON.parse(moves).length;
        })""",
        timeout=180_000,
    )


def all_sent(phone):
    nothing_waits(phone)
    status(phone).to_be_empty()


def stocked(phone):
    """Waits until the phone has what it needs to start a game by itself."""
    phone.page.wait_for_function("() => localStorage['farkle.stocked']")


def paper(phone, *turns):
    phone.paper(*turns)


def log_of(game):
    """Each entry after the first, as its type and what was entered."""
    fields = "type", "dice", "keep", "points", "name"
    return [
        " ".join(_written(entry[field]) for field in fields if field in entry)
        for entry in game.api.all_of(f"{game.path}/events?after=1")
    ]


def _written(value):
    return "".join(map(str, value)) if isinstance(value, list) else str(value)
