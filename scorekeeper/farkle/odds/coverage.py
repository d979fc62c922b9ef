"""Which rules have chances of winning."""

from ..rules import RULES, SCORING, STANDARD, Rules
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
    for rule in RULES:
        if rule not in COVERED and getattr(rules, rule) != getattr(STANDARD, rule):
            raise ChancesUnavailable(rule)
    if any(row.wins for row in rules.combinations):
        raise ChancesUnavailable("combinations", "which has a row that wins at once")
    if rules.target > HIGHEST_TARGET:
        raise ChancesUnavailable("target", f"which is above {HIGHEST_TARGET:,}")
