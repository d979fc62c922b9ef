"""Advice, chances and the review."""

from typing import Any

from marshmallow import fields, post_dump

from ...farkle.odds.options import Action, Objective, Result
from .fields import QueryChoice, TypedDice
from .queries import Query
from .reply_fields import Reply, array, integer, integers, nested, number, one_of, points


class QueryDice(fields.String):
    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        return TypedDice("").deserialize(value)


class AdviceQuery(Query):
    objective = QueryChoice(
        ("points", "win", "auto"),
        "`win` plays for the whole game. `points` plays for this turn, or on a last turn for the"
        " lead. `auto` is `win` where the rules allow it, and otherwise `points`. The default is"
        " `points` for JSON and `auto` for text.",
    )
    keep = QueryDice(
        metadata={"description": "Advise as if these dice, as in `15`, had been set aside."}
    )


class _KeepAndAction(Reply):
    keep = integers("Null when no roll waits.", null=True)
    action = one_of(*(action.value for action in Action))


class PlaySchema(_KeepAndAction):
    points = points("What the turn has with that keep, to bank or to risk.")


class ChoiceSchema(_KeepAndAction):
    farkle_chance = number("Of the very next roll.")
    expected_points = number("The expected change of total, playing on for most points.")
    lead_chance = number(
        "Of ending this turn alone in front or winning at once, playing on for that. If a rival"
        " stands on an exact target and ties are shared, drawing level counts."
    )
    finish_chance = number(
        "Of landing on an exact target or rolling dice that win at once in this turn, playing on"
        " for that. It is 0 under rules that have neither."
    )
    result = one_of(
        *(result.value for result in Result),
        description="How the game ends for this player, if this is a bank that ends it.",
        null=True,
    )
    win_chance = number("Of winning the game. Only if the `objective` is `win`.", required=False)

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


class ByPlayer(fields.List[Any]):
    """The engine's chances, by player, as a list."""

    def __init__(self, description: str) -> None:
        metadata = {"description": description}
        super().__init__(fields.Nested(PlayerChanceSchema), required=True, metadata=metadata)

    def _serialize(self, value: Any, attr: Any, obj: Any, **_: Any) -> Any:
        return [{"player": player, "win_chance": chance} for player, chance in value.items()]


class ChancesSchema(Reply):
    version = integer()
    players = ByPlayer("In seat order.")


class ReviewedTurnSchema(Reply):
    number = integer()
    chances_before = ByPlayer("At the start of this turn, after any adjustment or change.")
    chances = ByPlayer("After this turn, of those who then had a seat.")


class MistakeSchema(Reply):
    turn = integer()
    player = integer()
    roll = integers()
    points = points("At stake before the roll.")
    chosen = nested(PlaySchema)
    best = nested(PlaySchema)
    cost = number("The best play's chance of winning, less the chosen one's.")


class ReviewedPlayerSchema(Reply):
    player = integer()
    decisions = integer("Keeps from a roll that was entered, with the bank or roll that followed.")
    unseen_decisions = integer("Keeps and whole turns that were entered without their rolls.")
    given_away = number("The sum of their costs.")
    accuracy = number(
        "1, less `given_away` over what the worst options would have given away. Null if"
        " little was at stake, or if over a quarter of the decisions were unseen.",
        null=True,
    )
    worst = nested(MistakeSchema, "Their costliest decision, if any had a cost.", null=True)


class ReviewSchema(Reply):
    version = integer()
    turns = array(ReviewedTurnSchema)
    players = array(ReviewedPlayerSchema)
    mistakes = array(MistakeSchema, "The 20 costliest decisions, worst first.")
