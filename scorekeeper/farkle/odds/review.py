"""A game looked back on: the chances after each turn, and what each decision gave away."""

from typing import NamedTuple

from ..corrections import as_corrected
from ..dice import Dice
from ..moves import Bank, DeclareKeep, DeclareTurn, Keep, Roll, TurnMove
from ..refusals import GameTooLong
from ..seats import current_turn
from ..state import Game, Step
from .coverage import check_covered
from .options import Action, Option
from .situation import Situation, situation_of

MISTAKES = 20
MOST_TURNS = 2000  # a whole review must fit in the worker's caches
ENOUGH_TO_JUDGE = 0.05  # the chance of winning that a player's decisions could have given away
SEEN_FOR_EACH_UNSEEN = 3  # of a player's decisions; with fewer, those seen are no fair sample


class Decision(NamedTuple):
    situation: Situation
    points: int  # at stake before the roll
    roll: Dice
    keep: Dice
    action: Action


class PlayedTurn(NamedTuple):
    """What a review needs to know of a finished turn."""

    number: int
    before: Situation
    decisions: list[Decision]
    after: Situation | Game  # the game, if that turn ended it
    player: int
    unseen: int  # decisions that were entered without their rolls


class Verdict(NamedTuple):
    turn: int
    player: int
    roll: Dice
    points: int
    chosen: Option
    best: Option
    cost: float
    highest_cost: float  # that of the worst option


class ReviewedTurn(NamedTuple):
    number: int
    chances_before: dict[int, float]
    chances: dict[int, float]
    verdicts: list[Verdict]
    player: int
    unseen: int


class ReviewedPlayer(NamedTuple):
    player: int
    decisions: int
    unseen_decisions: int
    given_away: float
    accuracy: float | None
    worst: Verdict | None


class Review(NamedTuple):
    version: int
    turns: list[ReviewedTurn]
    players: list[ReviewedPlayer]
    mistakes: list[Verdict]


def check_reviewable(game: Game) -> None:
    check_covered(game.rules)
    if game.turns_finished > MOST_TURNS:
        raise GameTooLong(f"A review takes games of up to {MOST_TURNS} turns.", limit=MOST_TURNS)


def played_turns(game: Game, steps: list[Step]) -> list[PlayedTurn]:
    """The finished turns, given the game's moves that have not been undone, oldest first."""
    turns: list[PlayedTurn] = []
    decisions: list[Decision] = []
    unseen = 0
    kept: Step | None = None  # until the next move shows what was decided
    for step in as_corrected(steps) if game.rejudged and steps else steps:
        before, event, after = step
        if kept and isinstance(event, TurnMove):
            action = Action.BANK if isinstance(event, Bank) else Action.ROLL
            decisions.append(_decision(kept, action))
            kept = None
        if isinstance(event, Roll | Keep) and after.last and after.last.keep:
            kept = step
        if isinstance(event, DeclareKeep) or (isinstance(event, DeclareTurn) and event.points):
            unseen += 1
        if step.ended_turn:
            if kept is step:
                decisions.append(_decision(step, Action.BANK))
            # What the table changed in mid-turn counts as before it, as on the sheet.
            start, end = situation_of(before), situation_of(after) if after.turn else after
            player = current_turn(before).player
            turns.append(PlayedTurn(after.turns_finished, start, decisions, end, player, unseen))
            decisions, unseen, kept = [], 0, None
    return turns


def sum_up(game: Game, turns: list[ReviewedTurn]) -> Review:
    verdicts = [verdict for turn in turns for verdict in turn.verdicts]
    verdicts.sort(key=lambda verdict: verdict.cost, reverse=True)
    players = [_player(id, turns, verdicts) for id in game.seats]
    return Review(game.version, turns, players, [one for one in verdicts[:MISTAKES] if one.cost])


def _player(id: int, turns: list[ReviewedTurn], verdicts: list[Verdict]) -> ReviewedPlayer:
    """Accuracy is a share, since whoever is far behind has little to give away.

    Whoever taps only the dice that score enters a whole roll only when it is hot dice, and those
    few decisions say nothing of the rest.
    """
    worst_first = [verdict for verdict in verdicts if verdict.player == id]
    unseen = sum(turn.unseen for turn in turns if turn.player == id)
    given_away = sum(verdict.cost for verdict in worst_first)
    to_give = sum(verdict.highest_cost for verdict in worst_first)
    is_sound = to_give >= ENOUGH_TO_JUDGE and len(worst_first) >= SEEN_FOR_EACH_UNSEEN * unseen
    accuracy = 1 - given_away / to_give if is_sound else None
    worst = worst_first[0] if given_away else None
    return ReviewedPlayer(id, len(worst_first), unseen, given_away, accuracy, worst)


def _decision(step: Step, action: Action) -> Decision:
    last = step.after.last
    assert last and last.dice and last.keep  # noqa: PT018
    points = current_turn(step.before).points
    return Decision(situation_of(step.before), points, last.dice, last.keep, action)
