"""Statistics and advice."""

from typing import Any

from ...farkle.stats import Tally
from .fields import Page, Reply, array, integer, integers, number, one_of, points, text


class _Figures(Reply):
    turns = integer("Forfeited turns are left out of every figure.")
    farkles = integer()
    farkle_rate = number("Farkles per turn.", null=True)
    average_turn = number("The mean change of total. Farkles count.", null=True)
    best_turn = points(null=True)
    hot_dice = integer()
    points_lost = points("Gathered, and then lost to a farkle.")
    luck = number("Per whole roll: its best keep less the average for that many dice.", null=True)


class PlayerStatsSchema(_Figures):
    player = integer()


class StatsSchema(Reply):
    players = array(PlayerStatsSchema)


class StandingSchema(_Figures):
    name = text()
    games = integer()
    wins = integer()


class LeaderboardSchema(Page):
    items = array(StandingSchema)


class ChoiceSchema(Reply):
    keep = integers("Null when no roll waits.", null=True)
    action = one_of("roll", "bank")
    farkle_chance = number("Of the very next roll.")
    expected_points = number("The expected change of total, playing on for most points.")
    lead_chance = number("Of ending this turn alone in front, playing on for that.")


class AdviceSchema(Reply):
    version = integer()
    objective = one_of("points", "lead", description="What the options are ordered by.")
    options = array(ChoiceSchema)


_FIGURES = tuple(_Figures().fields)


def shown_tally(tally: Tally, **who: Any) -> dict[str, Any]:
    return who | {figure: getattr(tally, figure) for figure in _FIGURES}
