"""The results of finished club games, and the leaderboard made from them."""

from typing import Any, NamedTuple

from msgspec.structs import asdict
from sqlalchemy import BigInteger, Connection, and_, cast, func, select

from ..farkle.names import name_key
from ..farkle.replay import Past
from ..farkle.sheet import finished_turns
from ..farkle.state import Game
from ..farkle.stats import Tally, tallies
from .tables import results

Result = dict[str, Any]


class Standing(NamedTuple):
    name: str
    games: int
    wins: int
    tally: Tally


def results_of(game: Game, past: Past) -> list[Result]:
    if game.turn:
        return []
    tally, winners = tallies(game, finished_turns(game, past)), game.winners
    return [
        {"name_key": name_key(p.name), "name": p.name, "wins": int(p.id in winners)}
        | asdict(tally[p.id])
        for p in game.players
    ]


def save(connection: Connection, club: str, number: int, rows: list[Result]) -> None:
    connection.execute(results.delete().where(results.c.game == number))
    if rows:
        connection.execute(
            results.insert(), [{**row, "club": club, "game": number} for row in rows]
        )


def leaderboard(connection: Connection, club: str, skip: int, limit: int) -> list[Standing]:
    """Most wins first, then fewest games."""
    c = results.c
    sums = ("wins", "turns", "farkles", "change", "hot_dice", "points_lost", "whole_rolls")
    page = (
        select(
            c.name_key,
            func.max(c.game).label("latest"),
            func.count().label("games"),
            func.max(c.best_turn).label("best_turn"),
            func.sum(c.luck_sum).label("luck_sum"),
            *(cast(func.sum(c[name]), BigInteger).label(name) for name in sums),
        )
        .where(c.club == club)
        .group_by(c.name_key)
        .order_by(func.sum(c.wins).desc(), "games", c.name_key)
        .offset(skip)
        .limit(limit)
        .subquery()
    )
    # A name is shown as it was spelt in the latest game.
    latest = and_(c.club == club, c.name_key == page.c.name_key, c.game == page.c.latest)
    rows = connection.execute(
        select(page, c.name)
        .join_from(page, results, latest)
        .order_by(page.c.wins.desc(), page.c.games, page.c.name_key)
    ).mappings()
    return [
        Standing(row["name"], row["games"], row["wins"], Tally(*(row[f] for f in _TALLY)))
        for row in rows
    ]


_TALLY = Tally.__struct_fields__
