"""House rules: one flat, frozen value made from a preset and overrides."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

STEP = 50  # every score is a multiple of this
MOST_POINTS = 1_000_000
FEWEST_PLAYERS = 2
MOST_PLAYERS = 20

POINTS = range(0, MOST_POINTS + 1, STEP)
SOME_POINTS = POINTS[1:]


class Rules(Struct, frozen=True, cache_hash=True):
    preset: str = "standard"
    target: int = 10_000
    dice_count: int = 6
    max_players: int = 8
    single_one: int = 100
    single_five: int = 50
    three_ones: int = 1000
    extra_alike: str = "none"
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
    ending: str = "final_round"
    exact_target: bool = False
    ties: str = "shared"
    require_dice: bool = False


STANDARD = Rules()

PRESETS = {
    rules.preset: rules
    for rules in (
        STANDARD,
        Rules(
            preset="nordic",
            extra_alike="double",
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
            extra_alike="double",
            straight=1500,
            three_pairs=1500,
            four_and_pair=1500,
            no_score_roll=500,
            turn_minimum=300,
            farkle_penalty=500,
        ),
        Rules(
            preset="tavern",
            extra_alike="double",
            straight=1500,
            low_straight=500,
            high_straight=750,
            target=4000,
            ending="immediate",
        ),
    )
}

# What four, five and six alike are worth, as multiples of the triple.
EXTRA_ALIKE = {"none": (0, 0, 0), "add": (2, 3, 4), "double": (2, 4, 8)}

CHOICES = {
    "preset": tuple(PRESETS),
    "extra_alike": tuple(EXTRA_ALIKE),
    "ending": ("final_round", "finish_round", "immediate"),
    "ties": ("shared", "first_to_reach"),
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
}


def house_rules(preset: str = "standard", **overrides: Any) -> Rules:
    return replace(PRESETS[preset], **overrides)
