"""Why a move is not accepted: a stable code, a sentence for a player, and its facts."""

from typing import Any

from .dice import Dice, show
from .scoring import KeepOption
from .state import Player, Turn

_TWO_TO_FIVE = ("two", "three", "four", "five")


class Refusal(Exception):
    code: str
    detail: str
    index: int | None = None  # of the refused move, among those that were sent together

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
    def __init__(self, dice: Dice, roll: Dice, options: tuple[KeepOption, ...]) -> None:
        keeps = ", ".join(f"{show(option.dice)} ({option.points})" for option in options)
        instead = f"you can keep {keeps}" if options else "nothing can be kept"
        detail = f"{self.fault(dice, roll)} From {show(roll)} {instead}."
        super().__init__(detail, dice=dice, roll=roll, keep_options=options)

    def fault(self, dice: Dice, roll: Dice) -> str:
        raise NotImplementedError


class KeepNotInRoll(_BadKeep):
    code = "keep_not_in_roll"

    def fault(self, dice: Dice, roll: Dice) -> str:
        counts = ("is no {}", "is only one {}", *(f"are only {n} {{}}s" for n in _TWO_TO_FIVE))
        faces = dict.fromkeys(dice)
        return " ".join(f"There {counts[roll.count(f)].format(f)} in the roll." for f in faces)


class KeepDoesNotScore(_BadKeep):
    code = "keep_does_not_score"

    def fault(self, dice: Dice, roll: Dice) -> str:
        return f"The {show(dice)} {'score' if len(dice) > 1 else 'scores'} nothing."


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
    detail = "The target has been reached, so the players, seats and rules stay as they are."


class NothingToUndo(Refusal):
    code = "nothing_to_undo"
    detail = "There is nothing to take back."


class NothingToRedo(Refusal):
    code = "nothing_to_redo"
    detail = "There is nothing to put back. Only an undo can be redone, and only straight after it."


class CorrectionConflict(Refusal):
    code = "correction_conflict"

    def __init__(
        self, cause: Refusal, version: int, turn: Turn, player: Player, turns_dropped: int
    ) -> None:
        turns = "1 finished turn" if turns_dropped == 1 else f"{turns_dropped} finished turns"
        super().__init__(
            f"With that correction, entry {version} in turn {turn.number} ({player.name}, round "
            f"{turn.round}) could not have been made: {cause.detail} Dropping the play from there "
            f"on would take {turns} off the sheet.",
            version=version,
            turn=turn.number,
            round=turn.round,
            player=player.id,
            turns_dropped=turns_dropped,
            cause=cause.code,
        )


class ForfeitMoved(Refusal):
    """Only ever the cause of a CorrectionConflict."""

    code = "forfeit_moved"
    detail = "A player sat out in mid-turn, and that turn would belong to someone else."


class NoOffer(Refusal):
    code = "no_offer"

    def __init__(self, table_piggybacks: bool) -> None:
        super().__init__(
            "There is nothing to take over. That needs a turn just banked from dice, and a player "
            "who has met the opening minimum and has not rolled."
            if table_piggybacks
            else "This table does not play with the rule piggyback."
        )


class HasPlayed(Refusal):
    code = "has_played"

    def __init__(self, player: Player) -> None:
        super().__init__(f"{player.name} has begun a turn, and so can only sit out.")


class SittingOut(Refusal):
    code = "sitting_out"

    def __init__(self, player: Player) -> None:
        super().__init__(f"{player.name} is sitting out, and so has no seat in the rematch.")


class WrongSeats(Refusal):
    code = "wrong_seats"

    def __init__(self, seats: tuple[int, ...]) -> None:
        super().__init__(f"The seats need each player's id once: {', '.join(map(str, seats))}.")


class WouldEndGame(Refusal):
    code = "would_end_game"

    def __init__(self, why: str) -> None:
        super().__init__(f"Only a turn may bring the game to its end, and {why}.")


class InvalidEntry(Refusal):
    code = "invalid_entry"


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


def _kinds(kind: type[Refusal]) -> list[type[Refusal]]:
    return [inner for one in kind.__subclasses__() for inner in _kinds(one) or [one]]


# What a move can be refused with, for the route that takes any move.
_OF_OTHERS = (NotFound, StaleVersion, GameNotFinished, SittingOut, GameTooLong, ForfeitMoved)
OF_MOVES = [kind for kind in _kinds(Refusal) if kind not in _OF_OTHERS]
