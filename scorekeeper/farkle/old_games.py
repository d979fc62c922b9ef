"""A game that was played on paper, of which only the totals are left."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .history import Log
from .moves import DeclareResult
from .rules import STANDARD, house_rules
from .state import seat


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


def _ranks(scores: Sequence[Score]) -> tuple[int, ...]:
    """The winners, and then by total. Written ranks part equals, and stand if they agree."""
    written = tuple(score.rank for score in scores)
    merits = [(0,) if one.won else (1, -one.total, one.rank * all(written)) for one in scores]
    ranks = _places(merits)
    # They have gaps where someone sat at the table and never had a turn.
    return written if min(written) == 1 and _places(written) == ranks else ranks


def _places(merits: Sequence[Any]) -> tuple[int, ...]:
    return tuple(1 + sum(other < own for other in merits) for own in merits)
