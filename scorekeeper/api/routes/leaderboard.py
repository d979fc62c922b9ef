"""A club's games, taken together."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from flask import Response, g

from ...farkle.names import name_key
from ...spreadsheets.grid import Fault, Unreadable
from ...spreadsheets.results import read_results
from ...store.clock import now
from ...store.clubs.leaderboard import LeaderboardRow, Selection
from ...store.clubs.old_results import add_old_games
from ..auth.access import MEMBER, READER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section
from ..http.spreadsheets import csv_response
from ..limits.costly import costly
from ..problems import Problem
from ..schemas.game import GameListSchema
from ..schemas.leaderboard import (
    GamesQuery,
    KnownPlayerListSchema,
    LeaderboardQuery,
    LeaderboardSchema,
    OldResultsQuery,
    OldResultsSchema,
    ResultListSchema,
    ResultsQuery,
    RivalListSchema,
    RivalsQuery,
)
from ..schemas.queries import CursorQuery
from ..schemas.statistics import figures_of

blp = Blueprint("leaderboard", __name__, Section.STATISTICS)

Query = dict[str, Any]

# A cursor into the results is the next game's number times this, plus its rows that were given.
_ROWS_PER_GAME = 32
_LARGEST_FILE = 8 * 1024 * 1024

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
@blp.arguments(LeaderboardQuery, location="query")
@blp.response(200, LeaderboardSchema)
def get_leaderboard(query: Query) -> dict[str, Any] | Response:
    """Get the club's leaderboard

    Over counted, finished games, with players matched by name. Most wins come first. With
    `format=csv` it is one CSV file.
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
@blp.arguments(ResultsQuery, location="query")
@blp.response(200, ResultListSchema)
def list_results(query: Query) -> dict[str, Any] | Response:
    """List the results of the club's games

    A row for each player of each counted, finished game: the newest game first, and then by rank.
    With `format=csv` they are one CSV file.
    """
    if query.get("format") == "csv":
        with costly():
            rows = (row[1:] for row in store().leaderboard.every_result(_selection(query)))
            return _csv(("results", "resultater"), _RESULTS, rows, query)
    game, given = divmod(query["cursor"], _ROWS_PER_GAME) if "cursor" in query else (None, 0)
    found = store().leaderboard.results(_selection(query), game, query["limit"] + 1 + given)
    skipped = sum(row.number == game for row in found[:given])

    def place_of(last: Any) -> int:
        following = found[found.index(last) + 1]
        rows = [row for row in found if row.number == following.number]
        return int(following.number) * _ROWS_PER_GAME + rows.index(following)

    return page(found[skipped:], query, place_of, lambda row: row._asdict() | {"won": row.won > 0})


@blp.post(
    "/club/results",
    access=MEMBER.counting("imports"),
    invalid=["invalid_results"],
    section=Section.YOUR_DATA,
)
@blp.arguments(OldResultsQuery, location="query")
@blp.raw_body("application/octet-stream", "Date,Åse,Bo\n2024-03-31,10250,8400\n", _LARGEST_FILE)
@blp.response(200, OldResultsSchema)
def add_old_results(query: Query, file: bytes) -> dict[str, Any]:
    """Bring in old results from a spreadsheet

    The body is a CSV file, under any content type. It has a date and a column for each player, or
    is a results file of ours. Each game gets totals and no turns, and one that the club counts
    already is skipped. If any cell is faulty, nothing is stored.
    """
    with costly(large=True):
        try:
            old = read_results(file, query.get("dates"), datetime.now(UTC))
        except Unreadable as error:
            errors = [_as_error(fault) for fault in error.faults]
            raise Problem(422, "invalid_results", str(error), errors=errors) from None
        added = add_old_games(store().database, g.key.club, old, query["dry_run"])
    names = {name_key(score.name): score.name for game in old for score in game.scores}
    return {"added": added, "skipped": len(old) - added, "players": list(names.values())}


@blp.get("/club/rivals", access=READER)
@blp.arguments(RivalsQuery, location="query")
@blp.response(200, RivalListSchema)
def list_rivals(query: Query) -> dict[str, Any]:
    """List a player's record against everyone whom they have met

    Over counted, finished games. Whoever they have met most often comes first.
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
    """List the club's games, newest first"""
    found = store().leaderboard.games(
        _selection(query), query.get("status"), query.get("cursor"), query["limit"] + 1
    )
    return page(found, query, lambda _: found[-1].number)


def _selection(query: Query) -> Selection:
    return Selection(g.key.club, query.get("since"), query.get("until"), query.get("player"))


def _as_error(fault: Fault) -> dict[str, Any]:
    pointer = "".join(f"/{step}" for step in (fault.row, fault.letters) if step)
    return {"pointer": pointer, "code": fault.code, "detail": str(fault), "value": fault.value}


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
    return csv_response(chain([headings], rows), file, query)
