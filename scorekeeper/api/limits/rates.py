"""Rate limits per address, on what a stranger could use to fill the disk or guess at keys."""

import ipaddress

from flask import Flask, current_app, request
from limits import RateLimitItemPerDay, parse
from limits.errors import ConfigurationError

from ...settings import BadSetting, Settings
from ...store.games import meter
from ..problems import Problem
from .counts import Counts

RATES = {
    "games": "600 per 10 minutes",
    "clubs": "200 per hour",
    "keys": "600 per hour",
    "imports": "120 per hour",
    "failed keys": "120 per minute",
    "QR codes": "120 per minute",
}
STORED = RateLimitItemPerDay(2**30)  # bytes; a table plays about half a megabyte an hour


def init_app(app: Flask, settings: Settings) -> None:
    if not settings.rate_limit:
        return
    try:
        app.extensions["rates"] = Counts(settings.rate_limit_storage)
    except (ConfigurationError, ValueError) as error:
        cause = str(error).partition(":")[0]  # the rest may repeat a password
        raise BadSetting(f"SCOREKEEPER_RATE_LIMIT_STORAGE cannot be used: {cause}") from None

    @app.before_request
    def refuse_to_store_more() -> None:
        if request.method in ("POST", "PUT", "PATCH"):
            check_stored()

    app.teardown_request(lambda _: _count_stored())


def check_stored() -> None:
    """Refuses the request if the caller's address has stored all that it may for the day."""
    _count_stored()
    counts: Counts | None = current_app.extensions.get("rates")
    if counts and (seconds := counts.seconds_to_wait(STORED, _caller("stored"))):
        detail = f"This address has stored 1 GiB of games in a day. Wait {seconds} seconds."
        raise too_much(detail, seconds)


def _count_stored() -> None:
    counts: Counts | None = current_app.extensions.get("rates")
    if (size := meter.take()) and counts:
        counts.add(STORED, _caller("stored"), size)


def spend(what: str) -> None:
    """Counts one of these for the caller's address, or refuses the request."""
    counts: Counts | None = current_app.extensions.get("rates")
    rate, caller = parse(RATES[what]), _caller(what)
    if (
        counts
        and not counts.add(rate, caller)
        and (seconds := counts.seconds_to_wait(rate, caller))
    ):
        detail = f"Too many {what} from this address ({RATES[what]}). Wait {seconds} seconds."
        raise too_much(detail, seconds)


def _caller(what: str) -> str:
    return f"scorekeeper/{what}/{address()}"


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
