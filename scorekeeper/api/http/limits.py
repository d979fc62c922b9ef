"""Rate limits per address, on what a stranger could use to fill the disk or guess at keys."""

import math
import time
from collections.abc import Callable

from flask import Flask, current_app
from flask_limiter import Limiter, RateLimitExceeded
from flask_limiter.util import get_remote_address
from limits.errors import ConfigurationError

from ...settings import BadSetting, Settings
from .problems import Problem

RATES = {
    "games": "600 per 10 minutes",
    "clubs": "200 per hour",
    "keys": "600 per hour",
    "imports": "120 per hour",
    "failed keys": "120 per minute",
    "QR codes": "120 per minute",
}


def init_app(app: Flask, settings: Settings) -> None:
    limiter = Limiter(
        get_remote_address,
        enabled=settings.rate_limit,
        storage_uri=settings.rate_limit_storage,
        in_memory_fallback_enabled=True,
        key_prefix="scorekeeper",
    )
    try:
        # Its hooks would run on every request, a tenth of a roll's time, for default limits that
        # this app has none of. They go to an app that serves nothing.
        limiter.init_app(Flask(__name__))
    except ConfigurationError as error:
        cause = str(error).partition(":")[0]  # the rest may repeat a password
        raise BadSetting(f"SCOREKEEPER_RATE_LIMIT_STORAGE cannot be used: {cause}") from None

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
        headers = {"Retry-After": str(seconds)}
        raise Problem(429, "rate_limited", detail, headers, retry_after=seconds) from None
