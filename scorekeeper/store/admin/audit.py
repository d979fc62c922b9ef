"""Checking that what is stored beside a log equals a replay of that log."""

import math
from typing import Any

from sqlalchemy import Connection, Result, select

from ...farkle.history import Log
from ...farkle.moves import Create
from ...farkle.refusals import Refusal
from .. import tables
from ..clubs import results, seats
from ..database import Database
from ..games import codec, sheet
from ..games.log import StoredPast
from ..games.records import NoSuchGame, load
from ..tables import games


def game_ids(database: Database) -> list[str]:
    with database.reading() as connection:
        return list(connection.scalars(select(games.c.id).order_by(games.c.number)))


def difference(database: Database, game_id: str) -> str | None:
    """The first thing that is wrong with a stored game, if anything is."""
    with database.reading() as connection:
        found = _difference(connection, game_id)
    if found:
        # It may have been a move made between two reads, so look again at a single moment.
        with database.snapshot() as connection:
            return _difference(connection, game_id)
    return None


def _difference(connection: Connection, game_id: str) -> str | None:
    stored = connection.execute(select(games).where(games.c.id == game_id)).first()
    if stored is None:
        return None
    version = 0
    try:
        record = load(connection, game_id)
        past = StoredPast(connection, record)
        for version in range(record.game.version, 0, -1):  # the way that it is fetched
            past.entry(version)
        create = past.entry(version).event
        if not isinstance(create, Create):
            return "the log does not begin with its create entry"
        log = Log.begin(codec.decode_rules(stored.rules), create, stored.name, stored.counted)
        for version in range(1, record.game.version + 1):
            entry = past.entry(version)
            if entry != (
                log.entry(1) if isinstance(entry.event, Create) else log.enter(entry.event)
            ):
                return f"the state stored with entry {version} differs from a replay"
    except NoSuchGame:
        return f"entry {version} is missing" if version else "the log is missing"
    except Refusal as error:
        return f"entry {version or 'at the end'} cannot be replayed: {error}"
    if stored.status != log.game.status:
        return f"the log does not end with the stored status, {stored.status}"
    rows = connection.execute(select(tables.sheet).where(tables.sheet.c.game == record.number))
    replayed = [sheet.row_of(at, line) for at, line in enumerate(log.sheet(), 1)]
    if not _same_rows(rows, replayed, "line"):
        return "its sheet differs from a replay"
    rows = connection.execute(select(tables.results).where(tables.results.c.game == record.number))
    replayed = results.results_of(log.game, sheet.tallies(connection, record))
    if not _same_rows(rows, replayed if results.counts(record) else [], "name_key"):
        return "its leaderboard rows differ from a replay"
    rows = connection.execute(select(tables.seats).where(tables.seats.c.game == record.number))
    if not _same_rows(rows, seats.rows_of(record), "name_key"):
        return "its seats differ from a replay"
    return None


def _same_rows(stored: Result[Any], replayed: list[dict[str, Any]], key: str) -> bool:
    def same(one: object, other: object) -> bool:
        if isinstance(one, float) and isinstance(other, float):
            return math.isclose(one, other, abs_tol=1e-6)
        return one == other

    rows = {row[key]: dict(row) for row in stored.mappings()}
    return len(rows) == len(replayed) and all(
        same(rows.get(row[key], {}).get(column), value)
        for row in replayed
        for column, value in row.items()
    )
