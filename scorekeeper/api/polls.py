"""Answering the commonest request, a poll of an unchanged game, without entering Flask."""

import re
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ..store.database import Unavailable
from ..store.reader import Reader
from ..store.records import NoSuchGame
from .replies import cache_headers, etag

_GAME = re.compile(r"/games/([A-Za-z0-9]+)")


class QuickPolls:
    """Only a shortcut: whatever it does not answer with 304 goes on to the view."""

    def __init__(self, app: WSGIApplication, read: Reader) -> None:
        self._app = app
        self._read = read

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        held = environ.get("HTTP_IF_NONE_MATCH")
        if held and _is_plain_get(environ) and (game := _GAME.fullmatch(environ["PATH_INFO"])):
            with suppress(NoSuchGame, Unavailable):
                version = self._read.version(game[1])
                if held.removeprefix("W/") == etag(version):
                    start("304 Not Modified", cache_headers(version))
                    return []
        return self._app(environ, start)


def _is_plain_get(environ: WSGIEnvironment) -> bool:
    # A query is refused, and another origin needs CORS headers.
    extras = environ.get("QUERY_STRING") or environ.get("HTTP_ORIGIN")
    return environ["REQUEST_METHOD"] == "GET" and not extras
