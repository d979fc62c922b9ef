"""Checking a database: its files, and that what is stored beside each log equals its replay."""

import math
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, Result, inspect, select

from ...farkle.history import Entry, Log
from ...farkle.moves import ChangeGame, Create
from ...farkle.refusals import Refusal
from .. import tables
from ..clubs import results, seats
from ..database import Database, Unusable
from ..games import codec, sheet_rows
from ..games.log import StoredPast
from ..games.records import NoSuchGame, load
from ..tables import games
from .migration import is_newer, revision, tables_at
from .progress import Progress


def damage_in(database: Database) -> str | None:
    """What is wrong with the files or the tables, if anything is. No game is replayed."""
    with database.reading() as connection:
        found, present = revision(connection), inspect(connection).get_table_names()
    if found and not is_newer(found) and (missing := tables_at(found).difference(present)):
        return f"the table {min(missing)} is missing"
    return database.damage()


def refuse_damaged(database: Database, called: str | None = None) -> None:
    if damage := damage_in(database):
        raise Unusable(f"{called or f'The database at {database.place}'} is damaged: {damage}")


def differences(database: Database) -> dict[str, str | None]:
    """What is wrong with each game, by its id. The database must be of this release."""
    ids, found = game_ids(database), {}
    with Progress("Replaying games") as progress:
        for done, id in enumerate(ids, 1):
            found[id] = difference(database, id)
            progress(done, len(ids))
    return found


def summary(differences: dict[str, str | None]) -> str | None:
    """The damaged games in one line, if there are any."""
    faults = [f"game {id}: {fault}" for id, fault in differences.items() if fault]
    if len(faults) > 1:
        return f"{faults[0]}, and {len(faults) - 1} more"
    return faults[0] if faults else None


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
            again = log.entry(1) if isinstance(entry.event, Create) else log.enter(entry.event)
            if _comparable(entry) != _comparable(again):
                return f"the state stored with entry {version} differs from a replay"
    except NoSuchGame:
        return f"entry {version} is missing" if version else "the log is missing"
    except Refusal as error:
        return f"entry {version or 'at the end'} cannot be replayed: {error}"
    if stored.status != log.game.status:
        return f"the log does not end with the stored status, {stored.status}"
    rows = connection.execute(select(tables.sheet).where(tables.sheet.c.game == record.number))
    replayed = [sheet_rows.row_of(at, line) for at, line in enumerate(log.sheet(), 1)]
    if not _same_rows(rows, replayed, "line"):
        return "its sheet differs from a replay"
    rows = connection.execute(select(tables.results).where(tables.results.c.game == record.number))
    replayed = results.results_of(log.game, sheet_rows.tallies(connection, record))
    if not _same_rows(rows, replayed if results.counts(record) else [], "name_key"):
        return "its leaderboard rows differ from a replay"
    rows = connection.execute(select(tables.seats).where(tables.seats.c.game == record.number))
    if not _same_rows(rows, seats.rows_of(record), "name_key"):
        return "its seats differ from a replay"
    return None


def _comparable(entry: Entry) -> Entry:
    """A change of rules is logged with every rule of its release, and a later one may have more.

    So the rules are compared only in the state, which holds them too.
    """
    if isinstance(entry.event, ChangeGame):
        return entry._replace(event=replace(entry.event, rules=None))
    return entry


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
