"""Advice."""

from .fields import Reply, array, integer, integers, number, one_of


class ChoiceSchema(Reply):
    keep = integers("Null when no roll waits.", null=True)
    action = one_of("roll", "bank")
    farkle_chance = number("Of the very next roll.")
    expected_points = number("The expected change of total, playing on for most points.")
    lead_chance = number("Of ending this turn alone in front, playing on for that.")


class AdviceSchema(Reply):
    version = integer()
    objective = one_of("points", "lead", description="What the options are ordered by.")
    options = array(ChoiceSchema)
