"""Which rules have chances of winning, and which take long, as told by the rules alone."""

from ..rules import RULES, SCORING, STANDARD, Ending, Rules
from .refusals import ChancesUnavailable

HIGHEST_TARGET = 50_000

# What scores comes in through the scoring table. Any rule that is not named here must be off.
COVERED = {
    *(name for name, rule in RULES.items() if rule.group == SCORING),
    *("preset", "max_players", "require_dice"),  # which change no chance
    *("opening_minimum", "turn_minimum", "hot_dice_must_roll"),
    *("farkle_penalty", "farkle_penalty_after", "penalty_stops_at_zero"),
    *("target", "ending", "ties"),
}


def check_covered(rules: Rules) -> None:
    for rule in "rounds", "piggyback", *RULES:  # of several causes, clients expect these first
        if rule not in COVERED and getattr(rules, rule) != getattr(STANDARD, rule):
            raise ChancesUnavailable(rule)
    if any(row.wins for row in rules.combinations):
        raise ChancesUnavailable("combinations", "which has a row that wins at once")
    if rules.target > HIGHEST_TARGET:
        raise ChancesUnavailable("target", f"which is above {HIGHEST_TARGET:,}")


def takes_long(rules: Rules) -> bool:
    """A guess at whether the first chances take several times a preset's work."""
    work = cells_per_pair_of_totals(rules) * max(1, rules.target / 10_000) ** 2
    return work > 20 and rules.target <= HIGHEST_TARGET  # a refusal is quick


def cells_per_pair_of_totals(rules: Rules) -> int:
    return phases(rules) ** 2 * (2 if rules.ending is Ending.FINISH_ROUND else 1)


def phases(rules: Rules) -> int:
    """How many states a player can be in on one total: opened or not, and farkles in a row."""
    streaks = rules.farkle_penalty_after if rules.farkle_penalty else 1
    return streaks * (2 if rules.opening_minimum > rules.turn_minimum else 1)
