"""What banking and farkling would mean for one player: the rules that play and odds share."""

from msgspec import Struct

from .refusals import BelowMinimum, MustRoll
from .rules import Rules
from .state import Player


class Stakes(Struct, frozen=True):
    minimum: int
    hot_dice_must_roll: bool
    room: int | None  # the points left to an exact target
    penalty: int  # what a farkle would cost now

    @property
    def least(self) -> int:
        """The smallest bank that is allowed: the minimum, or less if that is an exact target."""
        return min(self.minimum, self.room) if self.room and self.room > 0 else self.minimum

    def must_roll(self, hot_dice: bool) -> bool:
        return hot_dice and self.hot_dice_must_roll

    def may_bank(self, points: int, hot_dice: bool) -> bool:
        enough = points >= self.minimum or points == self.room
        return points > 0 and enough and not self.must_roll(hot_dice)

    def check_bank(self, points: int, hot_dice: bool) -> None:
        if not self.may_bank(points, hot_dice):
            raise MustRoll if self.must_roll(hot_dice) else BelowMinimum(self.minimum, points)

    def banked(self, points: int) -> int:
        """What a bank adds to the total: nothing when it overshoots."""
        return 0 if self.room is not None and points > self.room else points


def is_penalty_due(rules: Rules, player: Player) -> bool:
    """Whether the player's next farkle would bring the penalty."""
    return rules.farkle_penalty > 0 and player.farkles_in_a_row + 1 >= rules.farkle_penalty_after


def stakes_for(rules: Rules, player: Player) -> Stakes:
    penalty = rules.farkle_penalty if is_penalty_due(rules, player) else 0
    return Stakes(
        minimum=max(rules.turn_minimum, 0 if player.opened else rules.opening_minimum),
        hot_dice_must_roll=rules.hot_dice_must_roll,
        room=rules.target - player.total if rules.exact_target and not rules.rounds else None,
        penalty=min(penalty, max(player.total, 0)) if rules.penalty_stops_at_zero else penalty,
    )
