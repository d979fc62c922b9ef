"""Telling listeners about changes, after they are committed, here or on another server."""

import logging
import threading
from collections import deque
from contextlib import suppress

from sqlalchemy import select

from .database import Database, Unavailable
from .reader import Reader
from .records import LATEST_VERSION, NoSuchGame, Record, load_versions
from .tables import games

BACKLOG = 64  # a listener that falls further behind skips to the newer versions
DELETED = 2**31 - 1  # announced as the version of a deleted game: later than any real one

log = logging.getLogger(__name__)


class FeedFull(Exception):
    pass


class Listener:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self._waiting: deque[Record | None] = deque(maxlen=BACKLOG)
        self._arrived = threading.Event()

    def wait(self, seconds: float) -> Record | None:
        """The next version, or None if none comes in time. Raises NoSuchGame on deletion."""
        self._arrived.clear()
        if not self._waiting:
            self._arrived.wait(seconds)
        if not self._waiting:
            return None
        record = self._waiting.popleft()
        if record is None:
            raise NoSuchGame
        return record

    def tell(self, record: Record | None) -> None:
        self._waiting.append(record)
        self._arrived.set()

    def start_with(self, record: Record | None) -> None:
        self._waiting.clear()
        self.tell(record)


class _Channel:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.latest: Record | None = None
        self.version = 0


class Feed:
    def __init__(self, database: Database, read: Reader, most_listeners: int) -> None:
        self._database = database
        self._read = read
        self._places = most_listeners
        self._channels: dict[str, _Channel] = {}
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._watcher: threading.Thread | None = None

    def listen(self, game_id: str) -> Listener:
        """A listener that hears the present state first. Hand it to `leave` when done."""
        listener = Listener(game_id)
        with self._lock:
            if not self._places:
                raise FeedFull
            self._places -= 1
            channel = self._channels.setdefault(game_id, _Channel())
            channel.listeners.add(listener)
            if not self._watcher:
                self._watcher = threading.Thread(target=self._watch, name="feed", daemon=True)
                self._watcher.start()
        # The channel is open before the read, so no change can fall between the two.
        try:
            record = self._read.game(game_id)
        except BaseException:
            self.leave(listener)
            raise
        self.publish(record)
        with self._lock:
            listener.start_with(channel.latest)
        return listener

    def leave(self, listener: Listener) -> None:
        with self._lock:
            channel = self._channels.get(listener.game_id)
            if channel and listener in channel.listeners:
                self._places += 1
                channel.listeners.remove(listener)
                if not channel.listeners:
                    del self._channels[listener.game_id]

    def publish(self, record: Record) -> None:
        channel = self._channels.get(record.id)
        if channel:
            # A gap is better than a failed request: this write is committed.
            with suppress(Unavailable):
                self._fill_gap(channel, record)
            self._tell(channel, record)

    def publish_deletion(self, game_id: str) -> None:
        if channel := self._channels.get(game_id):
            self._tell(channel, None)

    def close(self) -> None:
        self._stop.set()
        if self._watcher:
            self._watcher.join()

    def _tell(self, channel: _Channel, record: Record | None) -> None:
        version = record.game.version if record else DELETED
        with self._lock:
            if version > channel.version:
                channel.version, channel.latest = version, record
                for listener in channel.listeners:
                    listener.tell(record)

    def _fill_gap(self, channel: _Channel, record: Record) -> None:
        """Versions can arrive out of order, or several at once from another server."""
        version, told = record.game.version, channel.version
        if 0 < told < version - 1:
            first = max(told + 1, version - BACKLOG)
            with self._database.reading() as connection:
                missed = load_versions(connection, record.id, first, version - 1)
            for earlier in missed:
                self._tell(channel, earlier)

    def _watch(self) -> None:
        while not self._stop.is_set():
            try:
                for change in self._database.changes(self._stop):
                    for game_id, version in [change] if change else self._stored_versions():
                        self._catch_up(game_id, version)
            except Exception as error:
                # Whatever it was, streams must come back: `changes` starts with a full check.
                log.warning("Live updates from other servers are paused: %s", error)
                self._stop.wait(1)

    def _stored_versions(self) -> list[tuple[str, int]]:
        with self._lock:
            stored = dict.fromkeys(self._channels, DELETED)
        if stored:
            query = select(games.c.id, LATEST_VERSION).where(games.c.id.in_(list(stored)))
            with self._database.reading() as connection:
                stored.update((id, version) for id, version in connection.execute(query))
        return list(stored.items())

    def _catch_up(self, game_id: str, version: int) -> None:
        channel = self._channels.get(game_id)
        if channel and version > channel.version:
            try:
                record = self._read.game(game_id)
            except NoSuchGame:
                self.publish_deletion(game_id)
            else:
                self.publish(record)
