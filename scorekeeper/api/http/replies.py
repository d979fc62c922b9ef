"""A game as a reply."""

import re
from functools import cache, lru_cache, partial

import msgspec
from flask import Response, current_app, request
from werkzeug.datastructures import ETags

from ...store.games.receipts import Written
from ...store.games.records import Record
from ..context import store
from ..negotiation import wants_text
from ..schemas.game import GameSchema
from ..text.formats import text_response
from ..text.game import describe, players_ids

OF_TEXT = "-text"  # ends the ETag of a game as text

_COMPRESSION = re.compile(r"-(gzip|br|zstd|deflate)$")
_GAME = GameSchema()


def answer(written: Written, new_to_caller: bool = False) -> Response:
    record, heading = written.record, []
    if new_to_caller or written.created:
        scorepad = f"{request.root_url}#/game/{record.id}"
        heading = [f"Game {record.id}", f"Scorepad: {scorepad}", players_ids(record.game)]
    response = _game_response(record, heading)
    if written.created:
        response.status_code = 201
        response.location = f"{request.script_root}/games/{record.id}"
    if written.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def show(record: Record) -> Response:
    """The answer to a request that changes nothing."""
    return _game_response(record, [players_ids(record.game)])


def _game_response(record: Record, heading: list[str]) -> Response:
    if not wants_text():
        return current_app.response_class(
            game_json(record), headers=cache_headers(record), content_type="application/json"
        )
    entries = cache(partial(store().read.entry, record))
    response = text_response([*heading, *describe(record.game, entries)])
    response.headers.update(cache_headers(record))
    return response


def cache_headers(record: Record) -> list[tuple[str, str]]:
    return [("ETag", f'"{_etag(record)}"'), ("Cache-Control", "no-cache"), ("Vary", "Accept")]


def caller_holds(record: Record) -> bool:
    return request.if_none_match.star_tag or _etag(record) in as_sent(request.if_none_match)


def as_sent(etags: ETags) -> set[str]:
    """A proxy that compresses a reply makes its ETag weak, or adds the compression's name."""
    return {_COMPRESSION.sub("", etag) for etag in etags.as_set(include_weak=True) if etag}


def _etag(record: Record) -> str:
    return record.etag + OF_TEXT if wants_text() else record.etag


@lru_cache(maxsize=64)
def game_json(record: Record) -> bytes:
    """The game as one line of JSON, which is made once for the reply and every stream."""
    return msgspec.json.encode(_GAME.dump(record)) + b"\n"
