"""Each player's figures."""

from typing import Any

from ...farkle.stats import Tally, figures
from .reply_fields import Reply, array, integer, number, points

_NO_DICE = "Null if no turn was entered by its dice."


class FiguresSchema(Reply):
    turns = integer("Forfeited turns are left out of every figure.")
    farkles = integer()
    farkle_rate = number("Farkles per turn.", null=True)
    average_turn = number("The mean change of total. Farkles count.", null=True)
    best_turn = points(null=True)
    hot_dice = integer(f"How often all the dice were set aside. {_NO_DICE}", null=True)
    points_lost = points(f"Points that were gathered and then farkled away. {_NO_DICE}", null=True)
    whole_rolls = integer("The rolls of which every die was entered.")
    luck = number(
        "The mean of each roll's best keep, less the average for that many dice. Only games in"
        " which all of the player's rolls were entered count, and it is null if those are too few.",
        null=True,
    )


class PlayerStatsSchema(FiguresSchema):
    player = integer()


class StatsSchema(Reply):
    players = array(PlayerStatsSchema)


def figures_of(tally: Tally, **who: Any) -> dict[str, Any]:
    return who | figures(tally)._asdict()
