"""A club's games, taken together."""

from typing import Any

from ..http.access import MEMBER, callers_club
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.paging import page
from ..http.spec import Section
from ..schemas.game import GameListSchema
from ..schemas.leaderboard import LeaderboardSchema
from ..schemas.queries import CursorQuery, GamesQuery
from ..schemas.statistics import figures_of

blp = Blueprint("leaderboard", __name__, Section.STATISTICS)


@blp.get("/club/stats", access=MEMBER)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, LeaderboardSchema)
def get_leaderboard(query: dict[str, Any]) -> dict[str, Any]:
    """Get the club's leaderboard

    Over finished games, with players matched by name. Most wins come first.
    """
    skip = query.get("cursor", 0)
    found = store().read.leaderboard(str(callers_club()), skip, query["limit"] + 1)
    rows = [figures_of(row.tally, name=row.name, games=row.games, wins=row.wins) for row in found]
    return page(rows, query, lambda _: skip + query["limit"])


@blp.get("/games", access=MEMBER, section=Section.GAMES)
@blp.arguments(GamesQuery, location="query")
@blp.response(200, GameListSchema)
def list_games(query: dict[str, Any]) -> dict[str, Any]:
    """List the club's games, newest first"""
    found = store().read.newest(
        query["limit"] + 1, query.get("cursor"), callers_club(), query.get("status")
    )
    return page(found, query, lambda record: record.number)
