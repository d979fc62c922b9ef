"""Statistics and odds."""

from typing import Any

from ...farkle.odds.advice import Advice, advise
from ...farkle.refusals import AdviceTooCostly, GameFinished
from ...farkle.stats import tallies
from ..http.access import ANYONE, MEMBER, callers_club
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.paging import page
from ..schemas.insight import AdviceSchema, LeaderboardSchema, StatsSchema, shown_tally
from ..schemas.queries import CursorQuery

blp = Blueprint("Statistics", __name__, description="Figures, the leaderboard and exact odds.")


@blp.operation("GET /games/<id>/stats", ANYONE, StatsSchema)
def get_stats(id: str) -> dict[str, Any]:
    """Get each player's figures"""
    record = store().read.game(id)
    figures = tallies(record.game, store().read.turns(record))
    return {"players": [shown_tally(tally, player=player) for player, tally in figures.items()]}


@blp.operation(
    "GET /games/<id>/advice", ANYONE, AdviceSchema, refusals=[GameFinished, AdviceTooCostly]
)
def get_advice(id: str) -> Advice:
    """Get the odds of every legal choice, best first

    It plays for this turn's points, or on a last turn for the lead. Neither is the chance of
    winning the whole game.
    """
    return advise(store().read.game(id).game)


@blp.operation("GET /club/stats", MEMBER, LeaderboardSchema, query=CursorQuery)
def get_leaderboard(query: dict[str, Any]) -> dict[str, Any]:
    """Get the club's leaderboard

    Over finished games, with players matched by name. Most wins come first.
    """
    skip = query.get("cursor", 0)
    found = store().read.leaderboard(str(callers_club()), skip, query["limit"] + 1)
    rows = [shown_tally(row.tally, name=row.name, games=row.games, wins=row.wins) for row in found]
    return page(rows, query, lambda _: skip + query["limit"])
