"""Clubs and keys."""

from marshmallow import fields, validate

from .fields import Name, Page, Reply, Request, array, boolean, integer, moment, one_of, text
from .queries import CursorQuery


def _game_id(description: str) -> fields.String:
    return fields.String(
        validate=validate.Regexp(r"^[A-Za-z0-9_-]{1,64}$", error="This must be a game's id."),
        metadata={"description": description},
    )


class NewClubSchema(Request):
    name = Name(required=True)


class ClubSchema(Reply):
    id = text()
    name = text()
    key = text("The owner's key. It is never shown again.")
    created_at = moment()


class OwnClubSchema(Reply):
    id = text()
    name = text()
    created_at = moment()
    games = integer("How many games it has.")
    role = one_of("owner", "member", "watcher", description="What your key is to the club.")


class CookieSchema(Reply):
    key = text("Null without the cookie.", null=True)


class KeysQuery(CursorQuery):
    game = _game_id("Only the one-game keys that score this game, also as a rematch.")


class NewKeySchema(Request):
    label = Name("To tell the keys apart.")
    game = _game_id("Limit the key to this game and its rematches.")


class KeySchema(Reply):
    id = text()
    label = text(null=True)
    game = text(null=True)
    created_at = moment()


class AddedKeySchema(KeySchema):
    key = text("It is never shown again.")


class KeyListSchema(Page):
    items = array(KeySchema)


class RightsSchema(Reply):
    score = boolean("May write to the game.")
    manage = boolean("May delete it and, in a club, make keys for it.")
