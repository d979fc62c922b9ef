"""Bad Wi-Fi, as a proxy on loopback in front of a test's own server, and ways to see it at work."""

import sqlite3
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from ..support.client import Game
from .clubs import join, key_of


class Wifi:
    """Stands in for the server."""

    def __init__(self, server):
        self.api = server.api
        self.down = False
        self.spares_the_page = True  # so that a reload works on plain http
        self.fails_after = None  # the end of a path: a write there arrives, and then all is down
        self.replies = threading.Event()  # they are held back while it is cleared
        self.replies.set()
        self.holds_only = ""  # if set, only the replies to paths with this in them are held back
        self.deaf = False  # the phone gets no news: all hangs until it sends a move
        self.says = None  # the status of a page of the proxy's own, which it gives for everything
        self.requests = []  # that reached the server
        self._proxy = ThreadingHTTPServer(("127.0.0.1", 0), _Relay)
        self._proxy.wifi, self._proxy.target = self, server.port
        self._proxy.block_on_close = False
        self.port = self._proxy.server_port
        threading.Thread(target=self._proxy.serve_forever, args=(0.05,), daemon=True).start()

    def wait_while_deaf(self):
        while self.deaf:
            time.sleep(0.02)

    def close(self):
        self.down, self.deaf = True, False
        self.replies.set()
        self._proxy.shutdown()
        self._proxy.server_close()


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        wifi, path = self.server.wifi, self.path
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if wifi.says:
            self.send_response(wifi.says)
            self.end_headers()
            self.wfile.write(b"<h1>A page of the proxy's</h1>")
            return
        if path.endswith("/moves"):
            wifi.deaf = False
        wifi.wait_while_deaf()
        of_page = path == "/" or path.startswith(("/scorepad", "/service-worker"))
        spared = of_page and wifi.spares_the_page
        if not spared and wifi.down:
            return
        with (
            suppress(OSError, HTTPException),
            closing(HTTPConnection("127.0.0.1", self.server.target)) as server,
        ):
            server.request(self.command, path, body, dict(self.headers))
            with server.getresponse() as reply:
                wifi.requests.append(f"{self.command} {path}")
                last = wifi.fails_after
                if self.command != "GET" and last is not None and path.endswith(last):
                    wifi.down, wifi.fails_after = True, None
                if not spared and wifi.holds_only in path:
                    wifi.replies.wait()
                if spared or not wifi.down:
                    self.pass_on(reply, spared)

    def pass_on(self, reply, spared):
        wifi = self.server.wifi
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("transfer-encoding", "connection"):
                self.send_header(name, value)
        self.end_headers()
        while (part := reply.read1()) and (spared or not wifi.down):
            wifi.wait_while_deaf()
            self.wfile.write(part)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def log_message(self, *_):
        pass


class Backup:
    """Of a test's own server on SQLite."""

    def __init__(self, server):
        self._server, self._path = server, server.database_url.removeprefix("sqlite:///")
        self._copy(self._path, f"{self._path}.backup")

    def restore(self):
        self._server.kill()
        self._copy(f"{self._path}.backup", self._path)
        self._server.launch().wait()

    @staticmethod
    def _copy(source, target):
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)


def at_the_table(new_phone, wifi, *lines, query="", game=None, in_club=False, **options):
    """A phone that shows a game of Ann and Bo, and the game. The phone's clock can be moved on."""
    phone, game = new_phone(wifi, **options), game or wifi.api.start().play(*lines)
    phone.page.clock.install()
    if in_club:
        join(phone, game.key)
    phone.open(game, query)
    expect(phone.page.locator(".scoring")).to_be_visible()
    return phone, game


def hurry(phone):
    """With the event that ends the page's wait between tries."""
    for page in phone.page.context.pages:
        page.evaluate("dispatchEvent(new Event('online'))")


def reconnect(phone):
    phone.server.down = False
    hurry(phone)


def asked(phone):
    """Waits for a question. At the pad, that takes a tap on the sign."""
    expect(phone.page.locator("dialog[open], .decide").first).to_be_visible()
    if not phone.page.locator("dialog[open]").count():
        phone.press(phone.page.locator(".decide"))


def answer(phone, *choices):
    """Answers questions, each of which first gives a second to read it."""
    for choice in choices:
        asked(phone)
        button = phone.page.locator("dialog").last.get_by_role("button", name=choice)
        expect(button).to_be_visible()
        phone.page.clock.fast_forward(1000)
        screen = phone.page.query_selector("#screen > div")
        phone.press(button)
        if choice.startswith(("Keep", "Put")):  # these lead to another game
            screen.wait_for_element_state("hidden")


def correct(phone, cell, points):
    """Corrects the turn that the sheet shows as `cell`, such as "+300"."""
    phone.tap("Sheet")
    phone.press(phone.page.get_by_role("button", name=cell))
    phone.enter_points(str(points))
    phone.tap("Play")


def add_player(phone, name):
    phone.tap("Table", "Add a player")
    phone.page.get_by_role("textbox").fill(name)
    phone.tap("Save", "Play")


def left_out_by(phone, choice):
    """The items that are listed under that choice of a conflict."""
    return phone.page.locator(f".conflict button:has-text('{choice}') + span + ul li")


def left_out(phone, choice):
    asked(phone)
    return expect(left_out_by(phone, choice))


def shown_game(phone):
    all_sent(phone)
    return Game(phone.server.api, phone.page.url.rpartition("/")[2], key_of(phone))


def status(phone):
    return expect(phone.page.locator("#offline"))


def all_sent(phone):
    """The line at the top is empty for a moment after a tap too, so this also asks the queue."""
    phone.page.wait_for_function(
        """() => Object.entries(localStorage).every(([name, moves]) => {
          if (!name.startsWith("farkle.moves.")) return true;
          const copy = localStorage[name.replace("moves", "game")];
          const { start, waiting, lastTap } = JSON.parse(copy);
          const last = JSON.parse(moves).pop();
          return !start && !waiting.length && (!last || lastTap === `${last.version} ${last.at}`);
        })""",
        timeout=60_000,
    )
    status(phone).to_be_empty()


def stocked(phone):
    """Waits until the phone has what it needs to start a game by itself."""
    phone.page.wait_for_function("() => localStorage['farkle.stocked']")


def log_of(game):
    """Each entry after the first, as its type and what was entered."""
    fields = "type", "dice", "keep", "points", "name"
    return [
        " ".join(_written(entry[field]) for field in fields if field in entry)
        for entry in game.api.all_of(f"{game.path}/events?after=1")
    ]


def _written(value):
    return "".join(map(str, value)) if isinstance(value, list) else str(value)


def sees_versions(phone, **totals):
    asked(phone)
    for name, row in totals.items():
        cells = phone.page.get_by_role("row", name=name).first.get_by_role("cell")
        expect(cells).to_have_text(row)


def offers_to_add(phone):
    return phone.page.get_by_role("dialog").get_by_role("button", name="Add ").count() > 0
