"""The entries of a log: as they are listed and exported, and as they are imported or sent in."""

from typing import Any, get_args

import msgspec
from marshmallow import Schema, fields, pre_dump

from ...farkle.history import MOST_EVENTS
from ...farkle.moves import (
    TYPES,
    Adjust,
    ChangeGame,
    Create,
    DeclareResult,
    Event,
    Rematch,
    RematchDeleted,
    type_of,
)
from ...farkle.rules import CHANGES, MOST_PLAYERS, MOST_POINTS, POINTS
from ...store.games.log import TimedEvent
from ...store.games.writer import TimedMove
from .fields import (
    POSITIVE,
    BoundedInteger,
    BoundedList,
    Choice,
    Flag,
    Moment,
    Name,
    NewName,
    Note,
    Request,
    TypedDice,
    refuse,
)
from .reply_fields import Page, Reply, array, integer, text
from .requests import SEATS, GuardSchema, Seats, check_adjustment, check_one_keep
from .rules import HouseRulesSchema, RulesSchema

MOST_MOVES = 500

_PLAYER_IDS = range(1, 2**30)  # leaves room for the ids of those who join later
_TOTALS, _RANKS = range(-MOST_POINTS, MOST_POINTS + 1), range(1, MOST_PLAYERS + 1)
_SERVERS_TYPES = [type_of(kind) for kind in (Create, DeclareResult, Rematch, RematchDeleted)]
_SCORERS_TYPES = [kind for kind in TYPES if kind not in _SERVERS_TYPES]

# Each type's fields, and whether it needs them.
FIELDS = {
    type_of(kind): {field.name: field.required for field in msgspec.structs.fields(kind)}
    for kind in get_args(Event)
}


def _move_fields(rules: type[Schema]) -> dict[str, Any]:
    """Every field of a move in farkle/moves.py that is logged. Which it has is up to its type."""
    return {
        "player": BoundedInteger(POSITIVE),
        "dice": TypedDice("The roll, or the keep."),
        "keep": TypedDice("The keep of a roll.", fewest=0),
        "bank": Flag("Left out when false."),
        "turn": BoundedInteger(POSITIVE, "The turn that is corrected or removed."),
        "before": BoundedInteger(POSITIVE, "The number that an inserted turn gets."),
        "points": BoundedInteger(CHANGES, "Below 0 only in an adjustment."),
        "drop_later": Flag(),
        "dropped_from": BoundedInteger(POSITIVE, "The first version that a correction dropped."),
        "finish": Flag("A correction ends the game early, where it would have reopened it."),
        "note": Note(),
        "name": NewName("Of a player, or in `change_game` of the game."),
        "active": Flag(),
        "counted": Flag(),
        "rules": fields.Nested(rules),
        "seats": Seats(),
        "undoes": BoundedInteger(POSITIVE, "The version that is taken back."),
        "redoes": BoundedInteger(POSITIVE, "The version that is put back."),
    }


def _entry_fields(seat: type[Schema], rules: type[Schema]) -> dict[str, Any]:
    return {
        "version": BoundedInteger(POSITIVE, required=True),
        "type": Choice(TYPES, "More may be added.", required=True),
        "at": Moment(required=True),
        **_move_fields(rules),
        "players": BoundedList(fields.Nested(seat), SEATS, "players", "Who sat down at the start."),
        "next_player_id": BoundedInteger(POSITIVE[: len(_PLAYER_IDS) + MOST_EVENTS]),
        "totals": BoundedList(BoundedInteger(_TOTALS), SEATS, "totals", "In seat order."),
        "ranks": BoundedList(BoundedInteger(_RANKS), SEATS, "ranks", "In seat order. 1 won."),
    }


class SeatSchema(Reply):
    id = integer()
    name = text()


class EventSchema(Reply):
    class Meta(Reply.Meta):
        include = _entry_fields(SeatSchema, RulesSchema)

    game = text("The id of the rematch.", required=False)

    @pre_dump
    def flatten(self, timed: TimedEvent, **_: Any) -> dict[str, Any]:
        return {"version": timed.version, "at": timed.at, **msgspec.to_builtins(timed.event)}


class EventListSchema(Page):
    items = array(EventSchema)


class ImportedSeatSchema(Request):
    id = BoundedInteger(_PLAYER_IDS, required=True)
    name = Name(required=True)


class ImportedEventSchema(Request):
    class Meta:
        include = _entry_fields(ImportedSeatSchema, HouseRulesSchema)

    def make(self, body: dict[str, Any]) -> TimedEvent:
        if ids := [seat["id"] for seat in body.get("players", ())]:
            following = body.setdefault("next_player_id", max(ids) + 1)
            if len(set(ids)) < len(ids) or max(ids) >= following:
                detail = "The players' ids must differ, and lie below next_player_id."
                raise refuse(detail, "invalid_entry")
        return TimedEvent(body.pop("version"), body.pop("at"), _event(body))


class _MoveType(Choice):
    def __init__(self) -> None:
        super().__init__(_SCORERS_TYPES, required=True)
        lines = ["With the fields that each takes; a `?` marks those that may be left out.\n"]
        for kind in self.choices:
            takes = (name if needed else f"{name}?" for name, needed in FIELDS[kind].items())
            lines.append(f"- `{kind}`: {', '.join(takes) or 'none'}")
        # Of an enum, a generator for Python makes a class that takes no plain string.
        kinds = [{"const": kind} for kind in self.choices]
        self.metadata = {"description": "\n".join(lines), "oneOf": kinds}


class MoveSchema(Request):
    class Meta:
        include = _move_fields(HouseRulesSchema)

    type = _MoveType()
    at = Moment("When it was made. It is held between the entry before it and now.")
    keep_best = Flag("Of a roll: take the keep that is worth most points.")

    def make(self, body: dict[str, Any]) -> TimedMove:
        check_one_keep(body)
        at = body.pop("at", None)
        return TimedMove(_event(body), at)


class MovesSchema(GuardSchema):
    most_bytes = 1024 * 1024

    moves = BoundedList(
        fields.Nested(MoveSchema), range(1, MOST_MOVES + 1), "moves", "In order.", required=True
    )

    @staticmethod
    def about_faults(messages: Any) -> dict[str, Any]:
        at_fault = messages.get("moves")
        return {"index": min(at_fault)} if isinstance(at_fault, dict) else {}


def _event(entered: dict[str, Any]) -> Any:
    _check_fields(entered)
    if entered["type"] == type_of(Adjust):
        check_adjustment(entered)
    elif entered.get("points", 0) not in POINTS:
        raise refuse("Only an adjustment can be below 0.", "out_of_range", "points")
    if entered.get("name") == "" and entered["type"] != type_of(ChangeGame):
        raise refuse("A player's name cannot be empty.", "invalid_name", "name")
    return msgspec.convert(entered, Event)


def _check_fields(entered: dict[str, Any]) -> None:
    kind, takes = entered["type"], FIELDS[entered["type"]]
    faults = [f"has no {name}" for name in entered if name not in (*takes, "type")]
    faults += [f"needs {name}" for name, needed in takes.items() if needed and name not in entered]
    if faults:
        detail = f"The type {kind} {faults[0]}. Its fields are: {', '.join(takes) or 'none'}."
        raise refuse(detail, "invalid_entry")
