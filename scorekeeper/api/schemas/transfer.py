"""The file that a game is exported to and imported from."""

from typing import Any

from marshmallow import fields, pre_load

from ...farkle.history import MOST_EVENTS, SPARE_EVENTS
from .events import EventSchema, ImportedEventSchema
from .fields import BoundedInteger, BoundedList, Flag, Name, Request, refuse
from .reply_fields import CachedNested, Reply, array, boolean, integer, text
from .rules import HouseRulesSchema, RulesSchema

FORMAT_VERSION = 2
IMPORT_LIMIT = 16 * 1024 * 1024
TOO_NEW = "The file is from a newer release. Upgrade the server to import it."

EXAMPLE = {
    "format_version": FORMAT_VERSION,
    "rules": {"preset": "standard"},
    "events": [
        {
            "version": 1,
            "type": "create",
            "at": "2026-01-01T19:00:00Z",
            "players": [{"id": 1, "name": "Åse"}, {"id": 2, "name": "Bo"}],
        },
        {"version": 2, "type": "declare_turn", "at": "2026-01-01T19:01:00Z", "points": 350},
    ],
}


def refuse_newer(file: Any, known: int) -> None:
    """Comes before the other checks, which would complain of each field that is new."""
    version = file.get("format_version") if isinstance(file, dict) else None
    if type(version) is int and version > known:
        raise refuse(TOO_NEW, "out_of_range", "format_version")


class ExportSchema(Reply):
    """The name, `counted` and the rules are those that the game began with."""

    format_version = integer()
    name = text(null=True)
    counted = boolean()
    rules = CachedNested(RulesSchema)
    events = array(EventSchema)


class ImportSchema(Request):
    most_bytes = IMPORT_LIMIT

    format_version = BoundedInteger(range(1, FORMAT_VERSION + 1), required=True)
    name = Name()
    counted = Flag()
    rules = fields.Nested(HouseRulesSchema, required=True)
    events = BoundedList(
        fields.Nested(ImportedEventSchema),
        range(1, MOST_EVENTS + SPARE_EVENTS + 2),
        "entries",
        required=True,
    )

    @pre_load
    def check_format(self, file: Any, **_: Any) -> Any:
        refuse_newer(file, FORMAT_VERSION)
        return file

    @staticmethod
    def about_faults(messages: Any) -> dict[str, Any]:
        entries = messages.get("events")
        if not isinstance(entries, dict):
            return {"code": "invalid_import", "lead": "The file cannot be imported. "}
        version = min(entries) + 1
        return {
            "code": "invalid_import",
            "lead": f"Entry {version} is refused. ",
            "version": version,
        }
