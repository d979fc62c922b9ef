"""Rate limits per address, on what a stranger could use to fill the disk or guess at keys."""

import ipaddress
import logging
import math
import time
from typing import Any

from flask import Flask, current_app, request
from limits import RateLimitItem, parse
from limits.errors import ConfigurationError, StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from ...settings import BadSetting, Settings
from ..problems import Problem

RATES = {
    "games": "600 per 10 minutes",
    "clubs": "200 per hour",
    "keys": "600 per hour",
    "imports": "120 per hour",
    "failed keys": "120 per minute",
    "QR codes": "120 per minute",
}
RETRY_SECONDS = 30  # before a storage that has failed is tried again

_REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}

log = logging.getLogger(__name__)


class _Counts:
    """Kept where the settings say, or in memory while that does not answer."""

    def __init__(self, url: str) -> None:
        options = _REDIS_TIMEOUTS if url.startswith(("redis", "valkey")) else {}
        storage = storage_from_string(url, wrap_exceptions=True, **options)
        self._chosen = FixedWindowRateLimiter(storage)
        self._in_memory = FixedWindowRateLimiter(MemoryStorage())
        self._retry_at = 0.0
        if not storage.check():
            self._fall_back()

    def wait_for(self, rate: RateLimitItem, key: str) -> int:
        """Counts one. Gives 0, or the seconds to wait if that was one too many."""
        counter = self._in_memory if time.monotonic() < self._retry_at else self._chosen
        try:
            return 0 if counter.hit(rate, key) else seconds_until_reset(counter, rate, key)
        except StorageError:
            self._fall_back()
            return self.wait_for(rate, key)

    def _fall_back(self) -> None:
        log.warning("SCOREKEEPER_RATE_LIMIT_STORAGE does not answer. Counting in memory for now.")
        self._retry_at = time.monotonic() + RETRY_SECONDS


def init_app(app: Flask, settings: Settings) -> None:
    try:
        if settings.rate_limit:
            app.extensions["rates"] = _Counts(settings.rate_limit_storage)
    except (ConfigurationError, ValueError) as error:
        cause = str(error).partition(":")[0]  # the rest may repeat a password
        raise BadSetting(f"SCOREKEEPER_RATE_LIMIT_STORAGE cannot be used: {cause}") from None


def spend(what: str) -> None:
    """Count one of these for the caller's address, or refuse the request."""
    counts, rate = current_app.extensions.get("rates"), RATES[what]
    if counts and (seconds := counts.wait_for(parse(rate), f"scorekeeper/{what}/{address()}")):
        detail = f"Too many {what} from this address ({rate}). Wait {seconds} seconds."
        raise too_much(detail, seconds)


def seconds_until_reset(counter: FixedWindowRateLimiter, rate: RateLimitItem, key: str) -> int:
    return max(1, math.ceil(counter.get_window_stats(rate, key).reset_time - time.time()))


def too_much(detail: str, seconds: int) -> Problem:
    return Problem(429, "rate_limited", detail, {"Retry-After": str(seconds)}, retry_after=seconds)


def address() -> str:
    """Who is calling. An IPv6 /64 is one caller, since every home has a whole one."""
    given = request.remote_addr or ""
    if ":" not in given:
        return given
    if given.count(":") == 1:  # some proxies add the port
        return given.partition(":")[0]
    try:
        found = ipaddress.IPv6Address(given.removeprefix("[").partition("]")[0])
    except ValueError:
        return given
    return str(found.ipv4_mapped or ipaddress.IPv6Network((int(found), 64), strict=False))
