"""What a worker can be asked to do. Each job imports what needs numpy, so the server need not."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from ..farkle.odds.options import Advice
from ..farkle.odds.review import PlayedTurn, ReviewedTurn
from ..farkle.state import Game

REVIEW_PART = 0.1  # processor seconds, after which other tables get their turn


class Order(NamedTuple):
    """What is sent to a worker."""

    job: Callable[[Any], Any]
    subject: object
    processor_seconds: float  # that it may use
    seconds: float  # until nobody waits for the answer


class Report(NamedTuple):
    """What a worker sends back."""

    outcome: Any  # the job's answer, or the exception that ended it
    processor_seconds: float


class OutOfTime(Exception):
    """The job has used all its processor time."""


class Unanswered(Exception):
    """The worker died, or the answer would have come too late. It is worth asking again."""


def advice_for_turn(game: Game) -> Advice:
    from ..farkle.odds.advice import advise

    return advise(game)


def advice_to_win(game: Game) -> Advice:
    from ..farkle.odds.advice import advise

    return advise(game, to_win=True)


def chances(game: Game) -> dict[int, float]:
    from ..farkle.odds.chances import win_chances

    return win_chances(game)


def part_of_review(turns: list[PlayedTurn]) -> list[ReviewedTurn]:
    """The first of these turns, and as many more as there is time for."""
    from ..farkle.odds.advice import review_turn

    reviewed, ends = [], time.process_time() + REVIEW_PART
    for turn in turns:
        reviewed.append(review_turn(turn))
        if time.process_time() > ends:
            break
    return reviewed
