"""A game as a reply."""

from collections.abc import Iterable
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response, request

from ...store.receipts import Written
from ...store.records import Record
from ..schemas.game import GameSchema
from ..text.game import describe
from .formats import text_response, wants_text

_GAME = GameSchema()


class _GameResponse(Response):
    default_mimetype = "application/json"

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        # Granian sends a list at once, and any other iterable through a slower channel.
        start(self.status, self.headers.to_wsgi_list())
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [self.get_data()]


def answer(written: Written, new_to_caller: bool = False) -> Response:
    response = game_response(written.record, new_to_caller or written.created)
    if written.created:
        response.status_code = 201
        response.location = f"{request.script_root}/games/{written.record.id}"
    if written.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def game_response(record: Record, new_to_caller: bool = False) -> Response:
    if not wants_text():
        return _GameResponse(game_json(record), headers=cache_headers(record))
    where = [f"Game {record.id}", f"Scorepad: {request.root_url}#/game/{record.id}"]
    is_new = new_to_caller or record.game.version == 1
    response = text_response([*where * is_new, *describe(record.game)])
    response.headers.update(cache_headers(record))
    return response


def cache_headers(record: Record) -> list[tuple[str, str]]:
    return [("ETag", f'"{record.etag}"'), ("Cache-Control", "no-cache"), ("Vary", "Accept")]


@lru_cache(maxsize=64)
def game_json(record: Record) -> bytes:
    """One line, worked out once for the reply and every stream."""
    return msgspec.json.encode(_GAME.dump(record)) + b"\n"
