"""The results of finished club games, and the leaderboard made from them."""

from typing import Any, NamedTuple

from msgspec.structs import asdict
from sqlalchemy import BigInteger, Connection, and_, cast, func, select

from ..farkle.names import name_key
from ..farkle.state import Game
from ..farkle.stats import Tally
from . import sheet
from .records import Record
from .tables import results

Result = dict[str, Any]


class LeaderboardRow(NamedTuple):
    name: str
    games: int
    wins: int
    tally: Tally


def results_of(game: Game, tallies: dict[int, Tally]) -> list[Result]:
    """A row for each player who has played."""
    ranks = game.ranks
    return [
        {"name_key": name_key(p.name), "name": p.name, "rank": ranks[p.id], "total": p.total}
        | {"wins": int(ranks[p.id] == 1), **asdict(tallies[p.id])}
        for p in game.players
        if p.played
    ]


def counts(record: Record) -> bool:
    return bool(record.club) and record.game.counted and not record.game.turn


def save(connection: Connection, record: Record) -> None:
    if record.club:
        connection.execute(results.delete().where(results.c.game == record.number))
    if counts(record) and (rows := results_of(record.game, sheet.tallies(connection, record))):
        own = {"club": record.club, "game": record.number}
        connection.execute(results.insert(), [row | own for row in rows])


def leaderboard(connection: Connection, club: str, skip: int, limit: int) -> list[LeaderboardRow]:
    """Most wins first, then fewest games."""
    c = results.c
    page = (
        select(
            c.name_key,
            func.max(c.game).label("latest"),
            func.count().label("games"),
            cast(func.sum(c.wins), BigInteger).label("wins"),
            *sheet.summed(results),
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
        LeaderboardRow(row["name"], row["games"], row["wins"], Tally(*(row[f] for f in _TALLY)))
        for row in rows
    ]


_TALLY = Tally.__struct_fields__
