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

    def must_roll(self, hot_dice: bool) -> bool:
        return hot_dice and self.hot_dice_must_roll

    def may_bank(self, points: int, hot_dice: bool) -> bool:
        return points > 0 and points >= self.minimum and not self.must_roll(hot_dice)

    def check_bank(self, points: int, hot_dice: bool) -> None:
        if not self.may_bank(points, hot_dice):
            raise MustRoll if self.must_roll(hot_dice) else BelowMinimum(self.minimum, points)

    def banked(self, points: int) -> int:
        """What a bank adds to the total: nothing when it overshoots."""
        return 0 if self.room is not None and points > self.room else points


def stakes_for(rules: Rules, player: Player) -> Stakes:
    penalty_due = player.farkles_in_a_row + 1 >= rules.farkle_penalty_after
    return Stakes(
        minimum=max(rules.turn_minimum, 0 if player.opened else rules.opening_minimum),
        hot_dice_must_roll=rules.hot_dice_must_roll,
        room=rules.target - player.total if rules.exact_target else None,
        penalty=rules.farkle_penalty if penalty_due else 0,
    )
