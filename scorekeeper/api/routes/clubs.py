"""Clubs and their keys."""

from typing import Any

from flask import Response, g

from ..http.access import ANYONE_WITH_ANY_KEY, CLUB_MAKER, OWNER, rights
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.paging import page
from ..schemas.clubs import (
    AddedKeySchema,
    ClubSchema,
    KeyListSchema,
    NewClubSchema,
    NewKeySchema,
    RightsSchema,
)
from ..schemas.queries import CursorQuery

blp = Blueprint("Clubs", __name__, description="A club keeps its games together, behind keys.")

Body = dict[str, Any]
_SECRET = {"Cache-Control": "no-store"}


@blp.operation(
    "POST /clubs",
    CLUB_MAKER,
    ClubSchema,
    status=201,
    body=NewClubSchema,
    example={"name": "Fridays"},
)
def create_club(body: Body) -> tuple[Body, dict[str, str]]:
    """Make a club

    The reply holds the owner's key, which is never shown again.
    """
    club, secret = store().clubs.create(body["name"])
    return {**club._asdict(), "key": secret}, _SECRET


@blp.operation("GET /club/keys", OWNER, KeyListSchema, query=CursorQuery)
def list_keys(query: Body) -> Body:
    """List the keys that the owner has added"""
    found = store().clubs.added_keys(g.key.club, query.get("cursor", 0), query["limit"] + 1)
    return page(found, query, lambda key: key.number, lambda key: key._asdict())


@blp.operation(
    "POST /club/keys",
    OWNER.counting("keys"),
    AddedKeySchema,
    status=201,
    body=NewKeySchema,
    example={"label": "Bo's phone"},
    errors=[404],
)
def add_key(body: Body) -> tuple[Body, dict[str, str]]:
    """Add a key

    It makes, lists and scores the club's games. With `game`, it only scores that game and its
    rematches. The key is never shown again.
    """
    key, secret = store().clubs.add_key(g.key.club, body.get("label"), body.get("game"))
    return {**key._asdict(), "key": secret}, _SECRET


@blp.operation("DELETE /club/keys/<id>", OWNER, None, status=204)
def revoke_key(id: str) -> Response:
    """Revoke an added key"""
    store().clubs.revoke(g.key.club, id)
    return Response(status=204)


@blp.operation("GET /games/<id>/access", ANYONE_WITH_ANY_KEY, RightsSchema)
def get_access(id: str) -> Body:
    """Ask what your key may do to a game

    So that an app can show a scorepad to a scorer, and only the score to a watcher.
    """
    return rights(id)
