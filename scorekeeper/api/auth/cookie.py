"""The cookie that holds a phone's club key.

Safari wipes what a script has stored after a week away, but not a cookie that the server has set.
"""

from datetime import timedelta

from flask import Response, request

from ..problems import Problem
from .origins import from_own_page

LIFETIME = timedelta(days=400)  # the most that browsers allow; the page renews it on every visit


def holding(key: str) -> Response:
    return _setting(key, LIFETIME)


def cleared() -> Response:
    return _setting("", timedelta())


def _setting(key: str, lifetime: timedelta) -> Response:
    _refuse_other_pages()
    response = Response(status=204, headers={"Cache-Control": "no-store"})
    response.set_cookie(
        _name(),
        key,
        max_age=lifetime,
        path=request.script_root + request.path,  # so that it is sent to no other route
        secure=request.is_secure,
        httponly=True,
        samesite="Strict",
    )
    return response


def key() -> str | None:
    _refuse_other_pages()
    return request.cookies.get(_name())


def _refuse_other_pages() -> None:
    if not from_own_page():
        raise Problem(403, "forbidden", "Only this server's own page may use the cookie.")


def _name() -> str:
    # Cookies are shared by all ports of a host, and two servers there have different clubs.
    port = request.host.rpartition(":")[2]
    return f"farkle_club_{port}" if port.isascii() and port.isdigit() else "farkle_club"
