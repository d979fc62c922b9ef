"""A game that was played on paper, of which only the totals are left."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .history import Log
from .moves import DeclareResult
from .rules import STANDARD, house_rules
from .state import Game, seat

# A result that has a day but no time is stored and exported as if it began at noon in UTC.
NO_TIME = "T12:00:00.000Z"


class Score(NamedTuple):
    name: str
    total: int
    won: bool = False  # whatever the totals say
    rank: int = 0  # as it was written down, if it was


def log_of(scores: Sequence[Score], name: str | None) -> Log:
    rules = house_rules(max_players=max(STANDARD.max_players, len(scores)))
    log = Log.begin(rules, seat([score.name for score in scores]), name)
    log.enter(DeclareResult(tuple(score.total for score in scores), _ranks(scores)))
    return log


def winners_of(scores: Sequence[Score]) -> list[Score]:
    return [score for score, rank in zip(scores, _ranks(scores), strict=True) if rank == 1]


def _ranks(scores: Sequence[Score]) -> tuple[int, ...]:
    """The marked winners come first, and then the rest by total.

    Written ranks decide between equal totals, if every player has one.
    """
    written = tuple(score.rank for score in scores)
    merits = [(0,) if one.won else (1, -one.total, one.rank * all(written)) for one in scores]
    ranks = _places(merits)
    # Written ranks that give this order are kept, with their gaps for those who had no turn.
    return written if min(written) == 1 and _places(written) == ranks else ranks


def _places(merits: Sequence[Any]) -> tuple[int, ...]:
    return tuple(1 + sum(other < own for other in merits) for own in merits)


def day_of(game: Game, began_at: str) -> str | None:
    """The day of an old result whose time is not known, and None for any other game."""
    return began_at[:10] if game.totals_only and began_at.endswith(NO_TIME) else None
