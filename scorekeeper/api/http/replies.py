"""A game as a reply."""

from functools import lru_cache

import msgspec
from flask import Response, current_app, request

from ...store.games.receipts import Written
from ...store.games.records import Record
from ..schemas.game import GameSchema
from ..text.formats import text_response, wants_text
from ..text.game import describe

_GAME = GameSchema()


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
        return current_app.response_class(
            game_json(record), headers=cache_headers(record), content_type="application/json"
        )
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
