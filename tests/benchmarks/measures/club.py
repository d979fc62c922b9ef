"""What a club's lists cost after years of play."""

import json
import sqlite3
from contextlib import closing

from ..tools import Caller, medians, seed, seed_club


def club_lists(bench):
    url = bench.sqlite()
    club, key = seed_club(url)
    for table in range(10):
        # One player has two spellings, and is in every game.
        names = ["Åse" if table % 5 else "Aase", *(f"Player {table + seat}" for seat in range(3))]
        seed(url, 500, 20, club, True, names)
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database, database:
        daily = "strftime('%Y-%m-%dT19:00:00.000Z', '2012-01-01', number || ' days')"
        database.execute(f"UPDATE games SET created_at = {daily}")
    (game,), caller = seed(url, 1), Caller(bench.serve(url))
    caller.time("POST", "/club/renames", json.dumps({"from": "Aase", "to": "Åse"}), key)
    pages = {
        "the leaderboard": "/club/stats?limit=200",
        "the leaderboard of the first year": "/club/stats?until=2013-01-01",
        "the leaderboard as CSV": "/club/stats?format=csv",
        "the known players": "/club/players",
        "a renamed player's rivals": "/club/rivals?player=Aase",
        "200 results": "/club/results?limit=200",
        "200 results of the first year": "/club/results?limit=200&until=2013-01-01",
        "200 results of a renamed player": "/club/results?limit=200&player=Aase",
        "the results of nobody": "/club/results?player=Nobody",
        "50 games": "/games",
        "50 games of the first year": "/games?until=2013-01-01",
        "50 games of a renamed player": "/games?player=Aase",
        "all 20,000 results as CSV": "/club/results?format=csv",
    }
    runs = {what: lambda p=path: caller.time("GET", p, headers=key) for what, path in pages.items()}
    # The roll comes second in a pair, as the first request after a long one is slow.
    times = medians(
        4 * bench.rounds, warm=lambda: caller.roll(game), roll=lambda: caller.roll(game), **runs
    )
    for what in pages:
        yield f"with 5,000 games, {what}, in rolls", f"{times[what] / times['roll']:.0f}"


MEASURES = (club_lists,)
