"""Clubs, with their keys, renames and named rules."""

from typing import Any

from marshmallow import fields, validate

from ...farkle.names import name_key
from .fields import Flag, Name, Request, refuse
from .queries import CursorQuery
from .reply_fields import Page, Reply, array, boolean, integer, moment, nested, one_of, text
from .rules import HouseRulesSchema, RulesSchema


def _game_id(description: str) -> fields.String:
    return fields.String(
        validate=validate.Regexp(r"^[A-Za-z0-9_-]{1,64}$", error="This must be a game's id."),
        metadata={"description": description},
    )


class NewClubSchema(Request):
    name = Name(required=True)


class ClubChangeSchema(Request):
    name = Name(required=True)


class MergeSchema(Request):
    key = fields.String(
        required=True, metadata={"description": "The owner's key of the club that is to end."}
    )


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
    game = _game_id("Only the one-game keys that score this game or one of its rematches.")


class NewKeySchema(Request):
    label = Name("To tell the keys apart.")
    game = _game_id("Limit the key to this game and its rematches.")
    watch = Flag("Make a key that reads the club's lists, and writes nothing.")

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        if body.get("watch") and "game" in body:
            raise refuse("Watching one game needs only its id, and no key.", "conflict", "watch")
        return body


class KeySchema(Reply):
    id = text()
    label = text(null=True)
    game = text(null=True)
    watch = boolean()
    created_at = moment()


class AddedKeySchema(KeySchema):
    key = text("It is never shown again.")


class KeyListSchema(Page):
    items = array(KeySchema)


class NewRenameSchema(Request):
    from_name = Name("The name to be read as the other.", required=True, data_key="from")
    to_name = Name(required=True, data_key="to")

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        if name_key(body["from_name"]) == name_key(body["to_name"]):
            raise refuse("Names that differ only in case are one already.", "same_name", "to")
        return body


class RenameSchema(Reply):
    id = text()
    from_name = fields.String(required=True, data_key="from")
    to_name = fields.String(required=True, data_key="to")
    created_at = moment()


class RenameListSchema(Page):
    items = array(RenameSchema)


class NewRuleSetSchema(Request):
    name = Name("A set that has this name, in any case, is replaced.", required=True)
    rules = fields.Nested(HouseRulesSchema, required=True)


class RuleSetSchema(Reply):
    id = text()
    name = text()
    rules = nested(RulesSchema, "Every option. Send them as the `rules` of a new game.")
    created_at = moment()


class RuleSetListSchema(Page):
    items = array(RuleSetSchema)


class RightsSchema(Reply):
    score = boolean("May write to the game.")
    manage = boolean("May delete it and, in a club, make keys for it.")
