"""Advice, chances and the review."""

from typing import Any

from marshmallow import post_dump

from ...farkle.odds.options import Action, Objective
from .fields import QueryChoice
from .queries import FormatQuery
from .reply_fields import Reply, array, integer, integers, nested, number, one_of, points


class AdviceQuery(FormatQuery):
    objective = QueryChoice(
        (Objective.POINTS.value, Objective.WIN.value),
        "`win` plays for the whole game. `points` plays for this turn, or on a last turn for the"
        " lead.",
        load_default=Objective.POINTS.value,
    )


class PlaySchema(Reply):
    keep = integers("Null when no roll waits.", null=True)
    action = one_of(*(action.value for action in Action))


class ChoiceSchema(PlaySchema):
    farkle_chance = number("Of the very next roll.")
    expected_points = number("The expected change of total, playing on for most points.")
    lead_chance = number("Of ending this turn alone in front, playing on for that.")
    win_chance = number("Of winning the game. Only with `objective=win`.", required=False)

    @post_dump
    def only_if_asked(self, choice: dict[str, Any], **_: Any) -> dict[str, Any]:
        if choice["win_chance"] is None:
            del choice["win_chance"]
        return choice


class AdviceSchema(Reply):
    version = integer()
    objective = one_of(*(aim.value for aim in Objective), description="What orders the options.")
    options = array(ChoiceSchema)


class PlayerChanceSchema(Reply):
    player = integer()
    win_chance = number("A shared win is split, so the players' chances add up to 1.")


class ChancesSchema(Reply):
    version = integer()
    players = array(PlayerChanceSchema)


class ReviewedTurnSchema(Reply):
    number = integer()
    chances = array(PlayerChanceSchema, "After this turn, of those who then had a seat.")


class ReviewedPlayerSchema(Reply):
    player = integer()
    decisions = integer("Keeps from a roll that was entered, with the bank or roll that followed.")
    given_away = number("The sum of their costs.")


class MistakeSchema(Reply):
    turn = integer()
    player = integer()
    roll = integers()
    points = points("At stake before the roll.")
    chosen = nested(PlaySchema)
    best = nested(PlaySchema)
    cost = number("The best play's chance of winning, less the chosen one's.")


class ReviewSchema(Reply):
    version = integer()
    turns = array(ReviewedTurnSchema)
    players = array(ReviewedPlayerSchema)
    mistakes = array(MistakeSchema, "The 20 costliest decisions, worst first.")


def listed(chances: dict[int, float]) -> list[dict[str, Any]]:
    return [{"player": player, "win_chance": chance} for player, chance in chances.items()]
