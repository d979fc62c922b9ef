"""Counting what a caller has used of a limit, in windows of time."""

import logging
import math
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

T = TypeVar("T")

RETRY_SECONDS = 30  # before a storage that has failed is tried again

_REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}

log = logging.getLogger(__name__)


class Counts:
    """The counts are kept in the storage at `url`, or in memory while that does not answer."""

    def __init__(self, url: str = "memory://") -> None:
        options = _REDIS_TIMEOUTS if url.startswith(("redis", "valkey")) else {}
        storage = storage_from_string(url, wrap_exceptions=True, **options)
        is_remote = not isinstance(storage, MemoryStorage)
        self._remote = FixedWindowRateLimiter(storage) if is_remote else None
        self._in_memory = FixedWindowRateLimiter(MemoryStorage())
        self._memory_lock = threading.Lock()
        self._retry_at = 0.0
        if not storage.check():
            self._fall_back()

    def add(self, limit: RateLimitItem, caller: str, amount: int = 1) -> bool:
        """Counts the amount, and tells whether the caller is still within the limit."""
        return self._use(lambda counter: counter.hit(limit, caller, cost=amount))

    def seconds_to_wait(self, limit: RateLimitItem, caller: str) -> int:
        """Gives 0 while any of the limit is left."""
        window = self._use(lambda counter: counter.get_window_stats(limit, caller))
        if window.remaining:
            return 0
        seconds = window.reset_time - time.time()
        if seconds > limit.get_expiry() + 1:  # the clock has been set back since the window began
            self._use(lambda counter: counter.clear(limit, caller))
            return 0
        return max(1, math.ceil(seconds))

    def _use(self, call: Callable[[FixedWindowRateLimiter], T]) -> T:
        if self._remote and time.monotonic() >= self._retry_at:
            try:
                return call(self._remote)
            except StorageError:
                self._fall_back()
        # Under two threads at once, MemoryStorage loses counts and can raise RuntimeError.
        with self._memory_lock:
            return call(self._in_memory)

    def _fall_back(self) -> None:
        log.warning("SCOREKEEPER_RATE_LIMIT_STORAGE does not answer. Counting in memory for now.")
        self._retry_at = time.monotonic() + RETRY_SECONDS
