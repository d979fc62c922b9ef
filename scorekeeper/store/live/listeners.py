"""A thread that waits for a game's changes."""

import threading
from collections import deque

from ..games.records import NoSuchGame, Record

BACKLOG = 64  # a listener that falls further behind skips to the newer versions


class Listener:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self._news: deque[Record | None] = deque(maxlen=BACKLOG)
        self._told = threading.Condition()

    def wait(self, seconds: float) -> Record | None:
        """The next version, or None if none comes in time. Raises NoSuchGame on deletion."""
        with self._told:
            if not self._told.wait_for(lambda: self._news, seconds):
                return None
            record = self._news.popleft()
        if record is None:
            raise NoSuchGame
        return record

    def tell(self, record: Record | None) -> None:
        with self._told:
            self._news.append(record)
            self._told.notify()

    def start_with(self, record: Record | None) -> None:
        self._news.clear()
        self.tell(record)
