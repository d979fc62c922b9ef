"""The finished turns of a game, as they stand after undos and corrections."""

from typing import NamedTuple

from msgspec import Struct

from .dice import Dice
from .moves import DeclareFarkle, DeclareKeep, DeclareTurn, Keep, Roll
from .replay import Past, replay, standing
from .scoring import scoring
from .state import Game


class TurnRoll(NamedTuple):
    dice: Dice | None  # None when only the keep was entered
    keep: Dice | None
    points: int


class FinishedTurn(Struct, frozen=True):
    number: int
    round: int
    player: int
    outcome: str
    points: int
    change: int
    total: int
    declared: bool
    hot_dice: int
    rolls: tuple[TurnRoll, ...]


def finished_turns(game: Game, past: Past) -> list[FinishedTurn]:
    steps = list(standing(game, past))[::-1]
    if not steps:
        return []
    worth = scoring(game.rules).keeps
    turns = []
    rolls: list[TurnRoll] = []
    declared, hot_dice = False, 0
    for step in replay(steps):
        turn, last = step.before.turn, step.after.last
        if not turn or not last:
            continue
        if isinstance(step.event, Keep):
            rolls.pop()  # the roll that waited
        if isinstance(step.event, Roll | Keep | DeclareKeep):
            rolls.append(TurnRoll(last.dice, last.keep, worth[last.keep] if last.keep else 0))
            hot_dice += len(last.keep or ()) == turn.dice_left
        declared |= isinstance(step.event, DeclareKeep | DeclareFarkle | DeclareTurn)
        if step.ended_turn:
            turns.append(
                FinishedTurn(
                    number=turn.number,
                    round=turn.round,
                    player=turn.player,
                    outcome=last.outcome,
                    points=last.points,
                    change=last.change,
                    total=step.after.player(turn.player).total,
                    declared=declared,
                    hot_dice=hot_dice,
                    rolls=tuple(rolls),
                )
            )
            rolls, declared, hot_dice = [], False, 0
    return turns
