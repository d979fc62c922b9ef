"""Costly work takes turns and has a share, so that it leaves room for the tables at play.

Small jobs and large ones wait in separate lanes, so that an ordinary game never waits for a very
long one. Each lane runs one job at a time, first for whoever has had the least lately.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from flask import request

from ...store.games.records import NoSuchGame
from ..context import app_singleton, settings, store
from ..problems import unavailable
from .pacing import AT_ONCE, is_set_aside, set_aside
from .rates import address, too_much
from .slots import Slots

SMALL_GAME = 2000  # entries; an evening's game has some hundreds
SHORT_WAIT, LONGEST_WAIT = 1, 30  # seconds

# Use is in seconds of work, and fades: steady work for a tenth of the time settles at 6 seconds.
FADING = 60
GAME_SHARE, ADDRESS_SHARE, SERVER_SHARE = 10, 20, 30
ORDINARY_USE = 1  # a small job is never refused while its errand has used less

_SERVER = "server"


class _Sender(NamedTuple):
    address: str
    game: str  # empty on a route with no game
    errand: str  # this address, on this route of this game


class _Use:
    """How much work each game, each address and the server have had lately."""

    def __init__(self) -> None:
        self._seconds: dict[str, tuple[float, float]] = {}
        self._swept = time.monotonic()
        self._lock = threading.Lock()

    def __getitem__(self, name: str) -> float:
        seconds, at = self._seconds.get(name, (0, 0))
        return seconds * math.exp((at - time.monotonic()) / FADING)

    def add(self, sender: _Sender, seconds: float) -> None:
        with self._lock:
            now = time.monotonic()
            for name in filter(None, (*sender, _SERVER)):
                self._seconds[name] = self[name] + seconds, now
            if now > self._swept + FADING:
                self._seconds = {k: v for k, v in self._seconds.items() if self[k] > 0.01}
                self._swept = now

    def check(self, sender: _Sender) -> None:
        """Refuse whoever is past a share. A job of any size is let in while some is left."""
        for name, share, whose in (
            (sender.address, ADDRESS_SHARE, "This address"),
            (sender.game, GAME_SHARE, "This game"),
            (_SERVER, SERVER_SHARE, "This server"),
        ):
            if (used := self[name]) > share:
                wait = math.ceil(FADING * math.log(used / share))
                detail = f"{whose} has had its share of costly work. Wait {wait} seconds."
                raise (unavailable if name == _SERVER else too_much)(detail, wait)


class _Lane:
    def __init__(self, use: _Use, places: int, most_passing: int) -> None:
        self._use, self._most_passing = use, most_passing
        self._slots = Slots(places, "costly requests", "Send fewer at a time.", 5)
        self._waiting: dict[threading.Event, _Sender] = {}
        self._passing: set[str] = set()  # addresses whose job runs out of turn
        self._lock = threading.Lock()
        self._busy = False

    @contextmanager
    def turn(self, sender: _Sender) -> Iterator[None]:
        with self._slots.take():
            in_turn = self._wait(sender)
            try:
                yield
            finally:
                if in_turn:
                    self._call_next()
                else:
                    self._passing.remove(sender.address)

    def _wait(self, sender: _Sender) -> bool:
        """False if the job may run out of turn."""
        with self._lock:
            if not self._busy:
                self._busy = True
                return True
            called = threading.Event()
            self._waiting[called] = sender
        deadline = time.monotonic() + LONGEST_WAIT
        while True:
            called.wait(SHORT_WAIT)
            with self._lock:
                if called.is_set():
                    return True
                if self._may_pass(sender.address):
                    del self._waiting[called]
                    self._passing.add(sender.address)
                    return False
                if time.monotonic() > deadline:
                    del self._waiting[called]
                    raise unavailable("This server is busy with costly work. Try again soon.", 5)

    def _may_pass(self, caller: str) -> bool:
        """Even a small job can be slow, and a table that asks little must not wait for it."""
        has_room = len(self._passing) < self._most_passing and caller not in self._passing
        waiting = sum(sender.address == caller for sender in self._waiting.values())
        return has_room and waiting <= AT_ONCE and self._use[caller] < ORDINARY_USE

    def _call_next(self) -> None:
        with self._lock:
            self._busy = bool(self._waiting)
            if self._waiting:
                use, waiting = self._use, self._waiting
                called = min(waiting, key=lambda job: sum(use[name] for name in waiting[job]))
                del waiting[called]
                called.set()


class _Shares:
    def __init__(self) -> None:
        self._use = _Use()
        self._small = _Lane(self._use, places=128, most_passing=16)
        self._large = _Lane(self._use, places=32, most_passing=0)

    @contextmanager
    def work(self, sender: _Sender, large: bool) -> Iterator[None]:
        self._check(sender, large)
        with (self._large if large else self._small).turn(sender):
            self._check(sender, large)  # those who were ahead may have used it up
            with self._counted(sender):
                yield

    def _check(self, sender: _Sender, large: bool) -> None:
        if settings().rate_limit and (large or self._use[sender.errand] > ORDINARY_USE):
            self._use.check(sender)

    @contextmanager
    def _counted(self, sender: _Sender) -> Iterator[None]:
        began, processor = time.monotonic(), time.thread_time()
        try:
            yield
        finally:
            # Waiting counts a little: it holds the lane, but is seldom the sender's fault.
            waited = (time.monotonic() - began) / 20
            self._use.add(sender, max(time.thread_time() - processor, waited))


@contextmanager
def costly(large: bool = False) -> Iterator[None]:
    """Wrap work that grows with a game or a body. It counts whether or not it succeeds.

    A long game makes a job large; say so if something else does. It may be nested, but must not be
    entered while holding a connection to the database.
    """
    if is_set_aside():
        yield
        return
    caller, game_id = address(), (request.view_args or {}).get("id")
    errand = f"{caller} {request.endpoint} {game_id}"
    sender = _Sender(f"address {caller}", f"game {game_id}" if game_id else "", errand)
    large = large or _is_long(game_id)
    with set_aside(), app_singleton(_Shares).work(sender, large):
        yield


def _is_long(game_id: str | None) -> bool:
    with suppress(NoSuchGame):  # which the view finds out for itself
        return game_id is not None and store().read.game(game_id).game.version > SMALL_GAME
    return False
