"""A club's games, taken together."""

from .fields import Page, array, integer, text
from .statistics import FiguresSchema


class StandingSchema(FiguresSchema):
    name = text()
    games = integer()
    wins = integer()


class LeaderboardSchema(Page):
    items = array(StandingSchema)
