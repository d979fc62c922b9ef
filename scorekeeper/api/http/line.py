"""A move as it is typed at a terminal, such as `115234 keep 11 bank`."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

from marshmallow import ValidationError, fields

from ...farkle import moves
from ...farkle.dice import Dice
from ...farkle.rules import POINTS
from ...farkle.state import Game
from ..problems import Problem
from ..schemas.fields import QueryInteger, TypedDice

_FORMS = (
    "Type 115234, 115234 keep 11 or keep 15, each perhaps with bank after it; "
    "or just 350, bank, farkle, undo, redo or piggyback."
)
_ALONE: dict[str, moves.Move] = {
    **dict.fromkeys(("farkle", "f"), moves.DeclareFarkle()),
    **dict.fromkeys(("undo", "u"), moves.Undo()),
    "redo": moves.Redo(),
    "piggyback": moves.Piggyback(),
}
_DICE = r"\d (?: [\s,-]* \d )*+"
_AS_FAR_AS_IT_FITS = re.compile(
    rf"""
      (?P<alone> {"|".join(_ALONE)} ) \b
    | (?P<points> \d{{1,3}} (?: ,\d{{3}} )++ | \d (?: \s* \d )*+ ) (?<=0)
    | (?P<dice> {_DICE} )?
      (?: [\s,]* (?: keep | k ) \s* (?P<keep> {_DICE} ) )?
      (?: [\s,]* (?P<bank> bank | b ) )?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_DICE_FIELD, _POINTS_FIELD = TypedDice(""), QueryInteger(POINTS)


def line_of(body: bytes) -> str:
    """A generated client sends it in quotes, as a JSON string."""
    text = unicodedata.normalize("NFKC", body.decode("utf-8-sig", "replace"))
    return text.strip().strip("\"'").strip()


def move_of(line: str) -> moves.Move | Callable[[Game], moves.Move]:
    """Dice mean one thing while a roll waits and another when not, so they need the game."""
    first, *more = line.splitlines()
    if more:
        raise _refused(more[-1], "is on a line of its own. Send one line at a time.")
    found = _AS_FAR_AS_IT_FITS.match(first)
    assert found  # if only the empty beginning
    for word in re.finditer(r"\S+", first):
        if word.end() > found.end():
            raise _refused(word[0], "is not understood here.")
    if found["alone"]:
        return _ALONE[found["alone"].lower()]
    if typed := found["points"]:
        points = _read(_POINTS_FIELD, re.sub(r"\D", "", typed), typed, "is no turn's points.")
        return moves.DeclareTurn(points) if points else moves.DeclareFarkle()
    dice, keep = (
        typed and _read(_DICE_FIELD, typed, typed, "cannot be dice.")
        for typed in found.group("dice", "keep")
    )
    return partial(_with_dice, dice or None, keep or None, bool(found["bank"]))


def _with_dice(dice: Dice | None, keep: Dice | None, bank: bool, game: Game) -> moves.Move:
    waiting = game.keep_options
    if dice and (keep or not waiting):
        return moves.Roll(dice, keep, bank=bank)
    if waiting:
        return moves.Keep(dice or keep or waiting[0].dice, bank)
    return moves.DeclareKeep(keep, bank) if keep else moves.Bank()


def _read(field: fields.Field[Any], value: str, typed: str, fault: str) -> Any:
    try:
        return field.deserialize(value)
    except ValidationError as error:
        raise _refused(typed, f"{fault} {error}") from None


def _refused(word: str, fault: str) -> Problem:
    detail = f'"{word[:40]}" {fault} {_FORMS}'
    error = {"pointer": "", "code": "invalid_line", "detail": detail}
    return Problem(422, "invalid_request", detail, errors=[error])
