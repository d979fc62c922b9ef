"""A club's games, taken together."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from flask import Response, g

from ...spreadsheets.headings import OUR_COLUMNS
from ...store.clock import now
from ...store.clubs.leaderboard import Bookmark, LeaderboardRow, Selection
from ..auth.access import READER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section
from ..http.spreadsheets import csv_response
from ..limits.costly import costly
from ..negotiation import reply_format
from ..schemas.game import GameListSchema
from ..schemas.leaderboard import (
    GamesQuery,
    KnownPlayerListSchema,
    LeaderboardQuery,
    LeaderboardSchema,
    ResultListSchema,
    ResultsQuery,
    RivalListSchema,
    RivalsQuery,
)
from ..schemas.queries import CursorQuery
from ..schemas.statistics import figures_of
from ..text.formats import text_response
from ..text.statistics import describe_leaderboard

blp = Blueprint("leaderboard", __name__, Section.STATISTICS)

Query = dict[str, Any]

# Each file's columns, with their headings in Bokmål. In English they are the fields' names.
_LEADERBOARD = {
    "name": "Navn",
    "games": "Spill",
    "wins": "Seire",
    "win_rate": "Seiersandel",
    "points": "Poeng",
    "average_rank": "Snittplass",
    "turns": "Turer",
    "farkles": "Bom",
    "farkle_rate": "Bom per tur",
    "average_turn": "Snitt per tur",
    "best_turn": "Beste tur",
    "hot_dice": "Varme terninger",
    "points_lost": "Tapt på bom",
    "luck": "Flaks per kast",
}
_RESULTS = {field: in_bokmal for field, in_bokmal, _ in OUR_COLUMNS}


@blp.get("/club/stats", access=READER, formats=["json", "csv", "text"])
@blp.arguments(LeaderboardQuery, location="query")
@blp.response(200, LeaderboardSchema)
def get_leaderboard(query: Query) -> dict[str, Any] | Response:
    """Get the club's leaderboard

    It covers the counted, finished games, with players matched by name. Most wins come first.
    As CSV or text it has every row.
    """
    if reply_format() != "json":
        with costly():
            board = map(_figures, store().leaderboard.standings(_selection(query), 0, None))
            if reply_format() == "text":
                return text_response(describe_leaderboard(board))
            return _csv(("leaderboard", "toppliste"), _LEADERBOARD, board, query)
    skip = query.get("cursor", 0)
    found = store().leaderboard.standings(_selection(query), skip, query["limit"] + 1)
    return page(found, query, lambda _: skip + query["limit"], _figures)


@blp.get("/club/results", access=READER, formats=["json", "csv"])
@blp.arguments(ResultsQuery, location="query")
@blp.response(200, ResultListSchema)
def list_results(query: Query) -> dict[str, Any] | Response:
    """List the results of the club's games

    There is a row for each player of each counted, finished game. The newest game comes first,
    and its players by rank. As CSV the list has every row, and can be brought into another club.
    """
    if reply_format() == "csv":
        with costly():
            results = store().leaderboard.every_result(_selection(query))
            rows = (row._asdict() | {"began_at": row.day or row.began_at} for row in results)
            return _csv(("results", "resultater"), _RESULTS, rows, query)
    start: Bookmark | None = query.get("cursor")
    given = start.rows_given if start else 0
    found = store().leaderboard.results(_selection(query), start, query["limit"] + 1 + given)
    # None is skipped if the bookmark's game has been deleted.
    skipped = sum(row.number == start.game for row in found[:given]) if start else 0

    def bookmark(_: Any) -> Bookmark:
        *before, following = found[: skipped + query["limit"] + 1]
        rows_given = sum(row.number == following.number for row in before)
        return Bookmark(following.began_at, following.number, rows_given)

    return page(found[skipped:], query, bookmark, lambda row: row._asdict() | {"won": row.won > 0})


@blp.get("/club/rivals", access=READER)
@blp.arguments(RivalsQuery, location="query")
@blp.response(200, RivalListSchema)
def list_rivals(query: Query) -> dict[str, Any]:
    """List a player's record against everyone whom they have met

    It covers the counted, finished games. Whoever they have met most often comes first.
    """
    skip = query.get("cursor", 0)
    found = store().leaderboard.rivals(_selection(query), skip, query["limit"] + 1)
    return page(found, query, lambda _: skip + query["limit"], lambda rival: rival._asdict())


@blp.get("/club/players", access=READER)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, KnownPlayerListSchema)
def list_known_players(query: Query) -> dict[str, Any]:
    """List everyone who has sat at the club's games

    Those who did so last come first, so that an app can offer them for the next game.
    """
    skip = query.get("cursor", 0)
    found = store().leaderboard.players(g.key.club, skip, query["limit"] + 1)
    return page(found, query, lambda _: skip + query["limit"], lambda player: player._asdict())


@blp.get("/games", access=READER, section=Section.GAMES)
@blp.arguments(GamesQuery, location="query")
@blp.response(200, GameListSchema)
def list_games(query: Query) -> dict[str, Any]:
    """List the club's games

    The game that began last comes first. `status=playing,final_round` gives those that are on.
    """
    found = store().leaderboard.games(
        _selection(query), query.get("status", ()), query.get("cursor"), query["limit"] + 1
    )
    return page(found, query, lambda _: Bookmark(found[-1].created_at, found[-1].number))


def _selection(query: Query) -> Selection:
    return Selection(g.key.club, query.get("since"), query.get("until"), query.get("player"))


def _figures(row: LeaderboardRow) -> dict[str, Any]:
    return figures_of(**row._asdict(), win_rate=row.win_rate)


def _csv(
    name: tuple[str, str],
    columns: dict[str, str],
    rows: Iterable[dict[str, Any]],
    query: Query,
) -> Response:
    in_bokmal = query["language"] == "nb"
    headings = columns.values() if in_bokmal else columns
    file = f"farkle-{name[in_bokmal]}-{now()[:10]}"
    cells = ([row[column] for column in columns] for row in rows)
    return csv_response(chain([headings], cells), file, query)
