"""A line per request, without the ids and keys that would let its reader into a game."""

import logging
import re
import time
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

log = logging.getLogger("scorekeeper.requests")

_SECRET = re.compile(r"([\w-]{6})[\w-]{7,}")


class RequestLog:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()

        def start_and_log(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            # No query string and no header: someone will put a key there.
            path = quote(environ.get("PATH_INFO", "")[:200], encoding="latin-1", errors="replace")
            log.info(
                "%s %s %s %s %.0f ms",
                quote(environ.get("REMOTE_ADDR", "-")[:50], safe=":"),
                environ["REQUEST_METHOD"][:10],
                _SECRET.sub(r"\1...", path),
                status[:3],
                (time.perf_counter() - began) * 1000,
            )
            return start(status, headers, *error)

        return self._app(environ, start_and_log)
