"""A game as a reply."""

from collections.abc import Iterable
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response, request

from ...store.receipts import Outcome
from ...store.records import Record
from ..schemas.game import shown


class _GameResponse(Response):
    default_mimetype = "application/json"

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        # Granian sends a list at once, and any other iterable through a slower channel.
        start(self.status, self.headers.to_wsgi_list())
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [self.get_data()]


def answer(outcome: Outcome) -> Response:
    response = game_response(outcome.record)
    if outcome.created:
        response.status_code = 201
        response.location = f"{request.script_root}/games/{outcome.record.id}"
    if outcome.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def game_response(record: Record) -> Response:
    return _GameResponse(game_json(record), headers=cache_headers(record.game.version))


def etag(version: int) -> str:
    return f'"{version}"'


def cache_headers(version: int) -> list[tuple[str, str]]:
    return [("ETag", etag(version)), ("Cache-Control", "no-cache")]


@lru_cache(maxsize=64)
def game_json(record: Record) -> bytes:
    """One line, worked out once for the reply and every stream."""
    return msgspec.json.encode(shown(record)) + b"\n"
