"""Each player's figures."""

from typing import Any

from ...farkle.stats import Tally
from .reply_fields import Reply, array, integer, number, points


class FiguresSchema(Reply):
    turns = integer("Forfeited turns are left out of every figure.")
    farkles = integer()
    farkle_rate = number("Farkles per turn.", null=True)
    average_turn = number("The mean change of total. Farkles count.", null=True)
    best_turn = points(null=True)
    hot_dice = integer()
    points_lost = points("Gathered, and then lost to a farkle.")
    whole_rolls = integer("Those that `luck` is the mean of.")
    luck = number("Per whole roll: its best keep less the average for that many dice.", null=True)


class PlayerStatsSchema(FiguresSchema):
    player = integer()


class StatsSchema(Reply):
    players = array(PlayerStatsSchema)


_FIGURES = tuple(FiguresSchema().fields)


def figures_of(tally: Tally, **who: Any) -> dict[str, Any]:
    return who | {figure: getattr(tally, figure) for figure in _FIGURES}
