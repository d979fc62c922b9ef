"""The index of a club's archive, which is the file club.json in it."""

from typing import Any

import msgspec
from marshmallow import fields, pre_load, validate

from ...farkle.rules import house_rules
from ...store.clubs.archives import ArchivedGame, Contents
from ...store.clubs.renames import MOST_RENAMES
from ...store.clubs.rule_sets import MOST_RULE_SETS
from .clubs import NewRenameSchema, NewRuleSetSchema
from .fields import POSITIVE, BoundedInteger, BoundedList, Moment, Name, Note, Request
from .reply_fields import Reply, integer
from .transfer import refuse_newer

FORMAT_VERSION = 1
MOST_GAMES = 20_000


def _id(**options: Any) -> fields.String:
    plain = validate.Regexp(r"[A-Za-z0-9_-]{1,40}\Z", error="This must be an id.")
    return fields.String(validate=plain, **options)


class _UploadSchema(Request):
    upload = _id(required=True)
    file_name = Note()
    uploaded_at = Moment()


class _ArchivedGameSchema(Request):
    origin = _id(required=True)
    file = fields.String(required=True, validate=validate.Regexp(r"[\w./-]{1,100}\Z"))
    entries = BoundedInteger(POSITIVE, required=True)
    rematch_of = _id()
    upload = fields.Nested(_UploadSchema)

    def make(self, body: dict[str, Any]) -> ArchivedGame:
        return ArchivedGame(**body)


class IndexSchema(Request):
    format_version = BoundedInteger(range(1, FORMAT_VERSION + 1), required=True)
    name = Name(required=True)
    games = BoundedList(
        fields.Nested(_ArchivedGameSchema), range(MOST_GAMES + 1), "games", required=True
    )
    renames = BoundedList(
        fields.Nested(NewRenameSchema), range(MOST_RENAMES + 1), "renames", required=True
    )
    rule_sets = BoundedList(
        fields.Nested(NewRuleSetSchema), range(MOST_RULE_SETS + 1), "sets of rules", required=True
    )

    @pre_load
    def check_format(self, index: Any, **_: Any) -> Any:
        refuse_newer(index, FORMAT_VERSION)
        return index

    def make(self, body: dict[str, Any]) -> Contents:
        return Contents(
            body["name"],
            body["games"],
            [(rename["from_name"], rename["to_name"]) for rename in body["renames"]],
            [(one["name"], house_rules(**one["rules"])) for one in body["rule_sets"]],
        )


def index_of(contents: Contents) -> bytes:
    """The JSON that IndexSchema reads."""
    index = {
        "format_version": FORMAT_VERSION,
        "name": contents.name,
        "games": [game._asdict() for game in contents.games],
        "renames": [{"from": name, "to": other} for name, other in contents.renames],
        "rule_sets": [{"name": name, "rules": rules} for name, rules in contents.rule_sets],
    }
    return msgspec.json.format(msgspec.json.encode(index)) + b"\n"


class ArchiveAddedSchema(Reply):
    added = integer("The games that were new to the club, or have gained entries.")
    skipped = integer("The games that the club had already.")
