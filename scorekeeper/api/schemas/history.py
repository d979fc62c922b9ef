"""Finished turns and log entries."""

from typing import Any

import msgspec

from ...farkle.moves import TYPES
from ...farkle.state import ENDINGS
from ...store.records import Logged
from .fields import Page, Reply, array, boolean, integer, integers, moment, one_of, points, text


class TurnRollSchema(Reply):
    dice = integers("Null when only the keep was entered.", null=True)
    keep = integers("Null for a farkle.", null=True)
    points = points("What the keep was worth.")


class FinishedTurnSchema(Reply):
    number = integer()
    round = integer()
    player = integer()
    outcome = one_of(*ENDINGS)
    change = points("What happened to the player's total.")
    total = points("The player's total after the turn.")
    points = points("What the turn had gathered.")
    declared = boolean("Some of the turn was entered without its roll.")
    rolls = array(TurnRollSchema)


class TurnListSchema(Page):
    items = array(FinishedTurnSchema)


class SeatSchema(Reply):
    id = integer()
    name = text()


class EventSchema(Reply):
    version = integer()
    type = one_of(*TYPES)
    at = moment()
    player = integer(required=False)
    dice = integers(required=False)
    keep = integers(required=False)
    bank = boolean("Left out when false.", required=False)
    turn = integer("The turn that was corrected.", required=False)
    points = points(required=False)
    name = text(required=False)
    active = boolean(required=False)
    undoes = integer("The version that was taken back.", required=False)
    game = text("The id of the rematch.", required=False)
    players = array(SeatSchema, "Who sat down at the start.", required=False)
    next_player_id = integer(required=False)


class EventListSchema(Page):
    items = array(EventSchema)


def shown_event(logged: Logged) -> dict[str, Any]:
    return {"version": logged.version, "at": logged.at, **msgspec.to_builtins(logged.event)}
