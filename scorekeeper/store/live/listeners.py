"""A thread that waits for a game's changes."""

import threading
from collections import deque

from ..games.records import NoSuchGame, Record

BACKLOG = 64  # a listener that falls further behind skips to the newer versions


class Wakeups:
    """Wakes listeners one after another. A thousand at once would fight over the interpreter."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._due: dict[threading.Event, None] = {}  # in order; the first has been woken

    def add(self, alarm: threading.Event) -> None:
        self._due[alarm] = None
        next(iter(self._due)).set()

    def remove(self, alarm: threading.Event) -> None:
        self._due.pop(alarm, None)
        if self._due:
            next(iter(self._due)).set()


class Listener:
    def __init__(self, game_id: str, wakeups: Wakeups) -> None:
        self.game_id = game_id
        self._wakeups = wakeups
        self._news: deque[Record | None] = deque(maxlen=BACKLOG)
        self._alarm: threading.Event | None = None  # while it waits

    def wait(self, seconds: float) -> Record | None:
        """The next version, or None if none comes in time. Raises NoSuchGame on deletion."""
        with self._wakeups.lock:
            alarm = self._alarm = threading.Event()
            if self._news:
                self._wakeups.add(alarm)
        alarm.wait(seconds)
        with self._wakeups.lock:
            self._alarm = None
            self._wakeups.remove(alarm)
            if not self._news:
                return None
            record = self._news.popleft()
        if record is None:
            raise NoSuchGame
        return record

    def tell(self, record: Record | None) -> None:
        with self._wakeups.lock:
            self._news.append(record)
            if self._alarm:
                self._wakeups.add(self._alarm)

    def start_with(self, record: Record | None) -> None:
        self._news.clear()
        self.tell(record)
