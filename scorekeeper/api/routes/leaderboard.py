"""A club's games, taken together."""

from collections.abc import Iterable
from typing import Any

from flask import Response, g

from ...store.clubs.leaderboard import LeaderboardRow, Selection
from ...store.stamps import now
from ..auth.access import READER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section
from ..http.spreadsheets import csv_response
from ..limits.costly import costly
from ..schemas.game import GameListSchema
from ..schemas.leaderboard import (
    GamesQuery,
    KnownPlayerListSchema,
    LeaderboardQuery,
    LeaderboardSchema,
    ResultListSchema,
    ResultsQuery,
)
from ..schemas.queries import CursorQuery
from ..schemas.statistics import figures_of

blp = Blueprint("leaderboard", __name__, Section.STATISTICS)

Query = dict[str, Any]

# A cursor into the results is a game's number times this, plus how many of its rows were given.
_ROWS_PER_GAME = 32
_OR_CSV = {"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}}

# Each file's columns, with their headings in Bokmål. In English they are the fields' names.
_LEADERBOARD = {
    "name": "Navn",
    "games": "Spill",
    "wins": "Seire",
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
_RESULTS = {
    "game": "Spill",
    "game_name": "Spillnavn",
    "began_at": "Startet",
    "name": "Navn",
    "rank": "Plass",
    "total": "Sum",
    "won": "Vant",
}


@blp.get("/club/stats", access=READER)
@blp.doc(**_OR_CSV)
@blp.arguments(LeaderboardQuery, location="query")
@blp.response(200, LeaderboardSchema)
def get_leaderboard(query: Query) -> dict[str, Any] | Response:
    """Get the club's leaderboard

    Over counted, finished games, with players matched by name. Most wins come first.
    """
    if query.get("format") == "csv":
        with costly():
            board = map(_figures, store().leaderboard.standings(_selection(query), 0, None))
            rows = ([figures[column] for column in _LEADERBOARD] for figures in board)
            return _csv(("leaderboard", "toppliste"), _LEADERBOARD, rows, query)
    skip = query.get("cursor", 0)
    found = store().leaderboard.standings(_selection(query), skip, query["limit"] + 1)
    return page(found, query, lambda _: skip + query["limit"], _figures)


@blp.get("/club/results", access=READER)
@blp.doc(**_OR_CSV)
@blp.arguments(ResultsQuery, location="query")
@blp.response(200, ResultListSchema)
def list_results(query: Query) -> dict[str, Any] | Response:
    """List the results of the club's games

    A row for each player of each counted, finished game: the newest game first, and then by rank.
    """
    if query.get("format") == "csv":
        with costly():
            rows = (row[1:] for row in store().leaderboard.results(_selection(query), None, None))
            return _csv(("results", "resultater"), _RESULTS, rows, query)
    game, given = divmod(query["cursor"], _ROWS_PER_GAME) if "cursor" in query else (None, 0)
    found = store().leaderboard.results(_selection(query), game, query["limit"] + 1 + given)
    skipped = sum(row.number == game for row in found[:given])

    def place_of(last: Any) -> int:
        rows = [row for row in found if row.number == last.number]
        return int(last.number) * _ROWS_PER_GAME + rows.index(last) + 1

    return page(found[skipped:], query, place_of, lambda row: row._asdict() | {"won": row.won > 0})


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
    """List the club's games, newest first"""
    found = store().leaderboard.games(
        _selection(query), query.get("status"), query.get("cursor"), query["limit"] + 1
    )
    return page(found, query, lambda record: record.number)


def _selection(query: Query) -> Selection:
    return Selection(g.key.club, query.get("since"), query.get("until"), query.get("player"))


def _figures(row: LeaderboardRow) -> dict[str, Any]:
    return figures_of(**row._asdict())


def _csv(
    name: tuple[str, str],
    columns: dict[str, str],
    rows: Iterable[Iterable[object]],
    query: Query,
) -> Response:
    in_bokmal = query["language"] == "nb"
    headings = columns.values() if in_bokmal else columns
    file = f"farkle-{name[in_bokmal]}-{query.get('date', now()[:10])}"
    return csv_response([headings, *rows], file, query)
