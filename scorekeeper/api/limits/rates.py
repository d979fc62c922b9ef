"""Rate limits per address, on what a stranger could use to fill the disk or guess at keys."""

import ipaddress
import logging
import math
import time
from collections.abc import Callable
from typing import Any

from flask import Flask, current_app, request
from flask_limiter import Limiter, RateLimitExceeded
from limits.errors import ConfigurationError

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
_REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}

log = logging.getLogger(__name__)


def init_app(app: Flask, settings: Settings) -> None:
    is_redis = settings.rate_limit_storage.startswith(("redis", "valkey"))
    limiter = Limiter(
        address,
        enabled=settings.rate_limit,
        storage_uri=settings.rate_limit_storage,
        storage_options=_REDIS_TIMEOUTS if is_redis else {},
        in_memory_fallback_enabled=True,
        key_prefix="scorekeeper",
    )
    try:
        # Its hooks would run on every request, a tenth of a roll's time, for default limits that
        # this app has none of. They go to an app that serves nothing.
        limiter.init_app(Flask(__name__))
    except (ConfigurationError, ValueError) as error:
        cause = str(error).partition(":")[0]  # the rest may repeat a password
        raise BadSetting(f"SCOREKEEPER_RATE_LIMIT_STORAGE cannot be used: {cause}") from None
    if settings.rate_limit and not limiter.storage.check():
        log.warning("SCOREKEEPER_RATE_LIMIT_STORAGE does not answer. Counting in memory for now.")

    counters = {what: _counter(limiter, what) for what in RATES}
    app.extensions["rate limits"] = limiter, counters


def _counter(limiter: Limiter, what: str) -> Callable[[], None]:
    def count() -> None:
        pass

    count.__name__ = what  # Flask-Limiter tells its limits apart by the function's name
    return limiter.shared_limit(RATES[what], scope=what)(count)


def spend(what: str) -> None:
    """Count one of these for the caller's address, or refuse the request."""
    limiter, counters = current_app.extensions["rate limits"]
    try:
        counters[what]()
    except RateLimitExceeded:
        seconds = max(1, math.ceil(limiter.current_limit.reset_at - time.time()))
        detail = f"Too many {what} from this address ({RATES[what]}). Wait {seconds} seconds."
        raise too_much(detail, seconds) from None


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
