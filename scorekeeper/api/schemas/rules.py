"""House rules. A request gives only those that it overrides, and a reply gives them all."""

from typing import Any

from marshmallow import fields, pre_dump
from msgspec import to_builtins

from ...farkle.dice import show
from ...farkle.rules import FEWEST_IN_COMBINATION, MOST_COMBINATIONS, POINTS, RULES, STANDARD, Rule
from .fields import BoundedInteger, BoundedList, Choice, Flag, Request, TypedDice, refuse
from .reply_fields import (
    CachedNested,
    Page,
    Reply,
    array,
    boolean,
    integer,
    integers,
    one_of,
    points,
    text,
)


class HouseCombinationSchema(Request):
    dice = TypedDice("The combination.", FEWEST_IN_COMBINATION, required=True)
    points = BoundedInteger(POINTS, "What it is worth. 0 takes it out of the table.")
    wins = Flag("In place of points: a roll that holds these dice wins the game.")

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        if ("points" in body) == body.get("wins", False):
            raise refuse("Give either points, or wins as true.", "conflict")
        return body


class OwnCombinationSchema(Reply):
    dice = integers()
    points = points(required=False)
    wins = boolean("Left out when false.", required=False)


def _fields(rule: Rule, standard: object) -> tuple[Any, Any]:
    """The rule as a request takes it, and as a reply gives it."""
    group, meaning, values = rule
    taken: fields.Field[Any]
    if isinstance(values, range):
        taken, given = BoundedInteger(values, meaning), integer(meaning)
    elif isinstance(standard, str):
        taken, given = Choice(tuple(values), meaning), one_of(*values, description=meaning)
    elif isinstance(standard, bool):
        taken, given = Flag(meaning), boolean(meaning)
    else:
        row, count = fields.Nested(HouseCombinationSchema), range(MOST_COMBINATIONS + 1)
        taken, given = (
            BoundedList(row, count, "rows", meaning),
            array(OwnCombinationSchema, meaning),
        )
    taken.metadata = {**taken.metadata, "x-group": group}
    return taken, given


_FIELDS = {name: _fields(rule, getattr(STANDARD, name)) for name, rule in RULES.items()}


class HouseRulesSchema(Request):
    """Overrides of a preset or, in a change or a rematch, of the game's own rules."""

    class Meta:
        include = {option: taken for option, (taken, _) in _FIELDS.items()}  # noqa: RUF012

    def make(self, body: dict[str, Any]) -> dict[str, Any]:
        rows = [row["dice"] for row in body.get("combinations", ())]
        if twice := next((dice for dice in rows if rows.count(dice) > 1), None):
            raise refuse(f"There are two rows for {show(twice)}.", "conflict", "combinations")
        return body


class RulesSchema(Reply):
    class Meta(Reply.Meta):
        include = {option: given for option, (_, given) in _FIELDS.items()}  # noqa: RUF012

    @pre_dump
    def spell_out(self, rules: Any, **_: Any) -> Any:
        return to_builtins(rules)


class KeepOptionSchema(Reply):
    dice = integers()
    points = points()
    dice_left = integer("The dice to roll after this keep: all of them with hot dice.")


class PresetSchema(Reply):
    name = text()
    rules = CachedNested(RulesSchema)


class PresetListSchema(Page):
    items = array(PresetSchema)


class CombinationSchema(Reply):
    name = text("`three_alike`, or the rule that it comes from.", examples=["three_pairs"])
    dice = integers("An example.")
    points = points("What those dice score.")
    wins = boolean("They win the game.")


class KeepPartSchema(Reply):
    name = text("`three_alike`, or the rule that it comes from.", examples=["single_one"])
    dice = integers()


class ScoringKeepSchema(Reply):
    dice = integers()
    points = points()
    parts = array(KeepPartSchema, "The combinations that it is made of.")


class ScoringTableSchema(Reply):
    rules = CachedNested(RulesSchema)
    combinations = array(CombinationSchema)
    keeps = array(ScoringKeepSchema, "Every legal keep, for an app that plays on offline.")


class ScoreSchema(Reply):
    dice = integers()
    farkle = boolean()
    wins = boolean("The roll wins the game.")
    keep_options = array(KeepOptionSchema, "Every legal keep, best first.")
