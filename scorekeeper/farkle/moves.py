"""Everything that can be entered in a game's log.

A `player` left as None is filled in when the move is accepted. Databases and exports hold these
tags and field names, so renaming one needs a migration and a new format for exports.
"""

from typing import Any, get_args

from msgspec import Struct

from .dice import Dice


class _Entered(
    Struct, frozen=True, tag_field="type", omit_defaults=True, forbid_unknown_fields=True
):
    pass


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    id: int
    name: str


class Create(_Entered, frozen=True, tag="create"):
    players: tuple[Seat, ...]
    next_player_id: int


class Roll(_Entered, frozen=True, tag="roll"):
    dice: Dice
    keep: Dice | None = None
    keep_best: bool = False
    bank: bool = False
    player: int | None = None


class Keep(_Entered, frozen=True, tag="keep"):
    dice: Dice
    bank: bool = False
    player: int | None = None


class DeclareKeep(_Entered, frozen=True, tag="declare_keep"):
    dice: Dice
    bank: bool = False
    player: int | None = None


class Bank(_Entered, frozen=True, tag="bank"):
    player: int | None = None


class DeclareFarkle(_Entered, frozen=True, tag="declare_farkle"):
    player: int | None = None


class DeclareTurn(_Entered, frozen=True, tag="declare_turn"):
    points: int
    player: int | None = None


class Piggyback(_Entered, frozen=True, tag="piggyback"):
    player: int | None = None


class Join(_Entered, frozen=True, tag="join"):
    name: str
    player: int | None = None


class ChangePlayer(_Entered, frozen=True, tag="change_player"):
    player: int
    name: str | None = None
    active: bool | None = None


class RemovePlayer(_Entered, frozen=True, tag="remove_player"):
    player: int


class Adjust(_Entered, frozen=True, tag="adjust"):
    player: int
    points: int
    note: str | None = None


class ChangeGame(_Entered, frozen=True, tag="change_game"):
    name: str | None = None  # an empty one takes the name away
    counted: bool | None = None
    rules: dict[str, Any] | None = None  # overrides
    seats: tuple[int, ...] | None = None


class Finish(_Entered, frozen=True, tag="finish"):
    pass


class DeclareResult(_Entered, frozen=True, tag="declare_result"):
    """A whole game, of which only the end is known. Both fields are in seat order."""

    totals: tuple[int, ...]
    ranks: tuple[int, ...]


class Correct(_Entered, frozen=True, tag="correct"):
    turn: int
    points: int
    player: int | None = None
    drop_later: bool = False
    dropped_from: int | None = None  # the version of the first move that no longer fitted
    finish: bool = False  # end the game early rather than reopen it


class InsertTurn(_Entered, frozen=True, tag="insert_turn"):
    """A forgotten turn, which becomes turn `before`. The other fields are as in Correct."""

    before: int
    points: int
    player: int | None = None
    drop_later: bool = False
    dropped_from: int | None = None
    finish: bool = False


class RemoveTurn(_Entered, frozen=True, tag="remove_turn"):
    """Takes out a turn that was entered by mistake. The other fields are as in Correct."""

    turn: int
    player: int | None = None
    drop_later: bool = False
    dropped_from: int | None = None
    finish: bool = False


class Undo(_Entered, frozen=True, tag="undo"):
    undoes: int | None = None
    player: int | None = None


class Redo(_Entered, frozen=True, tag="redo"):
    redoes: int | None = None
    player: int | None = None


class Rematch(_Entered, frozen=True, tag="rematch"):
    game: str | None = None  # None in an imported log, which links to no other game


class RematchDeleted(_Entered, frozen=True, tag="rematch_deleted"):
    pass


TurnMove = Roll | Keep | DeclareKeep | Bank | DeclareFarkle | DeclareTurn | Piggyback
TableMove = Join | ChangePlayer | RemovePlayer | Adjust | ChangeGame | Finish
Correction = Correct | InsertTurn | RemoveTurn
Move = TurnMove | TableMove | DeclareResult | Correction | Undo | Redo | Rematch | RematchDeleted
Event = Create | Move


def type_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def player_of(event: Event) -> int | None:
    return getattr(event, "player", None)


def turn_of(correction: Correction) -> int:
    """The number of the turn that it corrects, inserts or removes."""
    return correction.before if isinstance(correction, InsertTurn) else correction.turn


TYPES = tuple(type_of(kind) for kind in get_args(Event))
CORRECTION_TYPES = tuple(type_of(kind) for kind in get_args(Correction))
