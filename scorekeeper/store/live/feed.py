"""Telling listeners about changes, after they are committed, here or on another server."""

import logging
import threading
from contextlib import suppress

from ..database import Database, Unavailable, first_line
from ..games.reader import Reader
from ..games.records import PRESENT, NoSuchGame, Record, load_versions
from ..tables import events, games
from .listeners import BACKLOG, Listener

DELETED = 2**31 - 1  # announced as the version of a deleted game: later than any real one

_STAMPS = PRESENT.with_only_columns(games.c.id, events.c.version, events.c.at)

log = logging.getLogger(__name__)


class _Channel:
    """One game's listeners, and the latest version that they were told of."""

    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.latest: Record | None = None
        self.version = 0

    def is_at(self, version: int, updated_at: str | None) -> bool:
        """Compares the time too, since a restored game may reach a version by other moves."""
        return (version, updated_at) == (self.version, self.latest and self.latest.updated_at)

    def tell(self, record: Record | None) -> None:
        self.version, self.latest = _stamp(record)[0], record
        for listener in self.listeners:
            listener.tell(record)


def _stamp(record: Record | None) -> tuple[int, str | None]:
    return (record.game.version, record.updated_at) if record else (DELETED, None)


class Feed:
    def __init__(self, database: Database, read: Reader) -> None:
        self._database = database
        self._read = read
        self._channels: dict[str, _Channel] = {}
        self._lock = threading.Lock()
        self._idle = threading.Event()
        self._watcher: threading.Thread | None = None

    def listen(self, game_id: str) -> Listener:
        """A listener that is told the present state first. Hand it to `leave` when done."""
        listener = Listener(game_id)
        with self._lock:
            channel = self._channels.setdefault(game_id, _Channel())
            channel.listeners.add(listener)
            self._idle.clear()
            if not self._watcher:
                self._watcher = threading.Thread(target=self._watch, name="feed", daemon=True)
                self._watcher.start()
        # The channel is open before the read, so no change can fall between the two.
        try:
            if not self._refresh(game_id, channel):
                raise NoSuchGame
        except BaseException:
            self.leave(listener)
            raise
        with self._lock:
            listener.start_with(channel.latest)
        return listener

    def leave(self, listener: Listener) -> None:
        with self._lock:
            channel = self._channels.get(listener.game_id)
            if channel and listener in channel.listeners:
                channel.listeners.remove(listener)
                if not channel.listeners:
                    del self._channels[listener.game_id]
            if not self._channels:
                self._idle.set()

    def publish(self, record: Record) -> None:
        if channel := self._channels.get(record.id):
            self._advance(channel, record)
            if not channel.is_at(*_stamp(record)):
                # Overtaken by a later write, or made on a restored database.
                with suppress(Unavailable):
                    self._refresh(record.id, channel)

    def publish_deletion(self, game_id: str) -> None:
        if channel := self._channels.get(game_id):
            self._tell_if_newer(channel, None)

    def close(self) -> None:
        self._idle.set()
        if watcher := self._watcher:
            watcher.join()

    def _refresh(self, game_id: str, channel: _Channel) -> Record | None:
        """Bring a channel to what is stored, even back to an earlier version after a restore."""
        told_before = channel.version, channel.latest
        try:
            record = self._read.game(game_id)
        except NoSuchGame:
            record = None
        self._advance(channel, record)
        with self._lock:
            # What was told before the read was committed before it, so it can only have been lost.
            unchanged = told_before == (channel.version, channel.latest)
            if unchanged and not channel.is_at(*_stamp(record)):
                channel.tell(record)
        return record

    def _advance(self, channel: _Channel, record: Record | None) -> None:
        """Versions can arrive out of order, or several at once from another server."""
        told = channel.version
        if record and 0 < told < (version := record.game.version) - 1:
            first = max(told + 1, version - BACKLOG)
            # A gap is better than a failed request: the write is committed.
            with suppress(Unavailable), self._database.reading() as connection:
                for missed in load_versions(connection, record.id, first, version - 1):
                    self._tell_if_newer(channel, missed)
        self._tell_if_newer(channel, record)

    def _tell_if_newer(self, channel: _Channel, record: Record | None) -> None:
        with self._lock:
            if _stamp(record)[0] > channel.version:
                channel.tell(record)

    def _watch(self) -> None:
        """Follows other servers' writes, for as long as anyone listens."""
        while self._has_listeners():
            try:
                for change in self._database.changes(self._idle):
                    if change:
                        self._refresh_if_changed(*change)
                    else:
                        self._compare_all()
            except Exception as error:
                # Whatever it was, streams must come back: `changes` starts with a full check.
                log.warning("Live updates from other servers are paused: %s", first_line(error))
                self._idle.wait(1)

    def _has_listeners(self) -> bool:
        with self._lock:
            if self._idle.is_set():
                self._watcher = None  # the next listener starts another
            return self._watcher is not None

    def _refresh_if_changed(self, game_id: str, version: int) -> None:
        channel = self._channels.get(game_id)
        if channel and version != channel.version:
            self._refresh(game_id, channel)

    def _compare_all(self) -> None:
        with self._lock:
            channels = dict(self._channels)
        if channels:
            query = _STAMPS.where(games.c.id.in_(list(channels)))
            with self._database.reading() as connection:
                stored = {id: (version, at) for id, version, at in connection.execute(query)}
            for game_id, channel in channels.items():
                if not channel.is_at(*stored.get(game_id, _stamp(None))):
                    self._refresh(game_id, channel)
