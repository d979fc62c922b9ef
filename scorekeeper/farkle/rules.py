"""House rules: one flat, frozen value made from a preset and overrides."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import asdict

from .dice import Dice

STEP = 50  # every score is a multiple of this
MOST_POINTS = 1_000_000
FEWEST_PLAYERS = 2
MOST_PLAYERS = 20
MOST_COMBINATIONS = 60
FEWEST_IN_COMBINATION = 3  # dice

POINTS = range(0, MOST_POINTS + 1, STEP)
SOME_POINTS = POINTS[1:]
CHANGES = range(-MOST_POINTS, MOST_POINTS + 1, STEP)


class ExtraAlike(StrEnum):
    NONE = auto()
    ADD = auto()
    DOUBLE = auto()


class Ending(StrEnum):
    FINAL_ROUND = auto()
    FINISH_ROUND = auto()
    IMMEDIATE = auto()


class Ties(StrEnum):
    SHARED = auto()
    FIRST_TO_REACH = auto()


class OwnCombination(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A row that a table adds to what scores. It has points, or wins the game."""

    dice: Dice
    points: int | None = None
    wins: bool = False


class Rules(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    preset: str = "standard"
    target: int = 10_000
    dice_count: int = 6
    max_players: int = 8
    single_one: int = 100
    single_five: int = 50
    three_ones: int = 1000
    extra_alike: ExtraAlike = ExtraAlike.NONE
    four_alike: int = 0
    five_alike: int = 0
    six_alike: int = 0
    straight: int = 0
    low_straight: int = 0
    high_straight: int = 0
    three_pairs: int = 0
    four_and_pair: int = 0
    two_triples: int = 0
    full_house: int = 0
    no_score_roll: int = 0
    opening_minimum: int = 0
    turn_minimum: int = 0
    hot_dice_must_roll: bool = False
    farkle_penalty: int = 0
    farkle_penalty_after: int = 3
    ending: Ending = Ending.FINAL_ROUND
    exact_target: bool = False
    ties: Ties = Ties.SHARED
    require_dice: bool = False
    combinations: tuple[OwnCombination, ...] = ()
    penalty_stops_at_zero: bool = False
    rounds: int = 0
    piggyback: bool = False


STANDARD = Rules()

PRESETS = {
    rules.preset: rules
    for rules in (
        STANDARD,
        Rules(
            preset="nordic",
            extra_alike=ExtraAlike.DOUBLE,
            straight=1500,
            three_pairs=1000,
            opening_minimum=1000,
        ),
        Rules(
            preset="boxed",
            three_ones=300,
            four_alike=1000,
            five_alike=2000,
            six_alike=3000,
            straight=1500,
            three_pairs=1500,
            four_and_pair=1500,
            two_triples=2500,
            opening_minimum=500,
        ),
        Rules(
            preset="zilch",
            extra_alike=ExtraAlike.DOUBLE,
            straight=1500,
            three_pairs=1500,
            four_and_pair=1500,
            no_score_roll=500,
            turn_minimum=300,
            farkle_penalty=500,
        ),
        Rules(
            preset="tavern",
            extra_alike=ExtraAlike.DOUBLE,
            straight=1500,
            low_straight=500,
            high_straight=750,
            target=4000,
            ending=Ending.IMMEDIATE,
        ),
    )
}

# What four, five and six alike are worth, as multiples of the triple.
EXTRA_ALIKE = {ExtraAlike.NONE: (0, 0, 0), ExtraAlike.ADD: (2, 3, 4), ExtraAlike.DOUBLE: (2, 4, 8)}

CHOICES: dict[str, tuple[str, ...]] = {
    "preset": tuple(PRESETS),
    "extra_alike": tuple(ExtraAlike),
    "ending": tuple(Ending),
    "ties": tuple(Ties),
}

# A number that is not listed here may be any of POINTS.
BOUNDS = {
    "target": SOME_POINTS,
    "dice_count": range(5, 7),
    "max_players": range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
    "single_one": SOME_POINTS,
    "single_five": SOME_POINTS,
    "three_ones": SOME_POINTS,
    "farkle_penalty_after": range(1, 11),
    "rounds": range(101),
}


def overridden(rules: Rules, overrides: Mapping[str, Any]) -> Rules:
    """Overrides go on top of these rules, or on top of their own `preset`."""
    base = PRESETS[overrides["preset"]] if "preset" in overrides else rules
    return convert({**asdict(base), **overrides}, Rules)


def house_rules(preset: str = "standard", **overrides: Any) -> Rules:
    return overridden(PRESETS[preset], overrides)
