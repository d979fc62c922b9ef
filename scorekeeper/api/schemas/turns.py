"""Finished turns and adjustments."""

from ...farkle.state import TURN_ENDINGS
from .reply_fields import Page, Reply, array, boolean, integer, integers, one_of, points, text


class TurnRollSchema(Reply):
    dice = integers("Null when only the keep was entered.", null=True)
    keep = integers("Null for a farkle.", null=True)
    points = points("What the keep was worth.")


class FinishedTurnSchema(Reply):
    number = integer()
    round = integer()
    player = integer()
    outcome = one_of(*TURN_ENDINGS)
    change = points("What happened to the player's total.")
    total = points("The player's total after the turn.")
    taken_over = points("The part of `points` that came from a piggyback.")
    points = points("What the turn had gathered.")
    declared = boolean("Some of the turn was entered without its roll.")
    rolls = array(TurnRollSchema)


class TurnListSchema(Page):
    items = array(FinishedTurnSchema)


class AdjustmentSchema(Reply):
    player = integer()
    total = points("The player's total after it.")
    points = points(attribute="change")
    note = text(null=True)
    after_turn = integer("The number of the turn that was finished last, or 0.")


class AdjustmentListSchema(Page):
    items = array(AdjustmentSchema)
