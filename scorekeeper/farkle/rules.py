"""House rules: one flat, frozen value made from a preset and overrides."""

from collections.abc import Collection, Mapping
from enum import StrEnum, auto
from typing import Annotated, Any, NamedTuple, get_type_hints

from msgspec import Struct, convert
from msgspec.structs import asdict

from .dice import Dice

STEP = 50  # every score is a multiple of this
MOST_POINTS = 1_000_000
FEWEST_PLAYERS = 2
MOST_PLAYERS = 20
MOST_COMBINATIONS = 60
FEWEST_IN_COMBINATION = 3  # dice

PLAYERS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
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


class Rule(NamedTuple):
    """What a field of `Rules` says of itself. The API and the scorepad's form are made from it."""

    group: str
    meaning: str
    values: Collection[Any] = ()  # a number's range, or the choices


GAME, TURN, SCORING = "game", "turn", "scoring"  # only SCORING changes what dice are worth

PRESETS: dict[str, "Rules"] = {}


def _extra(dice: str) -> Rule:
    return Rule(SCORING, f"{dice} 0 turns it off.", POINTS)


class Rules(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Games store these. A new rule goes last, with a default that leaves play as it is."""

    preset: Annotated[str, Rule(GAME, "The rules that the others override.", PRESETS)] = "standard"
    target: Annotated[int, Rule(GAME, "The total to reach.", SOME_POINTS)] = 10_000
    dice_count: Annotated[int, Rule(SCORING, "How many dice are played with.", range(5, 7))] = 6
    max_players: Annotated[int, Rule(GAME, "The most players at the table.", PLAYERS)] = 8
    single_one: Annotated[int, Rule(SCORING, "A single 1.", SOME_POINTS)] = 100
    single_five: Annotated[int, Rule(SCORING, "A single 5.", SOME_POINTS)] = 50
    three_ones: Annotated[int, Rule(SCORING, "Three 1s.", SOME_POINTS)] = 1000
    extra_alike: Annotated[
        ExtraAlike,
        Rule(
            SCORING,
            "4, 5, 6 alike as the triple times 2, 3, 4 (add) or 2, 4, 8 (double).",
            tuple(ExtraAlike),
        ),
    ] = ExtraAlike.NONE
    four_alike: Annotated[int, _extra("Four of any face.")] = 0
    five_alike: Annotated[int, _extra("Five of any face.")] = 0
    six_alike: Annotated[int, _extra("Six of any face.")] = 0
    straight: Annotated[int, _extra("1 to 6.")] = 0
    low_straight: Annotated[int, _extra("1 to 5.")] = 0
    high_straight: Annotated[int, _extra("2 to 6.")] = 0
    three_pairs: Annotated[int, _extra("Pairs of three different faces.")] = 0
    four_and_pair: Annotated[int, _extra("Four of one face and two of another.")] = 0
    two_triples: Annotated[int, _extra("Triples of two different faces.")] = 0
    full_house: Annotated[int, _extra("Three of one face and two of another.")] = 0
    no_score_roll: Annotated[
        int, _extra("A roll of all the dice in which nothing else scores, as hot dice.")
    ] = 0
    opening_minimum: Annotated[int, Rule(TURN, "The least for a player's first bank.", POINTS)] = 0
    turn_minimum: Annotated[int, Rule(TURN, "The least for any bank.", POINTS)] = 0
    hot_dice_must_roll: Annotated[bool, Rule(TURN, "No bank straight after hot dice.")] = False
    farkle_penalty: Annotated[int, Rule(TURN, "Points lost for farkles in a row.", POINTS)] = 0
    farkle_penalty_after: Annotated[
        int, Rule(TURN, "The farkle in a row that brings the penalty.", range(1, 11))
    ] = 3
    ending: Annotated[
        Ending, Rule(GAME, "What happens once the target is reached.", tuple(Ending))
    ] = Ending.FINAL_ROUND
    exact_target: Annotated[bool, Rule(GAME, "A bank past the target scores nothing.")] = False
    ties: Annotated[Ties, Rule(GAME, "How equal totals are ranked.", tuple(Ties))] = Ties.SHARED
    require_dice: Annotated[bool, Rule(TURN, "Only whole rolls are accepted.")] = False
    combinations: Annotated[
        tuple[OwnCombination, ...],
        Rule(SCORING, "The table's own rows. Each replaces what is listed for exactly its dice."),
    ] = ()
    penalty_stops_at_zero: Annotated[
        bool, Rule(TURN, "A farkle penalty takes no more than the player has.")
    ] = False
    rounds: Annotated[
        int, Rule(GAME, "End with this round, and use no target. 0 turns it off.", range(101))
    ] = 0
    piggyback: Annotated[
        bool, Rule(TURN, "A player may take over the points and the dice of the turn just banked.")
    ] = False


RULES: dict[str, Rule] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Rules, include_extras=True).items()
}

STANDARD = Rules()

PRESETS |= {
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


def overridden(rules: Rules, overrides: Mapping[str, Any]) -> Rules:
    """Overrides go on top of these rules, or on top of their own `preset`."""
    base = PRESETS[overrides["preset"]] if "preset" in overrides else rules
    return convert({**asdict(base), **overrides}, Rules)


def house_rules(preset: str = "standard", **overrides: Any) -> Rules:
    return overridden(PRESETS[preset], overrides)
