"""What a club's lists cost after years of play, and what its old results cost to bring in."""

import json
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from statistics import median

from ...support.servers import Server
from ..tools import Caller, interleave, medians, seed, seed_club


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


def old_results(bench):
    url = bench.sqlite()
    rounds = max(3, bench.rounds)
    # Each upload goes to a new club, so that no game is skipped.
    keys = [seed_club(url)[1] for _ in range(2 * rounds)]
    # With no rate limits, as so many uploads are more costly work than one address may ask for.
    server = Server(url, bench.folder, rate_limit="off")
    bench.stack.callback(server.kill)
    caller = Caller(server.wait())

    def in_and_out(games):
        days = (date(2005, 1, 1) + timedelta(game) for game in range(games))
        rows = (f"{day},10000,{day.day * 250},{day.month * 700},-" for day in days)
        file, key = "\n".join(["Date,Ann,Bo,Cy,Dag", *rows]), keys.pop()
        shown = caller.time("POST", "/club/results?dry_run=true", file, key)
        added = caller.time("POST", "/club/results", file, key)
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
            (upload,) = database.execute("SELECT upload FROM uploaded_games").fetchone()
        return shown, added, caller.time("DELETE", f"/club/uploads/{upload}", headers=key)

    times = interleave(rounds, few=lambda: in_and_out(500), many=lambda: in_and_out(5000))
    for step, what in enumerate(("previewed", "added", "taken back")):
        few, many = (median(run[step] for run in times[size]) for size in ("few", "many"))
        yield f"5,000 old results {what}", f"{many:.1f} s, {many / few:.1f} times what 500 take"


MEASURES = (club_lists, old_results)
