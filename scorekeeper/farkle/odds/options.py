"""What the player who is up may choose between, and the advice on it."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from ..dice import Dice
from ..moves import DeclareKeep, Keep
from ..rules import Rules
from ..scoring import scoring
from ..stakes import stakes_for
from ..state import Game, Player, Turn
from ..turns import play


class Action(StrEnum):
    ROLL = auto()
    BANK = auto()
    PIGGYBACK = auto()


class Objective(StrEnum):
    POINTS = auto()
    LEAD = auto()
    TIE = auto()  # a rival stands on an exact target, and cannot be passed
    WIN = auto()


class Result(StrEnum):
    """How a bank that ends the game leaves its player."""

    WIN = auto()
    SHARED_WIN = auto()
    LOSS = auto()


class Option(NamedTuple):
    keep: Dice | None  # None when no roll waits
    action: Action
    points: int  # at stake after the keep
    dice: int  # left to roll


class Choice(Struct, frozen=True):
    keep: Dice | None
    action: Action
    dice: int  # left to roll
    farkle_chance: float
    expected_points: float
    lead_chance: float
    finish_chance: float
    result: Result | None = None
    win_chance: float | None = None


class Advice(Struct, frozen=True):
    version: int
    objective: Objective
    options: list[Choice]


def options(game: Game, turn: Turn) -> Iterator[Option]:
    player = game.player(turn.player)
    if turn.roll:
        yield from keeps(game.rules, player, turn.points, turn.roll)
        return
    if stakes_for(game.rules, player).may_bank(turn.points, turn.hot_dice) and not turn.must_keep:
        yield Option(None, Action.BANK, turn.points, turn.dice_left)
    yield Option(None, Action.ROLL, turn.points, turn.dice_left)
    if offer := game.offer:
        yield Option(None, Action.PIGGYBACK, offer.points, offer.dice_left)


def keeps(rules: Rules, player: Player, points: int, roll: Dice) -> Iterator[Option]:
    """The options after a roll that was made with those points at stake."""
    stakes = stakes_for(rules, player)
    for keep in scoring(rules).options(roll):
        if stakes.may_bank(points + keep.points, keep.dice == roll):
            yield Option(keep.dice, Action.BANK, points + keep.points, keep.dice_left)
        yield Option(keep.dice, Action.ROLL, points + keep.points, keep.dice_left)


def with_keep(game: Game, dice: Dice) -> Game:
    """The game with those dice set aside, from the waiting roll or from one not entered."""
    return play(game, Keep(dice) if game.keep_options else DeclareKeep(dice))
