"""Why a move is not accepted: a stable code, a sentence for a player, and its facts."""

from typing import Any

from .dice import Dice, show
from .scoring import KeepOption
from .state import Player


class Refusal(Exception):
    code: str
    detail: str

    def __init__(self, detail: str | None = None, **facts: Any) -> None:
        self.detail = detail or self.detail
        self.facts = facts
        super().__init__(self.detail)


class NotFound(Refusal):
    code = "not_found"


class WrongDiceCount(Refusal):
    code = "wrong_dice_count"

    def __init__(self, expected: int, got: int) -> None:
        dice = "1 die" if expected == 1 else f"{expected} dice"
        super().__init__(f"This roll is of {dice}, not {got}.", expected=expected, got=got)


class _BadKeep(Refusal):
    fault: tuple[str, str]  # of one die, of several

    def __init__(self, dice: Dice, roll: Dice, options: tuple[KeepOption, ...]) -> None:
        keeps = ", ".join(f"{show(option.dice)} ({option.points})" for option in options)
        instead = f"you can keep {keeps}" if options else "nothing can be kept"
        super().__init__(
            f"The {show(dice)} {self.fault[len(dice) > 1]}. From {show(roll)} {instead}.",
            dice=dice,
            roll=roll,
            keep_options=options,
        )


class KeepNotInRoll(_BadKeep):
    code = "keep_not_in_roll"
    fault = ("is not in the roll", "are not in the roll")


class KeepDoesNotScore(_BadKeep):
    code = "keep_does_not_score"
    fault = ("scores nothing", "score nothing")


class KeepRequired(Refusal):
    code = "keep_required"

    def __init__(self, roll: Dice, options: tuple[KeepOption, ...]) -> None:
        detail = f"The roll {show(roll)} is waiting for its keep."
        super().__init__(detail, roll=roll, keep_options=options)


class RollRequired(Refusal):
    code = "roll_required"


class TurnInProgress(Refusal):
    code = "turn_in_progress"
    detail = "This turn has begun, so it cannot be entered whole. Play it out, or undo its rolls."


class MustRoll(Refusal):
    code = "must_roll"
    detail = "At this table hot dice must be rolled again before the turn is banked."


class BelowMinimum(Refusal):
    code = "below_minimum"

    def __init__(self, minimum: int, points: int) -> None:
        detail = f"This turn needs {minimum} points to be banked, and has {points}."
        super().__init__(detail, minimum=minimum, points=points)


class DiceRequired(Refusal):
    code = "dice_required"
    detail = "At this table every roll is entered whole."


class NotYourTurn(Refusal):
    code = "not_your_turn"

    def __init__(self, current: Player) -> None:
        super().__init__(f"It is {current.name}'s turn.", current_player=current.id)


class StaleVersion(Refusal):
    code = "stale_version"

    def __init__(self, current: int) -> None:
        detail = f"The game is at version {current}, not the one that you expected."
        super().__init__(detail, current_version=current)


class GameFinished(Refusal):
    code = "game_finished"
    detail = "The game is over."


class GameNotFinished(Refusal):
    code = "game_not_finished"
    detail = "The game is still being played."


class RematchStarted(Refusal):
    code = "rematch_started"
    detail = "A rematch has started, so this game cannot be reopened."


class TargetReached(Refusal):
    code = "target_reached"
    detail = "The target has been reached, so nobody can join or come back."


class NothingToUndo(Refusal):
    code = "nothing_to_undo"
    detail = "There is nothing to take back."


class CorrectionConflict(Refusal):
    code = "correction_conflict"

    def __init__(self, version: int, turn: int, cause: Refusal) -> None:
        super().__init__(
            f"With that correction, entry {version} in turn {turn} could not have been made: "
            f"{cause.detail} Correct that turn first, or undo back to it.",
            version=version,
            turn=turn,
            cause=cause.code,
        )


class NameTaken(Refusal):
    code = "name_taken"

    def __init__(self, name: str) -> None:
        super().__init__(f"Someone at the table is already called {name}.", name=name)


class TooFewPlayers(Refusal):
    code = "too_few_players"

    def __init__(self, minimum: int) -> None:
        super().__init__(f"A game needs {minimum} active players.", minimum=minimum)


class TooManyPlayers(Refusal):
    code = "too_many_players"

    def __init__(self, maximum: int) -> None:
        super().__init__(f"This table seats {maximum} players (max_players).", maximum=maximum)


class GameTooLong(Refusal):
    code = "game_too_long"


class AdviceTooCostly(Refusal):
    code = "advice_too_costly"

    def __init__(self, limit: int) -> None:
        detail = f"Exact odds for this turn would need a table of more than {limit} turn scores."
        super().__init__(detail, limit=limit)
