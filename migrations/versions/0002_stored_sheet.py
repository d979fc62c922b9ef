"""Store each game's sheet, and take the names out of its states: format 1 becomes format 2.

Both formats are spelt out here, and no move is put to the engine, so that a game comes through as
it was scored whatever a later release thinks of it. Only luck is asked of the scoring table.
"""

import hashlib
import zlib
from collections import Counter
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from alembic import context, op
from msgspec import Struct, msgpack
from msgspec.structs import astuple, replace

from scorekeeper.farkle.rules import Rules
from scorekeeper.farkle.scoring import scoring
from scorekeeper.store.database import Unusable

revision = "0002"
down_revision = "0001"

Number = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Dice = tuple[int, ...]

ROLLS_IN_NOTES = 8
ENDINGS = ("banked", "farkle", "overshot", "forfeited")
DECLARED = ("declare_keep", "declare_farkle", "declare_turn")
TURN_MOVES = ("roll", "keep", "bank", *DECLARED)
OTHER_EVENTS = (
    "create",
    "join",
    "change_player",
    "finish",
    "correct",
    "undo",
    "rematch",
    "rematch_deleted",
)


class Array(Struct, array_like=True, forbid_unknown_fields=True):
    pass


class Player(Array):
    id: int
    name: str
    total: int
    active: bool
    opened: bool
    farkles_in_a_row: int
    reached_in_turn: int


class Turn(Array):
    number: int
    round: int
    player: int
    dice_left: int
    points: int
    hot_dice: bool
    roll: Dice | None


class Last(Array):
    turn: int
    player: int
    outcome: str
    dice: Dice | None
    keep: Dice | None
    points: int
    change: int


class State(Array):
    """Of format 1."""

    players: list[Player]
    turn: Turn | None
    next_player_id: int
    version: int
    last: Last | None
    final_round: tuple[int, tuple[int, ...]] | None
    undoable: tuple[int, str, int | None, bool] | None
    rematch: str | None
    rejudged: int


class Notes(Array):
    """Of format 2: the turn in progress, with at most ROLLS_IN_NOTES of its rolls."""

    declared: bool = False
    hot_dice: int = 0
    whole_rolls: int = 0
    luck: float = 0.0
    rolls: tuple[tuple[Dice | None, Dice | None, int], ...] = ()
    earlier_rolls: int = 0


class Line(NamedTuple):
    """A finished turn."""

    number: int
    round: int
    player: int
    outcome: str
    points: int
    change: int
    notes: Notes

    def encode(self) -> bytes:
        return msgpack.encode([0, *self[:5], 0, self.change, *astuple(self.notes)])


class Beside(NamedTuple):
    """What format 2 knows at each version, and format 1 did not."""

    began: frozenset[int] = frozenset()
    played: frozenset[int] = frozenset()
    notes: Notes | None = None
    replaced: dict[int, Line] | None = None
    redoable: tuple[int, str, int | None, int] | None = None


class Conversion:
    """One game, an entry at a time."""

    def __init__(self, game: sa.Row[Any]) -> None:
        self.game = game
        self.rules = msgspec.json.decode(game.rules, type=Rules)
        self.sheet: list[Line] = []
        self.texts: dict[str, bytes] = {}
        self.beside = [Beside()]  # by version
        self.state = State([], None, 0, 0, None, None, None, None, 0)

    def event_row(self, row: sa.Row[Any]) -> dict[str, Any]:
        if row.format != 1:
            raise ValueError(f"entry {row.version} has format {row.format}")
        if row.version != len(self.beside):
            raise ValueError(f"entry {len(self.beside)} is missing")
        event = msgspec.json.decode(row.event)
        if event["type"] not in TURN_MOVES + OTHER_EVENTS:
            raise ValueError(f"entry {row.version} has the type {event['type']}")
        before, self.state = self.state, msgspec.json.decode(row.state, type=State)
        beside = self._follow(event, before)
        self.beside.append(beside)
        replaced = {at: line.encode() for at, line in (beside.replaced or {}).items()}
        return {
            **row._asdict(),
            "format": 2,
            "state": msgpack.encode(self._state(beside)),
            "replaced": zlib.compress(msgpack.encode(replaced)) if replaced else None,
        }

    def sheet_rows(self) -> list[dict[str, Any]]:
        rows, totals = [], Counter[int]()
        for line in self.sheet:
            totals[line.player] += line.change
            played, farkle = line.outcome != "forfeited", line.outcome == "farkle"
            rows.append(
                {"game": self.game.number, "line": line.number, "turn": line.number, "format": 2}
                | {"scored": line.encode(), "player": line.player, "added": line.change}
                | {"total": totals[line.player], "turns": int(played), "farkles": int(farkle)}
                | {"change": line.change, "best_turn": line.change if played else None}
                | {"hot_dice": line.notes.hot_dice * played, "points_lost": line.points * farkle}
                | {"whole_rolls": line.notes.whole_rolls * played}
                | {"luck_sum": line.notes.luck * played}
            )
        return rows

    def ranks(self) -> dict[str, tuple[int, int]]:
        """The rank and total of each who has played. Whoever has not cannot win."""
        by_arrival, played = self.rules.ties == "first_to_reach", self.beside[-1].played
        merit = {p.id: (-p.total, p.reached_in_turn * by_arrival) for p in self.state.players}
        best = min((merit[id] for id in played), default=(0, 0))
        order = sorted(own for id, own in merit.items() if id in played or own > best)
        players = (player for player in self.state.players if player.id in played)
        return {p.name: (order.index(merit[p.id]) + 1, p.total) for p in players}

    def _follow(self, event: dict[str, Any], before: State) -> Beside:
        state, kind = self.state, event["type"]
        beside = self.beside[-1]._replace(replaced=None, redoable=None)
        if kind == "undo":
            version, kind, player, _ = before.undoable or (0, "", None, False)
            replaced = self._rewrite(self.beside[version].replaced or {})
            redoable = version, kind, player, state.version
            return self.beside[version - 1]._replace(replaced=replaced, redoable=redoable)
        if kind == "correct":
            replaced = self._rewrite(self._corrected(event["turn"], event["points"], before))
            return beside._replace(played=beside.played | {event["player"]}, replaced=replaced)
        ended = _turns_finished(state) > len(self.sheet)
        if not (before.turn and state.last and (ended or kind in TURN_MOVES)):
            return beside
        turn, last = before.turn, state.last
        notes = self._noted(beside.notes or Notes(), before, turn, last)
        notes = replace(notes, declared=notes.declared or kind in DECLARED)
        if not ended:
            return beside._replace(notes=notes)
        scored = last.outcome, last.points, last.change
        self.sheet.append(Line(turn.number, turn.round, turn.player, *scored, notes))
        played = beside.played if last.outcome == "forfeited" else beside.played | {turn.player}
        return Beside(beside.began | {turn.player}, played)

    def _noted(self, notes: Notes, before: State, turn: Turn, last: Last) -> Notes:
        if last.outcome == "rolled" or not (last.dice or last.keep):
            return notes
        if len(notes.rolls) == ROLLS_IN_NOTES:
            notes = replace(notes, rolls=(), earlier_rolls=before.version)
        return replace(
            notes,
            hot_dice=notes.hot_dice + (len(last.keep or ()) == turn.dice_left),
            whole_rolls=notes.whole_rolls + bool(last.dice),
            luck=notes.luck + (scoring(self.rules).luck(last.dice) if last.dice else 0),
            rolls=(*notes.rolls, (last.dice, last.keep, last.points - turn.points)),
        )

    def _corrected(self, number: int, points: int, before: State) -> dict[int, Line]:
        """Format 1 kept only the outcome of a correction: its player's later turns are added up
        again, with the penalties and the exact target of that release."""
        rules, was = self.rules, self.sheet[number - 1]
        first = Line(*was[:3], "banked" if points else "farkle", points, 0, Notes(declared=True))
        later = [line for line in self.sheet[number:] if line.player == was.player]
        total = next(p.total for p in before.players if p.id == was.player)
        total -= sum(line.change for line in (was, *later))
        in_a_row = 0
        for place in range(number - 2, -1, -1) if rules.farkle_penalty else ():
            if (line := self.sheet[place]).player == was.player:
                if line.change:
                    break
                in_a_row += line.outcome == "farkle"
        lines = {}
        for line in first, *later:
            if line.outcome == "farkle":
                due = in_a_row + 1 >= rules.farkle_penalty_after
                line = line._replace(change=-rules.farkle_penalty * due)
                in_a_row = 0 if line.change else in_a_row + 1
            elif line.outcome != "forfeited":
                over = rules.exact_target and total + line.points > rules.target
                outcome, change = ("overshot", 0) if over else ("banked", line.points)
                line, in_a_row = line._replace(outcome=outcome, change=change), in_a_row * over
            total += line.change
            lines[line.number] = line
        return lines

    def _rewrite(self, lines: dict[int, Line]) -> dict[int, Line]:
        """Puts those lines on the sheet and cuts it to length. Gives the lines that went."""
        replaced = {}
        for at, line in lines.items():
            if line != self.sheet[at - 1]:
                replaced[at], self.sheet[at - 1] = self.sheet[at - 1], line
        while len(self.sheet) > _turns_finished(self.state):
            replaced[self.sheet[-1].number] = self.sheet[-1]
            self.sheet.pop()
        return replaced

    def _state(self, beside: Beside) -> list[Any]:
        state, turn = self.state, None
        players = [
            [
                *(self._digest(p.name), p.id, p.total, p.active, p.id in beside.began),
                *(p.id in beside.played, p.opened, p.farkles_in_a_row, p.reached_in_turn),
            ]
            for p in state.players
        ]
        if old := state.turn:
            seats = [player.id for player in state.players]
            turn = [old.number, old.round, old.player, seats[seats.index(old.player) + 1 :]]
            turn += [old.dice_left, old.points, 0, old.hot_dice, old.roll]
        return [
            *(None, self.game.name and self._digest(self.game.name), players, turn),
            *(state.last and [*astuple(state.last), 0], beside.notes, state.final_round),
            *(state.undoable, beside.redoable, True, state.next_player_id, state.version),
            *(len(self.sheet), state.rematch, state.rejudged, 0),
        ]

    def _digest(self, text: str) -> bytes:
        if text not in self.texts:
            self.texts[text] = hashlib.blake2b(text.encode(), digest_size=6).digest()
        return self.texts[text]


def _turns_finished(state: State) -> int:
    return state.last.turn - (state.last.outcome not in ENDINGS) if state.last else 0


def upgrade() -> None:
    connection = op.get_bind()
    events, texts, sheet = _change_tables()
    old = sa.table(
        "events_1", *map(sa.column, ("game", "version", "format", "at", "event", "state"))
    )
    read = sa.select(old).where(old.c.game == sa.bindparam("game")).order_by(old.c.version)
    games = connection.execute(sa.text("SELECT number, id, name, club, rules FROM games")).all()
    done, entries = 0, connection.scalar(sa.select(sa.func.count()).select_from(old))
    for game in games:
        try:
            conversion = Conversion(game)
            found = connection.execute(read, {"game": game.number}).all()
            rows = [conversion.event_row(row) for row in found]
        except (msgspec.MsgspecError, LookupError, TypeError, ValueError) as error:
            raise Unusable(
                f"The game {game.id} is stored in a way that this release does not know ({error}). "
                "The database has not been changed."
            ) from None
        named = [{"game": game.number, "digest": d, "text": t} for t, d in conversion.texts.items()]
        for table, new in (events, rows), (texts, named), (sheet, conversion.sheet_rows()):
            if new:
                connection.execute(table.insert(), new)
        if game.club and not conversion.state.turn:
            _rank(connection, game.number, conversion.ranks())
        done += len(rows)
        context.config.attributes["progress"](done, entries)
    connection.execute(sa.text("DELETE FROM results WHERE turns = 0"))
    op.drop_table("events_1")


def _rank(connection: sa.Connection, game: int, ranks: dict[str, tuple[int, int]]) -> None:
    update = sa.text(
        'UPDATE results SET "rank" = :rank, total = :total, wins = :wins '
        "WHERE game = :game AND name = :name"
    )
    for name, (rank, total) in ranks.items():
        row = {"game": game, "name": name, "rank": rank, "total": total, "wins": int(rank == 1)}
        connection.execute(update, row)


def _change_tables() -> tuple[sa.Table, sa.Table, sa.Table]:
    def needed(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False, **options)

    def part_of_game(name: str, *columns: sa.Column[Any]) -> sa.Table:
        game = sa.ForeignKey("games.number", ondelete="CASCADE")
        key = sa.Column("game", Number, game, primary_key=True)
        return op.create_table(name, key, *columns, sqlite_with_rowid=False)

    op.add_column("games", needed("counted", sa.Boolean, server_default=sa.true()))
    op.add_column("results", needed("rank", sa.Integer, server_default="0"))
    op.add_column("results", needed("total", sa.BigInteger, server_default="0"))
    op.rename_table("events", "events_1")
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER INDEX pk_events RENAME TO pk_events_1")
    events = part_of_game(
        "events",
        sa.Column("version", sa.Integer, primary_key=True),
        needed("format", sa.SmallInteger),
        needed("at", sa.Text),
        needed("event", sa.Text),
        needed("state", sa.LargeBinary),
        sa.Column("replaced", sa.LargeBinary),
    )
    digest = sa.Column("digest", sa.LargeBinary, primary_key=True)
    texts = part_of_game("texts", digest, needed("text", sa.Text))
    sheet = part_of_game(
        "sheet",
        sa.Column("line", sa.Integer, primary_key=True),
        needed("format", sa.SmallInteger),
        needed("scored", sa.LargeBinary),
        sa.Column("turn", sa.Integer),
        needed("player", sa.Integer),
        *(needed(name, sa.BigInteger) for name in ("added", "total")),
        *(needed(name, sa.Integer) for name in ("turns", "farkles", "hot_dice", "whole_rolls")),
        *(needed(name, sa.BigInteger) for name in ("change", "points_lost")),
        sa.Column("best_turn", sa.BigInteger),
        needed("luck_sum", sa.Double),
    )
    return events, texts, sheet
