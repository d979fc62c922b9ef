"""A game's figures."""

from typing import Any

from ..http.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.spec import Section
from ..schemas.statistics import StatsSchema, figures_of

blp = Blueprint("statistics", __name__, Section.STATISTICS)


@blp.get("/games/<id>/stats", access=ANYONE)
@blp.response(200, StatsSchema)
def get_stats(id: str) -> dict[str, Any]:
    """Get each player's figures"""
    figures = store().read.tallies(store().read.game(id))
    return {"players": [figures_of(tally, player=player) for player, tally in figures.items()]}
