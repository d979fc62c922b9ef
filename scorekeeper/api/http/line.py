"""A line as it is typed at a terminal, such as `115234 keep 11 bank`."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

from marshmallow import ValidationError, fields

from ...farkle import moves
from ...farkle.dice import Dice
from ...farkle.refusals import RollRequired
from ...farkle.rules import POINTS
from ...farkle.scoring import scoring
from ...farkle.state import Game
from ..problems import Problem
from ..schemas.fields import QueryInteger, TypedDice

LONGEST_LINE = 200  # characters; normalising a long text can take quadratic time

FORMS = {
    "115234": "A roll. While a roll waits, the dice to keep from it.",
    "115234 keep 11": "A roll and its keep.",
    "115234 keep": "A roll and its best keep. Type keep all for every die that scores.",
    "keep 15": "The keep of the roll that waits, or dice set aside from one not entered.",
    "bank": "Banks, alone or after any line above, with the best keep if none is named.",
    "350": "A whole turn by its points.",
    "farkle": "A farkle.",
    "piggyback": "Takes over the points and dice of the turn before.",
    "undo, redo": "Takes back the latest entry, or puts it back.",
    "fix 3 500": "Corrects turn 3 to 500 points. 0 is a farkle.",
    "insert 3 500": "Puts in a forgotten turn, which becomes turn 3.",
    "remove 3": "Takes out turn 3.",
    "finish": "Ends the game early.",
    "sheet": "Shows the sheet, with the turns' numbers.",
}

_SOME_FORMS = "Type a line such as 115234 keep 11 bank, 350 or undo. Type help for all the forms."
_WORDS: dict[str, moves.Move] = {
    **dict.fromkeys(("farkle", "f"), moves.DeclareFarkle()),
    **dict.fromkeys(("undo", "u"), moves.Undo()),
    "redo": moves.Redo(),
    "piggyback": moves.Piggyback(),
    "finish": moves.Finish(),
}
_DICE = r"\d (?: [\s,-]* \d )*+"
# Thousands may be set apart, unless they could be a turn's points by themselves, as in "50 100".
_POINTS = r"(?: (?! 50 ) [1-9] \d? [ ,] \d{3} | [1-9] \d*+ | 0 ) (?<=0) (?! \d )"
_TURN = r"\s* \#? (?P<turn> \d{1,9} ) (?! \d )"
_DROP = r"(?: \s+ (?P<drop> drop ) \b )?"


def _form(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE | re.ASCII)


_WORD = _form(rf"(?: {'|'.join(_WORDS)} ) \b")
_WHOLE_TURN = _form(_POINTS)
_FIX = _form(rf"(?P<verb> fix | insert ) {_TURN} \s+ (?: (?P<points> {_POINTS} ) | farkle ){_DROP}")
_REMOVE = _form(rf"remove {_TURN} {_DROP}")
_WITH_DICE = _form(
    rf"""
    (?P<dice> {_DICE} )?
    (?: [\s,]* (?P<keeps> keep | k ) (?: \s* (?: (?P<keep> {_DICE} ) | (?P<all> all ) ) )? )?
    (?: [\s,]* (?P<bank> bank | b ) )?
    """
)
_DICE_FIELD, _POINTS_FIELD = TypedDice(""), QueryInteger(POINTS)


def line_of(body: bytes) -> str:
    """A generated client sends the line in quotes, as a JSON string."""
    text = body.decode("utf-8-sig", "replace").strip()
    if len(text) > LONGEST_LINE:
        raise _refused(text, f"begins a line of more than {LONGEST_LINE} characters.")
    return unicodedata.normalize("NFKC", text).strip("\"'").strip()


def move_of(line: str) -> moves.Move | Callable[[Game], moves.Move]:
    """Dice mean one thing while a roll waits and another when not, so they need the game."""
    first, *more = line.splitlines()
    if more:
        raise _refused(more[-1], "is on a line of its own. Send one line at a time.")
    if found := _whole(_WORD, first):
        return _WORDS[found[0].lower()]
    if found := _whole(_WHOLE_TURN, first):
        points = _points(found[0])
        return moves.DeclareTurn(points) if points else moves.DeclareFarkle()
    if found := _whole(_FIX, first):
        kind = moves.Correct if found["verb"].lower() == "fix" else moves.InsertTurn
        points = _points(found["points"] or "0")
        return kind(int(found["turn"]), points, drop_later=bool(found["drop"]))
    if found := _whole(_REMOVE, first):
        return moves.RemoveTurn(int(found["turn"]), drop_later=bool(found["drop"]))
    if first.lower().startswith(("fix", "insert", "remove")):
        raise _refused(first, "is not like fix 3 500, insert 3 500 or remove 3, where 3 is a turn.")
    found = _whole(_WITH_DICE, first)
    assert found  # since every part of that form is optional
    dice, keep = (
        _read(_DICE_FIELD, typed, typed, "cannot be dice.") if typed else None
        for typed in found.group("dice", "keep")
    )
    return partial(_move_with_dice, dice, keep, found)


def _whole(form: re.Pattern[str], line: str) -> re.Match[str] | None:
    """None if the line does not begin with that form. Refuses it if more follows."""
    if found := form.match(line):
        for word in re.finditer(r"\S+", line):
            if word.start() >= found.end() and word[0].isdigit() and found[0][-1:].isdigit():
                raise _refused(word[0], "is a second number, and a line is one move.")
            if word.end() > found.end():
                raise _refused(word[0], "is not understood here.")
    return found


def _move_with_dice(
    dice: Dice | None, keep: Dice | None, words: re.Match[str], game: Game
) -> moves.Move:
    waiting, keeps, bank = game.keep_options, bool(words["keeps"]), bool(words["bank"])
    if words["all"] and game.turn:
        is_roll = dice and len(dice) == game.turn.dice_left
        options = scoring(game.rules).options(dice) if dice and is_roll else waiting
        keep = max((option.dice for option in options), key=len, default=None)
    if dice and (keeps or not waiting):
        return moves.Roll(dice, keep, keep_best=keeps and not keep, bank=bank)
    if waiting:
        return moves.Keep(dice or keep or waiting[0].dice, bank)
    if keeps and not keep and game.turn:
        raise RollRequired("No roll is waiting, so the dice to keep must be named, as in keep 15.")
    return moves.DeclareKeep(keep, bank) if keep else moves.Bank()


def _points(typed: str) -> int:
    return int(_read(_POINTS_FIELD, re.sub(r"\D", "", typed), typed, "is no turn's points."))


def _read(field: fields.Field[Any], value: str, typed: str, fault: str) -> Any:
    try:
        return field.deserialize(value)
    except ValidationError as error:
        raise _refused(typed, f"{fault} {error}") from None


def _refused(word: str, fault: str) -> Problem:
    detail = f'"{word[:40]}" {fault} {_SOME_FORMS}'
    error = {"pointer": "", "code": "invalid_line", "detail": detail}
    return Problem(422, "invalid_request", detail, errors=[error])
