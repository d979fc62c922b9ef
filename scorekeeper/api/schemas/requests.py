"""The bodies of writes to games."""

from typing import Any

from marshmallow import fields

from ...farkle.refusals import Refusal
from ...farkle.rules import FEWEST_PLAYERS, MOST_PLAYERS, POINTS, STANDARD
from ...farkle.table import check_seating
from .fields import LARGEST, BoundedInteger, BoundedList, Flag, Name, Request, TypedDice, refuse
from .rules import HouseRulesSchema

COUNTED = range(1, LARGEST + 1)
SEATS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)


class NewGameSchema(Request):
    players = BoundedList(Name(), SEATS, "players", "Names, in seat order.", required=True)
    name = Name("A name for the game.")
    rules = fields.Nested(HouseRulesSchema)

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        try:
            check_seating(body.setdefault("rules", STANDARD), body["players"])
        except Refusal as refusal:
            raise refuse(refusal.detail, refusal.code, "players") from None
        return body


class DiceToScoreSchema(Request):
    dice = TypedDice("The roll.", required=True)
    rules = fields.Nested(HouseRulesSchema)

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        most = body.setdefault("rules", STANDARD).dice_count
        if len(body["dice"]) > most:
            raise refuse(f"These rules are played with {most} dice.", "wrong_length", "dice")
        return body


class RulesToShowSchema(Request):
    rules = fields.Nested(HouseRulesSchema)


class GuardSchema(Request):
    expected_version = BoundedInteger(
        range(LARGEST + 1), "Refuse unless the game is at this version."
    )


class NewMoveSchema(GuardSchema):
    player = BoundedInteger(COUNTED, "Refuse unless it is this player's turn.")


class UndoSchema(GuardSchema):
    player = BoundedInteger(
        COUNTED, "Refuse unless the entry is this player's, or it is their turn."
    )


class NewRollSchema(NewMoveSchema):
    dice = TypedDice("The dice as they fell.", required=True)
    keep = TypedDice("The dice to set aside.", fewest=0)
    keep_best = Flag("Take the keep that is worth most points.")
    bank = Flag("Bank after the keep. Without `keep`, the best keep is taken.")

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        if "keep" in body and body.get("keep_best"):
            raise refuse("Give keep or keep_best, not both.", "conflict", "keep_best")
        return body


class NewKeepSchema(NewMoveSchema):
    dice = TypedDice("The dice to set aside.", required=True)
    bank = Flag("Bank after the keep.")
    without_roll = Flag("These were set aside from the roll that is due, which is not entered.")


class NewTurnSchema(NewMoveSchema):
    points = BoundedInteger(POINTS, "What the turn banked. 0 is a farkle.", required=True)


class CorrectionSchema(GuardSchema):
    points = BoundedInteger(
        POINTS, "What the turn should have banked. 0 is a farkle.", required=True
    )


class NewPlayerSchema(GuardSchema):
    name = Name(required=True)


class PlayerChangeSchema(GuardSchema):
    name = Name()
    active = Flag("False sits the player out; true brings them back.")
