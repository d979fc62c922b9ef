"""A game's stored lines. They are read as they were scored, and never judged again."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import BigInteger, ColumnElement, Connection, Table, bindparam, cast, func, select

from ...farkle.history import Log
from ...farkle.sheet import FinishedTurn, Line, Lines, with_totals
from ...farkle.stats import Tally, tally_of, tally_of_game
from ..tables import events, games, sheet
from . import codec
from .records import NoSuchGame, Record

_OF_GAME = sheet.c.game == bindparam("number")
_LINE = select(*sheet.c["line", "format", "scored", "total"])
_SPAN = _LINE.where(_OF_GAME, sheet.c.line.between(bindparam("first"), bindparam("last")))
_TURNS = (
    _LINE.join(games)
    .where(games.c.id == bindparam("id"), sheet.c.turn > bindparam("after"))
    .where(sheet.c.line > bindparam("after"))  # no turn has an earlier line, and this is indexed
    .order_by(sheet.c.line)
    .limit(bindparam("limit"))
)
_REPLACED_SINCE = (
    select(events.c.format, events.c.replaced)
    .where(events.c.game == bindparam("number"), events.c.version > bindparam("version"))
    .order_by(events.c.version.desc())
)
_ADD = sheet.insert()
_CUT = sheet.delete().where(_OF_GAME, sheet.c.line > bindparam("last"))
_ERASE = sheet.delete().where(_OF_GAME, sheet.c.line.in_(bindparam("lines", expanding=True)))
_sums = (
    select(
        sheet.c.line,
        func.sum(sheet.c.added)
        .over(partition_by=sheet.c.player, order_by=sheet.c.line)
        .label("total"),
    )
    .where(_OF_GAME)
    .subquery()
)
_ADD_UP = (
    sheet.update()
    .where(_OF_GAME, sheet.c.line == _sums.c.line, sheet.c.total != _sums.c.total)
    .values(total=_sums.c.total)
)


class NewLines:
    """The rows for what a log has written on the sheet."""

    def __init__(self, log: Log) -> None:
        self._rows = {at: row_of(at, line) for at, line in sorted(log.written.items())}
        # The totals of the last lines follow from the game's. A change further up is left to the
        # database, which adds up thousands of lines much faster than they could be sent to it.
        totals, at = {player.id: player.total for player in log.game.players}, log.game.lines
        while (row := self._rows.get(at)) and row["player"] in totals:
            row["total"] = totals[row["player"]]
            totals[row["player"]] -= row["added"]
            at -= 1
        self._in_a_row_after = at

    def insert(self, connection: Connection, record: Record) -> None:
        own, kept = {"number": record.number}, self._in_a_row_after
        if kept < record.game.lines:
            connection.execute(_CUT, own | {"last": kept})
        further_up = [at for at in self._rows if at <= kept]
        if further_up:
            connection.execute(_ERASE, own | {"lines": further_up})
        if self._rows:
            rows = [{"game": record.number, **row} for row in self._rows.values()]
            connection.execute(_ADD, rows)
        if further_up:
            connection.execute(_ADD_UP, own)


def turns(connection: Connection, game_id: str, after: int, limit: int) -> list[FinishedTurn]:
    rows = connection.execute(_TURNS, {"id": game_id, "after": after, "limit": limit}).all()
    if not rows and not connection.scalar(select(games.c.id).where(games.c.id == game_id)):
        raise NoSuchGame
    return [turn for turn in map(_decode, rows) if isinstance(turn, FinishedTurn)]


def adjustments(connection: Connection, record: Record, after: int, limit: int) -> Lines:
    """The adjustments of the players who are still seated."""
    seated = sheet.c.player.in_(record.game.seats)
    query = _LINE.where(_OF_GAME, sheet.c.turn.is_(None), sheet.c.line > after, seated)
    rows = connection.execute(query.order_by(sheet.c.line).limit(limit), {"number": record.number})
    return {row.line: _decode(row) for row in rows.all()}


def lines(connection: Connection, record: Record, first: int) -> Lines:
    """The lines from number `first` on, without their running totals."""
    return dict(_as_of(connection, record, first))


def whole(connection: Connection, record: Record) -> Iterator[Line]:
    """Every line with its running total. The rows are read at once, and decoded one by one."""
    return with_totals(line for _, line in _as_of(connection, record, 1))


def tallies(connection: Connection, record: Record) -> dict[int, Tally]:
    """Each player's tally for the game, in seat order."""
    fewest_luck_rolls = func.min(sheet.c.luck_rolls).filter(sheet.c.turns > 0)
    query = select(sheet.c.player, fewest_luck_rolls, *summed(sheet)).group_by(sheet.c.player)
    rows = connection.execute(query.where(_OF_GAME), {"number": record.number})
    found = {player: tally_of_game(Tally(*sums), fewest) for player, fewest, *sums in rows}
    return {player: found.get(player, Tally()) for player in record.game.seats}


def summed(table: Table) -> list[ColumnElement[Any]]:
    """The columns of a Tally, in its order, over a group of rows that each hold one."""
    sums: dict[str, ColumnElement[Any]] = {
        name: cast(func.sum(table.c[name]), BigInteger) for name in Tally.__struct_fields__
    }
    sums |= {"best_turn": func.max(table.c.best_turn), "luck_sum": func.sum(table.c.luck_sum)}
    return [column.label(name) for name, column in sums.items()]


def _as_of(connection: Connection, record: Record, first: int) -> Iterator[tuple[int, Line]]:
    """The lines as they were at the record's version.

    No lock is needed, because any entry that came in since holds the lines that it replaced.
    """
    span = {"number": record.number, "first": first, "last": record.game.lines}
    rows = {row.line: row for row in connection.execute(_SPAN, span).all()}
    replaced: Lines = {}
    since = {"number": record.number, "version": record.game.version}
    for format, data in connection.execute(_REPLACED_SINCE, since).all():
        with codec.reading(format):
            replaced |= codec.decode_lines(data)
    places = range(first, record.game.lines + 1)
    if any(at not in rows and at not in replaced for at in places):
        raise NoSuchGame  # deleted since the record was read
    return ((at, replaced.get(at) or _decode((*rows[at][:3], 0))) for at in places)


def _decode(row: Sequence[Any]) -> Line:
    _, format, scored, total = row
    with codec.reading(format):
        return codec.decode_line(scored, total)


def row_of(at: int, line: Line) -> dict[str, Any]:
    return {
        "line": at,
        "format": codec.FORMAT,
        "scored": codec.encode_line(line),
        "turn": line.number if isinstance(line, FinishedTurn) else None,
        "player": line.player,
        "added": line.change,
        "total": line.total,
        **asdict(tally_of(line)),
    }
