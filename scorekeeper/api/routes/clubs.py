"""Making, merging and erasing clubs, and their keys and renames."""

from flask import Response, g

from ...store.clubs import ending
from ...store.clubs.renames import SatAtOneTable, TooManyRenames
from ..auth import cookie
from ..auth.access import (
    ANYONE,
    ANYONE_WITH_ANY_KEY,
    CLUB_MAKER,
    MEMBER,
    OWNER,
    READER,
    bearer,
    rights,
)
from ..context import store
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section, headers
from ..http.writes import Body
from ..limits import rates
from ..problems import invalid
from ..schemas.clubs import (
    AddedKeySchema,
    ClubChangeSchema,
    ClubSchema,
    CookieSchema,
    KeyListSchema,
    KeysQuery,
    MergeSchema,
    NewClubSchema,
    NewKeySchema,
    NewRenameSchema,
    OwnClubSchema,
    RenameListSchema,
    RenameSchema,
    RightsSchema,
)
from ..schemas.fields import Fault
from ..schemas.queries import CursorQuery

blp = Blueprint("clubs", __name__, Section.CLUBS)

_SECRET = {"Cache-Control": "no-store"}


@blp.post("/clubs", access=CLUB_MAKER)
@blp.arguments(NewClubSchema, example={"name": "Fridays"})
@blp.response(201, ClubSchema)
def create_club(body: Body) -> tuple[Body, dict[str, str]]:
    """Make a club

    The reply holds the owner's key, which is never shown again. On a server that has a sign-up
    key, send that as `Authorization: Bearer <sign-up key>`.
    """
    club, secret = store().clubs.create(body["name"])
    return {**club._asdict(), "key": secret}, _SECRET


@blp.get("/club", access=READER)
@blp.response(200, OwnClubSchema)
def get_club() -> Body:
    """Ask which club your key belongs to

    The reply also tells how many games the club has, and what your key may do in it.
    """
    return _own_club()


@blp.patch("/club", access=OWNER)
@blp.arguments(ClubChangeSchema, example={"name": "The Bergs"})
@blp.response(200, OwnClubSchema)
def change_club(body: Body) -> Body:
    """Rename the club

    The name is only a label, which phones show when they join the club.
    """
    store().clubs.set_name(g.key.club, body["name"])
    return _own_club()


@blp.delete("/club", access=OWNER)
@blp.response(204)
def erase_club() -> Response:
    """Erase the club and all that it holds

    Its games, names, rules and keys are deleted for good. `GET /club/archive` makes a copy to keep.
    """
    ending.erase(store(), g.key.club)
    return Response(status=204)


@blp.post("/club/merges", access=MEMBER)
@blp.arguments(MergeSchema, example={"key": "farkle_the_key_of_the_other_clubs_owner"})
@blp.response(200, OwnClubSchema)
def merge_club(body: Body) -> Body:
    """Move another club into this one

    Everything moves, or nothing does. Games keep their ids and their scoring links, and a game that
    both clubs counted is counted once. Renames and named rules come along unless they clash with
    this club's. The other club then ends, and so do its other keys.
    """
    other = store().clubs.find_key(body["key"])
    if other is None:
        rates.spend("failed keys")
        detail = "No club has that key. It may be mistyped, or its club has been merged already."
        raise invalid({"key": Fault(detail, "unknown_key")})
    if other.club == g.key.club:
        raise invalid({"key": Fault("That is a key of this same club.", "same_club")})
    if not other.owner:
        raise invalid({"key": Fault("Only its owner's key can move a club.", "not_owner")})
    ending.merge(store(), other.club, g.key.club)
    return _own_club()


def _own_club() -> Body:
    club, games = store().clubs.with_game_count(g.key.club)
    return {**club._asdict(), "games": games, "role": g.key.role}


@blp.put("/club/cookie", access=READER)
@blp.response(204, headers=headers("Set-Cookie"))
def keep_key_in_cookie() -> Response:
    """Keep your key in a cookie

    This is for the server's own page, whose storage a browser may wipe. No route takes the cookie
    in place of a key.
    """
    return cookie.holding(str(bearer()))


@blp.get("/club/cookie", access=ANYONE, errors=[403])
@blp.response(200, CookieSchema)
def get_key_from_cookie() -> tuple[Body, dict[str, str]]:
    """Get the key back from the cookie

    A page from any other origin is refused, whatever origins the server allows.
    """
    return {"key": cookie.key()}, _SECRET


@blp.delete("/club/cookie", access=ANYONE)
@blp.response(204, headers=headers("Set-Cookie"))
def clear_cookie() -> Response:
    """Take the key out of the cookie

    The page does this when its club has been erased. The key itself is not revoked.
    """
    return cookie.cleared()


@blp.get("/club/keys", access=OWNER, errors=[404])
@blp.arguments(KeysQuery, location="query")
@blp.response(200, KeyListSchema)
def list_keys(query: Body) -> Body:
    """List the keys that the owner has added

    The list tells what each key is for. The keys themselves are not stored, and cannot be shown.
    """
    after, limit = query.get("cursor", 0), query["limit"] + 1
    found = store().clubs.added_keys(g.key.club, after, limit, query.get("game"))
    return page(found, query, lambda key: key.number, lambda key: key._asdict())


@blp.post("/club/keys", access=OWNER.counting("keys"), errors=[404])
@blp.arguments(NewKeySchema, example={"label": "Bo's phone"})
@blp.response(201, AddedKeySchema)
def add_key(body: Body) -> tuple[Body, dict[str, str]]:
    """Add a key

    The new key starts, lists and scores the club's games. With `game`, it only scores that game and
    its rematches. With `watch`, it only reads the club's lists. It is never shown again.
    """
    key, secret = store().clubs.add_key(
        g.key.club, body.get("label"), body.get("game"), body.get("watch", False)
    )
    return {**key._asdict(), "key": secret}, _SECRET


@blp.delete("/club/keys/<id>", access=OWNER, path={"id": "The key's id, from the list of keys."})
@blp.response(204)
def revoke_key(id: str) -> Response:
    """Revoke an added key

    It stops working at once. The games that were scored with it stay as they are.
    """
    store().clubs.revoke(g.key.club, id)
    return Response(status=204)


@blp.get("/club/renames", access=READER)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, RenameListSchema)
def list_renames(query: Body) -> Body:
    """List the names that the club reads as others

    The page calls them merged names. The oldest comes first.
    """
    found = store().renames.listed(g.key.club, query.get("cursor", 0), query["limit"] + 1)
    return page(found, query, lambda rename: rename.number, lambda rename: rename._asdict())


@blp.post("/club/renames", access=OWNER, refusals=[SatAtOneTable, TooManyRenames])
@blp.arguments(NewRenameSchema, example={"from": "Aase", "to": "Åse"})
@blp.response(201, RenameSchema)
def add_rename(body: Body) -> Body:
    """Read one name as another

    This applies to the leaderboard, the results and the `player` filter, for old games and new. No
    game is changed, and a later game that seats both names keeps them apart.
    """
    return store().renames.add(g.key.club, **body)._asdict()


@blp.delete(
    "/club/renames/<id>", access=OWNER, path={"id": "The rename's id, from the list of renames."}
)
@blp.response(204)
def take_back_rename(id: str) -> Response:
    """Take back a rename

    The two names are two players again, in old games and new.
    """
    store().renames.take_back(g.key.club, id)
    return Response(status=204)


@blp.get("/games/<id>/access", access=ANYONE_WITH_ANY_KEY)
@blp.response(200, RightsSchema)
def get_access(id: str) -> Body:
    """Ask what your key may do to a game

    With this, an app can show a scorepad to a scorer, and only the score to a watcher.
    """
    return rights(id)
