"""House rules: overrides on the way in, every option on the way out."""

from typing import Any

from marshmallow import fields, pre_dump
from msgspec import to_builtins
from msgspec.structs import asdict

from ...farkle.dice import show
from ...farkle.rules import (
    BOUNDS,
    CHOICES,
    FEWEST_IN_COMBINATION,
    MOST_COMBINATIONS,
    POINTS,
    STANDARD,
)
from .fields import BoundedInteger, BoundedList, Choice, Flag, Request, TypedDice, refuse
from .reply_fields import (
    Page,
    Remembered,
    Reply,
    array,
    boolean,
    integer,
    integers,
    one_of,
    points,
    text,
)

_OFF = " 0 turns it off."
MEANINGS = {
    "preset": "The rules that the other options override.",
    "target": "The total that brings the game to its end.",
    "dice_count": "How many dice are played with.",
    "max_players": "The most players at the table.",
    "single_one": "A single 1.",
    "single_five": "A single 5.",
    "three_ones": "Three 1s.",
    "extra_alike": "4, 5, 6 alike as the triple times 2, 3, 4 (add) or 2, 4, 8 (double).",
    "four_alike": "Four of any face." + _OFF,
    "five_alike": "Five of any face." + _OFF,
    "six_alike": "Six of any face." + _OFF,
    "straight": "1 to 6." + _OFF,
    "low_straight": "1 to 5." + _OFF,
    "high_straight": "2 to 6." + _OFF,
    "three_pairs": "Pairs of three different faces." + _OFF,
    "four_and_pair": "Four of one face and two of another." + _OFF,
    "two_triples": "Triples of two different faces." + _OFF,
    "full_house": "Three of one face and two of another." + _OFF,
    "no_score_roll": "A roll of all the dice in which nothing else scores, as hot dice." + _OFF,
    "opening_minimum": "The least that a player's first bank may be.",
    "turn_minimum": "The least that any bank may be.",
    "hot_dice_must_roll": "No bank straight after hot dice.",
    "farkle_penalty": "Points lost for farkles in a row.",
    "farkle_penalty_after": "The farkle in a row that brings the penalty.",
    "ending": "What happens once the target is reached.",
    "exact_target": "A bank that would pass the target scores nothing.",
    "ties": "How equal totals are ranked.",
    "require_dice": "Only whole rolls are accepted.",
    "combinations": "The table's own rows. Each replaces what is listed for exactly its dice.",
    "penalty_stops_at_zero": "A farkle penalty takes no more than the player has.",
    "rounds": "End the game with this round, and use no target." + _OFF,
    "piggyback": "A player may take over the points and the dice of the turn just banked.",
}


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


def _fields(option: str, standard: object) -> tuple[Any, Any]:
    """The option as a request takes it, and as a reply gives it."""
    meaning = MEANINGS[option]
    if isinstance(standard, bool):
        return Flag(meaning), boolean(meaning)
    if isinstance(standard, tuple):
        row, count = fields.Nested(HouseCombinationSchema), range(MOST_COMBINATIONS + 1)
        return BoundedList(row, count, "rows", meaning), array(OwnCombinationSchema, meaning)
    if option in CHOICES:
        return Choice(CHOICES[option], meaning), one_of(*CHOICES[option], description=meaning)
    return BoundedInteger(BOUNDS.get(option, POINTS), meaning), integer(meaning)


_FIELDS = {option: _fields(option, standard) for option, standard in asdict(STANDARD).items()}


class HouseRulesSchema(Request):
    """Overrides. What they go on top of is up to the route."""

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
    rules = Remembered(RulesSchema)


class PresetListSchema(Page):
    items = array(PresetSchema)


class CombinationSchema(Reply):
    name = text("`three_alike`, or the rule that it comes from.", examples=["three_pairs"])
    dice = integers("An example.")
    points = points("What those dice score.")
    wins = boolean("They win the game.")


class ScoringKeepSchema(Reply):
    dice = integers()
    points = points()


class ScoringTableSchema(Reply):
    rules = Remembered(RulesSchema)
    combinations = array(CombinationSchema)
    keeps = array(ScoringKeepSchema, "Every legal keep, for an app that plays on offline.")


class ScoreSchema(Reply):
    dice = integers()
    farkle = boolean()
    wins = boolean("The roll wins the game.")
    keep_options = array(KeepOptionSchema, "Every legal keep, best first.")
