"""Clubs, their keys and their renames."""

from flask import Response, g

from ...store.clubs.renames import SatAtOneTable, TooManyRenames
from ..auth import cookie
from ..auth.access import ANYONE, ANYONE_WITH_ANY_KEY, CLUB_MAKER, OWNER, READER, bearer, rights
from ..context import store
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section, headers
from ..http.writes import Body
from ..schemas.clubs import (
    AddedKeySchema,
    ClubSchema,
    CookieSchema,
    KeyListSchema,
    KeysQuery,
    NewClubSchema,
    NewKeySchema,
    NewRenameSchema,
    OwnClubSchema,
    RenameListSchema,
    RenameSchema,
    RightsSchema,
)
from ..schemas.queries import CursorQuery

blp = Blueprint("clubs", __name__, Section.CLUBS)

_SECRET = {"Cache-Control": "no-store"}


@blp.post("/clubs", access=CLUB_MAKER)
@blp.arguments(NewClubSchema, example={"name": "Fridays"})
@blp.response(201, ClubSchema)
def create_club(body: Body) -> tuple[Body, dict[str, str]]:
    """Make a club

    The reply holds the owner's key, which is never shown again.
    """
    club, secret = store().clubs.create(body["name"])
    return {**club._asdict(), "key": secret}, _SECRET


@blp.get("/club", access=READER)
@blp.response(200, OwnClubSchema)
def get_club() -> Body:
    """Ask which club your key belongs to"""
    club, games = store().clubs.with_game_count(g.key.club)
    return {**club._asdict(), "games": games, "role": g.key.role}


@blp.put("/club/cookie", access=READER)
@blp.response(204, headers=headers("Set-Cookie"))
def keep_key_in_cookie() -> Response:
    """Keep your key in a cookie

    For the server's own page, whose storage a browser may wipe. No route takes the cookie in place
    of a key.
    """
    return cookie.holding(str(bearer()))


@blp.get("/club/cookie", access=ANYONE, errors=[403])
@blp.response(200, CookieSchema)
def get_key_from_cookie() -> tuple[Body, dict[str, str]]:
    """Get the key back from the cookie

    A page from any other origin is refused, whatever origins the server allows.
    """
    return {"key": cookie.key()}, _SECRET


@blp.get("/club/keys", access=OWNER, errors=[404])
@blp.arguments(KeysQuery, location="query")
@blp.response(200, KeyListSchema)
def list_keys(query: Body) -> Body:
    """List the keys that the owner has added"""
    after, limit = query.get("cursor", 0), query["limit"] + 1
    found = store().clubs.added_keys(g.key.club, after, limit, query.get("game"))
    return page(found, query, lambda key: key.number, lambda key: key._asdict())


@blp.post("/club/keys", access=OWNER.counting("keys"), errors=[404])
@blp.arguments(NewKeySchema, example={"label": "Bo's phone"})
@blp.response(201, AddedKeySchema)
def add_key(body: Body) -> tuple[Body, dict[str, str]]:
    """Add a key

    It makes, lists and scores the club's games. With `game`, it only scores that game and its
    rematches. With `watch`, it only reads the club's lists. The key is never shown again.
    """
    key, secret = store().clubs.add_key(
        g.key.club, body.get("label"), body.get("game"), body.get("watch", False)
    )
    return {**key._asdict(), "key": secret}, _SECRET


@blp.delete("/club/keys/<id>", access=OWNER)
@blp.response(204)
def revoke_key(id: str) -> Response:
    """Revoke an added key"""
    store().clubs.revoke(g.key.club, id)
    return Response(status=204)


@blp.get("/club/renames", access=READER)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, RenameListSchema)
def list_renames(query: Body) -> Body:
    """List the names that the club reads as others"""
    found = store().renames.listed(g.key.club, query.get("cursor", 0), query["limit"] + 1)
    return page(found, query, lambda rename: rename.number, lambda rename: rename._asdict())


@blp.post("/club/renames", access=OWNER, refusals=[SatAtOneTable, TooManyRenames])
@blp.arguments(NewRenameSchema, example={"from": "Aase", "to": "Åse"})
@blp.response(201, RenameSchema)
def add_rename(body: Body) -> Body:
    """Read one name as another

    On the leaderboard, in the results and in the `player` filter, for old games and new. No game
    changes, and one that later seats both names keeps them apart.
    """
    return store().renames.add(g.key.club, **body)._asdict()


@blp.delete("/club/renames/<id>", access=OWNER)
@blp.response(204)
def take_back_rename(id: str) -> Response:
    """Take back a rename"""
    store().renames.take_back(g.key.club, id)
    return Response(status=204)


@blp.get("/games/<id>/access", access=ANYONE_WITH_ANY_KEY)
@blp.response(200, RightsSchema)
def get_access(id: str) -> Body:
    """Ask what your key may do to a game

    So that an app can show a scorepad to a scorer, and only the score to a watcher.
    """
    return rights(id)
