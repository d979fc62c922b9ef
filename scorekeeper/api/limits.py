"""Rate limits per address, on what a stranger could use to fill the disk or guess at keys."""

import math
import time

from flask import Flask, current_app, g
from flask_limiter import Limiter, RateLimitExceeded
from flask_limiter.util import get_remote_address
from limits.errors import ConfigurationError

from ..settings import BadSetting, Settings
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
        limiter.init_app(app)
    except ConfigurationError as error:
        cause = str(error).partition(":")[0]  # the rest may repeat a password
        raise BadSetting(f"SCOREKEEPER_RATE_LIMIT_STORAGE cannot be used: {cause}") from None

    @limiter.shared_limit(lambda: RATES[g.spent], scope=lambda _: g.spent)
    def count() -> None:
        pass

    app.extensions["rate limit"] = limiter, count


def spend(what: str) -> None:
    """Count one of these for the caller's address, or refuse the request."""
    limiter, count = current_app.extensions["rate limit"]
    g.spent = what
    try:
        count()
    except RateLimitExceeded:
        seconds = max(1, math.ceil(limiter.current_limit.reset_at - time.time()))
        detail = f"Too many {what} from this address ({RATES[what]}). Wait {seconds} seconds."
        headers = {"Retry-After": str(seconds)}
        raise Problem(429, "rate_limited", detail, headers, retry_after=seconds) from None
