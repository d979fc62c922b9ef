"""The bodies of writes to games."""

from typing import Any

from marshmallow import fields

from ...farkle.refusals import Refusal
from ...farkle.rules import CHANGES, FEWEST_PLAYERS, MOST_PLAYERS, POINTS, house_rules
from ...farkle.table import check_seating
from .fields import (
    LARGEST,
    POSITIVE,
    BoundedInteger,
    BoundedList,
    Flag,
    Moment,
    Name,
    NewName,
    Note,
    Request,
    TypedDice,
    refuse,
)
from .queries import Query
from .rules import HouseRulesSchema

SEATS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)

_BEGAN = "When the game began, if that was with the server out of reach. By default, now."
_COUNTED = "Whether the club's leaderboard counts the game. At first it does."
_DROP_LATER = "Drop the first later move that no longer fits, and all play after it."
_FINISH = "If this would reopen a finished game, end the game early instead."


class Seats(BoundedList):
    def __init__(self) -> None:
        super().__init__(
            BoundedInteger(POSITIVE), SEATS, "ids", "Every player's id, in seat order."
        )

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        return tuple(super()._deserialize(value, attr, data))


def check_one_keep(roll: dict[str, Any]) -> None:
    if "keep" in roll and roll.get("keep_best"):
        raise refuse("Give keep or keep_best, not both.", "conflict", "keep_best")


def check_adjustment(adjustment: dict[str, Any]) -> None:
    if adjustment.get("points") == 0:
        raise refuse("An adjustment is above or below 0.", "out_of_range", "points")


def _with_rules(body: dict[str, Any]) -> dict[str, Any]:
    return body | {"rules": house_rules(**body.get("rules", {}))}


class NewGameSchema(Request):
    players = BoundedList(Name(), SEATS, "players", "Names, in seat order.", required=True)
    name = Name("A name for the game.")
    rules = fields.Nested(HouseRulesSchema)
    counted = Flag(_COUNTED)
    at = Moment(_BEGAN)

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        body = _with_rules(body)
        try:
            check_seating(body["rules"], body["players"])
        except Refusal as refusal:
            raise refuse(refusal.detail, refusal.code, "players") from None
        return body


class DiceToScoreSchema(Request):
    dice = TypedDice("The roll.", required=True)
    rules = fields.Nested(HouseRulesSchema)

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        body = _with_rules(body)
        most = body["rules"].dice_count
        if len(body["dice"]) > most:
            raise refuse(f"These rules are played with {most} dice.", "wrong_length", "dice")
        return body


class RulesToShowSchema(Request):
    rules = fields.Nested(HouseRulesSchema)

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        return _with_rules(body)


class GuardSchema(Request):
    expected_version = BoundedInteger(
        range(LARGEST + 1), "Refuse unless the game is at this version."
    )


class NewMoveSchema(GuardSchema):
    player = BoundedInteger(POSITIVE, "Refuse unless it is this player's turn.")


class UndoSchema(GuardSchema):
    player = BoundedInteger(
        POSITIVE, "Refuse unless the entry is this player's, or it is their turn."
    )


class NewRollSchema(NewMoveSchema):
    dice = TypedDice("The dice as they fell.", required=True)
    keep = TypedDice("The dice to set aside.", fewest=0)
    keep_best = Flag("Take the keep that is worth most points.")
    bank = Flag("Bank after the keep. Without `keep`, the best keep is taken.")

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        check_one_keep(body)
        return body


class NewKeepSchema(NewMoveSchema):
    dice = TypedDice("The dice to set aside.", required=True)
    bank = Flag("Bank after the keep.")
    without_roll = Flag("These were set aside from the roll that is due, which is not entered.")


class CorrectionOptions(Request):
    drop_later = Flag(_DROP_LATER)
    finish = Flag(_FINISH)


class NewTurnSchema(NewMoveSchema, CorrectionOptions):
    points = BoundedInteger(POINTS, "What the turn banked. 0 is a farkle.", required=True)
    before = BoundedInteger(POSITIVE, "For a forgotten turn: the number that it is to have.")

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        for option in ("drop_later", "finish") if "before" not in body else ():
            if body.pop(option, False):
                raise refuse("This needs before: it is for a forgotten turn.", "conflict", option)
        return body


class TurnRemovalSchema(GuardSchema, CorrectionOptions):
    pass


class TurnRemovalQuery(Query):
    drop_later = fields.Boolean(metadata={"description": _DROP_LATER})
    finish = fields.Boolean(metadata={"description": _FINISH})


class CorrectionSchema(GuardSchema, CorrectionOptions):
    points = BoundedInteger(
        POINTS, "What the turn should have banked. 0 is a farkle.", required=True
    )


class NewPlayerSchema(GuardSchema):
    name = Name(required=True)


class PlayerChangeSchema(GuardSchema):
    name = Name()
    active = Flag("False sits the player out; true brings them back.")


class GameChangeSchema(GuardSchema):
    name = NewName("A name for the game.")
    counted = Flag(_COUNTED)
    rules = fields.Nested(HouseRulesSchema)
    seats = Seats()


class NewAdjustmentSchema(GuardSchema):
    player = BoundedInteger(POSITIVE, required=True)
    points = BoundedInteger(CHANGES, "Above or below 0.", required=True)
    note = Note("What it is for.")

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        check_adjustment(body)
        return body


class RematchSchema(GuardSchema):
    first = BoundedInteger(POSITIVE, "The player who starts. By default, the second seat.")
    rules = fields.Nested(HouseRulesSchema)
    at = Moment(_BEGAN)
