"""Checking that what is stored beside a log equals a replay of that log."""

import math

import msgspec
from sqlalchemy import Connection, select

from ..farkle.history import Log
from ..farkle.moves import Create
from ..farkle.refusals import Refusal
from . import codec
from .database import Database
from .results import Result, results_of
from .tables import events, games, results


def game_ids(database: Database) -> list[str]:
    with database.reading() as connection:
        return list(connection.scalars(select(games.c.id).order_by(games.c.number)))


def difference(database: Database, game_id: str) -> str | None:
    """The first thing that is wrong with a stored game, if anything is."""
    with database.reading() as connection:
        found = _difference(connection, game_id)
    if found:
        # It may have been a move made between two reads, so look again with the game held still.
        with database.writing(game_id) as connection:
            return _difference(connection, game_id)
    return None


def _difference(connection: Connection, game_id: str) -> str | None:
    game = connection.execute(select(games).where(games.c.id == game_id)).first()
    if game is None:
        return None
    query = select(events).where(events.c.game == game.number).order_by(events.c.version)
    log: Log | None = None
    for version, row in enumerate(connection.execute(query).all(), 1):
        try:
            rules, event = codec.decode_rules(game.rules), codec.decode_event(row.event)
            if row.version != version or isinstance(event, Create) != (log is None):
                return f"entry {version} is missing"
            if isinstance(event, Create):
                log = Log(rules, event)
            elif log:
                log.enter(event)
            if log and log.entries[-1] != (event, codec.decode_state(rules, row.state)):
                return f"the state stored with entry {version} differs from a replay"
        except (Refusal, msgspec.MsgspecError, LookupError, TypeError) as error:
            return f"entry {version} cannot be replayed: {error}"
    if not log or game.status != log.game.status:
        return f"the log does not end with the stored status, {game.status}"
    stored = connection.execute(select(results).where(results.c.game == game.number)).mappings()
    replayed = results_of(log.game, log.past) if game.club else []
    if not _same_results({row["name_key"]: dict(row) for row in stored}, replayed):
        return "its leaderboard rows differ from a replay"
    return None


def _same_results(stored: dict[str, Result], replayed: list[Result]) -> bool:
    def same(one: object, other: object) -> bool:
        if isinstance(one, float) and isinstance(other, float):
            return math.isclose(one, other, abs_tol=1e-6)
        return one == other

    return len(stored) == len(replayed) and all(
        same(stored.get(row["name_key"], {}).get(column), value)
        for row in replayed
        for column, value in row.items()
    )
