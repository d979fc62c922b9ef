"""Clubs and keys."""

from marshmallow import fields, validate

from .fields import Name, Page, Reply, Request, array, boolean, moment, text


class NewClubSchema(Request):
    name = Name(required=True)


class ClubSchema(Reply):
    id = text()
    name = text()
    key = text("The owner's key. It is never shown again.")
    created_at = moment()


class NewKeySchema(Request):
    label = Name("To tell the keys apart.")
    game = fields.String(
        validate=validate.Regexp("^[A-Za-z0-9_-]{1,64}$", error="This must be a game's id."),
        metadata={"description": "Limit the key to this game and its rematches."},
    )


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
