"""The file that a game is exported to and imported from."""

from typing import Any

from marshmallow import fields, pre_load

from ...farkle.history import MOST_EVENTS, SPARE_EVENTS
from ...farkle.moves import TYPES
from ...farkle.rules import POINTS
from ..http.bodies import IMPORT_LIMIT
from ..http.problems import Problem, invalid
from .fields import (
    BoundedInteger,
    BoundedList,
    Choice,
    Flag,
    Moment,
    Name,
    Reply,
    Request,
    TypedDice,
    array,
    integer,
    refuse,
    text,
)
from .history import EventSchema
from .requests import COUNTED, SEATS
from .rules import HouseRulesSchema, ResolvedRules

FORMAT_VERSION = 1

EXAMPLE = {
    "format_version": FORMAT_VERSION,
    "rules": {"preset": "standard"},
    "events": [
        {
            "version": 1,
            "type": "create",
            "at": "2026-01-01T19:00:00Z",
            "players": [{"id": 1, "name": "Åse"}, {"id": 2, "name": "Bo"}],
            "next_player_id": 3,
        },
        {"version": 2, "type": "declare_turn", "at": "2026-01-01T19:01:00Z", "points": 350},
    ],
}

_PLAYER_IDS = range(1, 2**30)  # leaves room for the ids of those who join later


class ExportSchema(Reply):
    format_version = integer()
    name = text(null=True)
    rules = ResolvedRules()
    events = array(EventSchema)


class ImportedSeatSchema(Request):
    id = BoundedInteger(_PLAYER_IDS, required=True)
    name = Name(required=True)


class ImportedEventSchema(Request):
    version = BoundedInteger(COUNTED, required=True)
    type = Choice(TYPES, required=True)
    at = Moment(required=True)
    player = BoundedInteger(COUNTED)
    dice = TypedDice("The roll, or the keep.")
    keep = TypedDice("The keep of a roll.")
    bank = Flag()
    turn = BoundedInteger(COUNTED)
    points = BoundedInteger(POINTS)
    name = Name()
    active = Flag()
    undoes = BoundedInteger(COUNTED)
    players = BoundedList(fields.Nested(ImportedSeatSchema), SEATS, "players")
    next_player_id = BoundedInteger(COUNTED[: len(_PLAYER_IDS) + MOST_EVENTS])


def bad_import(messages: Any) -> Problem:
    """A 422 that names the first entry at fault."""
    entries = messages.get("events")
    if not isinstance(entries, dict):
        return invalid(messages, "invalid_import", "The file cannot be imported. ")
    version = min(entries) + 1
    return invalid(messages, "invalid_import", f"Entry {version} is refused. ", version=version)


class ImportSchema(Request):
    most_bytes = IMPORT_LIMIT
    problem = staticmethod(bad_import)

    format_version = BoundedInteger(range(1, FORMAT_VERSION + 1), required=True)
    name = Name()
    rules = fields.Nested(HouseRulesSchema, required=True)
    events = BoundedList(
        fields.Nested(ImportedEventSchema),
        range(1, MOST_EVENTS + SPARE_EVENTS + 2),
        "entries",
        required=True,
    )

    @pre_load
    def check_format(self, file: Any, **_: Any) -> Any:
        version = file.get("format_version") if isinstance(file, dict) else None
        if type(version) is int and version > FORMAT_VERSION:
            detail = "The file is from a newer release. Upgrade the server to import it."
            raise refuse(detail, "out_of_range", "format_version")
        return file
