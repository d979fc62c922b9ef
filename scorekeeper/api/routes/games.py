"""Listing and deleting games."""

from flask import Response, request

from ...store.writer import Guards
from ..http.access import DELETER
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.spec import Section
from ..http.writes import idempotency_key
from ..schemas.requests import GuardSchema

blp = Blueprint("games", __name__, Section.GAMES)

_GUARD = GuardSchema()


@blp.delete("/games/<id>", access=DELETER)
@blp.response(204)
def delete_game(id: str) -> Response:
    """Delete a game for good"""
    # Client generators dislike a body on DELETE, so the spec has none, but one that is sent counts.
    body = blp.ARGUMENTS_PARSER.parse(_GUARD, request)
    store().write.delete(id, Guards(idempotency_key(), body.get("expected_version")))
    return Response(status=204)
