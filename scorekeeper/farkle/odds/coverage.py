"""Which rules have chances of winning, and which take long, as told by the rules alone."""

from ..rules import Ending, Rules
from .refusals import ChancesUnavailable

HIGHEST_TARGET = 50_000


def check_covered(rules: Rules) -> None:
    for rule in "rounds", "piggyback", "exact_target":
        if getattr(rules, rule):
            raise ChancesUnavailable(rule)
    if any(row.wins for row in rules.combinations):
        raise ChancesUnavailable("combinations", "which has a row that wins at once")
    if rules.target > HIGHEST_TARGET:
        raise ChancesUnavailable("target", f"which is above {HIGHEST_TARGET:,}")


def takes_long(rules: Rules) -> bool:
    """A guess at whether the first chances take several times a preset's work."""
    return cells_per_pair_of_totals(rules) * max(rules.target, 10_000) > 400_000


def cells_per_pair_of_totals(rules: Rules) -> int:
    return phases(rules) ** 2 * (2 if rules.ending is Ending.FINISH_ROUND else 1)


def phases(rules: Rules) -> int:
    """How many states a player can be in on one total: opened or not, and farkles in a row."""
    streaks = rules.farkle_penalty_after if rules.farkle_penalty else 1
    return streaks * (2 if rules.opening_minimum > rules.turn_minimum else 1)
