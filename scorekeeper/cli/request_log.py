"""A line per request, without the ids and keys that would let its reader into a game."""

import re
import sys
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

TIME_FORMAT = "%Y-%m-%d %H:%M:%S"

_LONG_WORD = re.compile(r"[\w-]{13,}")  # an id or a key, even if part of it was lost in pasting
_OWN_WORD = re.compile(r"[a-z-]+|scorepad-[0-9a-f]{12}")
_UNPRINTABLE = re.compile(r"[^ -~]")


class RequestLog:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()

        def start_and_log(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            # No query string and no header: someone will put a key there.
            path = _LONG_WORD.sub(_cut_id, environ["PATH_INFO"][:200])
            asked = f"{environ['REMOTE_ADDR'][:50]} {environ['REQUEST_METHOD'][:10]} {path}"
            took = (time.perf_counter() - began) * 1000
            _write(f"{_UNPRINTABLE.sub('?', asked)} {status[:3]} {took:.0f} ms")
            return start(status, headers, *error)

        return self._app(environ, start_and_log)


def _cut_id(word: re.Match[str]) -> str:
    return word[0] if _OWN_WORD.fullmatch(word[0]) else f"{word[0][:6]}..."


def _write(line: str) -> None:
    # Not through logging, which would take a twentieth of a roll's time.
    try:
        sys.stderr.write(f"{time.strftime(TIME_FORMAT)} {line}\n")
    except OSError:
        return  # a full disk or a closed pipe must not fail a request that is committed
