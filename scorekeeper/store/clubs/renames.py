"""Renames, which read one name as another in a club's lists. They change no game."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, Table, and_, exists, func, or_, select

from ...farkle.names import name_key
from ...farkle.refusals import NotFound, Refusal
from ..clock import now
from ..database import Database
from ..ids import new_id
from ..tables import games, renames, seats
from .existence import check_exists

MOST_RENAMES = 200  # of one club


class Rename(NamedTuple):
    number: int
    id: str
    from_name: str
    to_name: str
    created_at: str


class SatAtOneTable(Refusal):
    code = "name_taken"

    def __init__(self, name: str, other: str, game: str) -> None:
        detail = f"{name} and {other} sat at one table, so they are two people."
        super().__init__(detail, name=name, game=game)


class TooManyRenames(Refusal):
    code = "too_many_renames"
    detail = f"A club holds at most {MOST_RENAMES} renames. Take one back first."


class People:
    """Applies a club's renames to a table that has a row for each game and name.

    In a game that seats two names of one person, both keep their own names.
    """

    def __init__(self, table: Table) -> None:
        self._row = row = table.c
        other, theirs = seats.alias(), renames.alias()
        both_seated = exists(
            select(other.c.game)
            .outerjoin(theirs, _rename_of(other, theirs))
            .where(other.c.game == row.game, other.c.name_key != row.name_key)
            .where(func.coalesce(theirs.c.person_key, other.c.name_key) == renames.c.person_key)
            .correlate(table, renames)
        )
        self.rows = table.outerjoin(renames, and_(_rename_of(table, renames), ~both_seated))
        self.key = func.coalesce(renames.c.person_key, row.name_key)
        self.name = func.coalesce(renames.c.person, row.name)

    def called(self, club: str, name: str) -> ColumnElement[bool]:
        """Picks the player with that name in each game, or else one read as the same person."""
        key, own, seat = name_key(name), renames.alias(), seats.alias()
        person = select(own.c.person_key).where(own.c.club == club, own.c.from_key == key)
        seated = exists().where(seat.c.game == self._row.game, seat.c.name_key == key)
        same_person = self.key == func.coalesce(person.scalar_subquery(), key)
        return or_(self._row.name_key == key, and_(same_person, ~seated))


def _rename_of(table: FromClause, rename: FromClause) -> ColumnElement[bool]:
    return and_(rename.c.club == table.c.club, rename.c.from_key == table.c.name_key)


_RENAMES = select(*renames.c[Rename._fields]).order_by(renames.c.number)


class Renames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, club: str, after: int, limit: int) -> list[Rename]:
        query = _RENAMES.where(renames.c.club == club, renames.c.number > after).limit(limit)
        with self._database.reading() as connection:
            return [Rename(*row) for row in connection.execute(query)]

    def add(self, club: str, from_name: str, to_name: str) -> Rename:
        """It replaces an earlier rename of that name, and one that would lead back to it."""
        source, target = name_key(from_name), name_key(to_name)
        with self._database.writing(club) as connection:
            check_exists(connection, club)
            reads_as = _reads_as(connection, club)
            replaced = {source, target} if source in _trail(reads_as, to_name) else {source}
            reads_as = {key: name for key, name in reads_as.items() if key not in replaced}
            if len(reads_as) >= MOST_RENAMES:
                raise TooManyRenames
            _refuse_if_seated_together(connection, club, reads_as, from_name, to_name)
            own = renames.c.club == club
            connection.execute(renames.delete().where(own, renames.c.from_key.in_(replaced)))
            id = _insert(connection, club, from_name, to_name)
            _follow_chains(connection, club)
            return Rename(*connection.execute(_RENAMES.where(renames.c.id == id)).one())

    def take_back(self, club: str, id: str) -> None:
        taken_back = renames.delete().where(renames.c.club == club, renames.c.id == id)
        with self._database.writing(club) as connection:
            if not connection.execute(taken_back).rowcount:
                raise NotFound("The club has no rename with that id.")
            _follow_chains(connection, club)


def renames_of(connection: Connection, club: str) -> list[tuple[str, str]]:
    """Each name with the one that it is read as, the oldest rename first."""
    rows = connection.execute(_RENAMES.where(renames.c.club == club))
    return [(row.from_name, row.to_name) for row in rows]


def adopt_renames(connection: Connection, club: str, pairs: Iterable[tuple[str, str]]) -> list[str]:
    """Adds another club's renames while there is room, and gives the ids of the new ones.

    One is left out if this club reads the name otherwise, or has had both names at one table.
    """
    reads_as, ids = _reads_as(connection, club), []
    for from_name, to_name in pairs:
        source = name_key(from_name)
        clashes = source in reads_as or source in _trail(reads_as, to_name)
        if clashes or len(reads_as) >= MOST_RENAMES:
            continue
        with suppress(SatAtOneTable):
            _refuse_if_seated_together(connection, club, reads_as, from_name, to_name)
            ids.append(_insert(connection, club, from_name, to_name))
            reads_as[source] = to_name
    _follow_chains(connection, club)
    return ids


def _insert(connection: Connection, club: str, from_name: str, to_name: str) -> str:
    row = {"id": new_id(12), "club": club, "created_at": now(), "from_key": name_key(from_name)}
    row |= {"from_name": from_name, "to_name": to_name}
    connection.execute(renames.insert(), row | _person(to_name))
    return row["id"]


def _reads_as(connection: Connection, club: str) -> dict[str, str]:
    query = select(renames.c.from_key, renames.c.to_name).where(renames.c.club == club)
    return {row.from_key: row.to_name for row in connection.execute(query)}


def _trail(reads_as: dict[str, str], name: str) -> dict[str, str]:
    """The name, what it is read as, what that is read as, and so on, each under its key."""
    trail = {(key := name_key(name)): name}
    while key in reads_as:
        name = reads_as[key]
        trail[key := name_key(name)] = name
    return trail


def _person(name: str) -> dict[str, Any]:
    return {"person": name, "person_key": name_key(name)}


def _follow_chains(connection: Connection, club: str) -> None:
    """Stores where each rename ends up, so that a list needs only one join."""
    reads_as = _reads_as(connection, club)
    for row in connection.execute(select(renames).where(renames.c.club == club)).all():
        *_, person = _trail(reads_as, row.to_name).values()
        if person != row.person:
            connection.execute(renames.update().where(renames.c.id == row.id), _person(person))


def _refuse_if_seated_together(
    connection: Connection, club: str, reads_as: dict[str, str], *names: str
) -> None:
    leading_to = defaultdict(list)
    for key, name in reads_as.items():
        leading_to[name_key(name)].append(key)

    def spellings(name: str) -> list[str]:
        *_, person = _trail(reads_as, name)
        found = [person]
        for key in found:  # it grows, as each spelling may have others that are read as it
            found += leading_to[key]
        return found

    one, other = seats.alias(), seats.alias()
    together = (
        select(one.c.name, other.c.name, games.c.id)
        .join_from(one, other, one.c.game == other.c.game)
        .join(games, games.c.number == one.c.game)
        .where(one.c.club == club)
        .where(one.c.name_key.in_(spellings(names[0])), other.c.name_key.in_(spellings(names[1])))
    )
    if found := connection.execute(together.limit(1)).first():
        raise SatAtOneTable(*found)
