"""Listing and deleting games."""

from typing import Any

from flask import Response, request

from ...farkle.refusals import StaleVersion
from ...store.writer import Guards
from ..http.access import DELETER, MEMBER, callers_club
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.paging import page
from ..http.writes import key_header, ticket
from ..schemas.game import GameListSchema, shown
from ..schemas.queries import GamesQuery
from ..schemas.requests import GuardSchema

blp = Blueprint("Games", __name__, description="List a club's games, and delete a game.")

_GUARD = GuardSchema()


@blp.operation("GET /games", MEMBER, GameListSchema, query=GamesQuery)
def list_games(query: dict[str, Any]) -> dict[str, Any]:
    """List the club's games, newest first"""
    found = store().read.newest(
        query["limit"] + 1, query.get("cursor"), callers_club(), query.get("status")
    )
    return page(found, query, lambda record: record.number, shown)


@blp.operation(
    "DELETE /games/<id>",
    DELETER,
    None,
    status=204,
    refusals=[StaleVersion],
    errors=[400, 413],
    headers=[key_header()],
)
def delete_game(id: str) -> Response:
    """Delete a game for good"""
    # Client generators dislike a body on DELETE, so the spec has none, but one that is sent counts.
    body = blp.ARGUMENTS_PARSER.parse(_GUARD, request)
    store().write.delete(id, Guards(ticket(), body.get("expected_version")))
    return Response(status=204)
