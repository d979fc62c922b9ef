"""House rules: overrides on the way in, every option on the way out."""

from functools import lru_cache
from typing import Any

from marshmallow import fields
from msgspec.structs import asdict

from ...farkle.rules import BOUNDS, CHOICES, POINTS, STANDARD, Rules, house_rules
from .fields import BoundedInteger, Choice, Flag, Reply, Request, boolean, integer, one_of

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
}


def _override(option: str, standard: object) -> Any:
    if isinstance(standard, bool):
        return Flag(MEANINGS[option])
    if option in CHOICES:
        return Choice(CHOICES[option], MEANINGS[option])
    return BoundedInteger(BOUNDS.get(option, POINTS), MEANINGS[option])


def _resolved(option: str, standard: object) -> Any:
    if isinstance(standard, bool):
        return boolean(MEANINGS[option])
    if option in CHOICES:
        return one_of(*CHOICES[option], description=MEANINGS[option])
    return integer(MEANINGS[option])


class HouseRulesSchema(Request):
    class Meta:
        include = {option: _override(option, value) for option, value in asdict(STANDARD).items()}  # noqa: RUF012

    def make(self, body: dict[str, Any]) -> Rules:
        return house_rules(**body)


class RulesSchema(Reply):
    class Meta(Reply.Meta):
        include = {option: _resolved(option, value) for option, value in asdict(STANDARD).items()}  # noqa: RUF012


class ResolvedRules(fields.Nested):
    """A game's rules never change, so they are dumped once, not with every reply."""

    def __init__(self) -> None:
        super().__init__(RulesSchema, required=True)

    def _serialize(self, value: Any, attr: Any, obj: Any, **_: Any) -> Any:  # type: ignore[override]
        return _dumped(value)


_dumped = lru_cache(maxsize=256)(RulesSchema().dump)
