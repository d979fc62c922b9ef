"""What the dice are likely to bring."""

from contextlib import suppress
from typing import Any

from ...farkle import refusals
from ...farkle.odds import review
from ...farkle.odds.options import Advice, with_keep
from ...farkle.odds.refusals import (
    AdviceTooCostly,
    ChancesUnavailable,
    OddsTooCostly,
    OddsUnavailable,
)
from ...farkle.state import Game
from ...odds_worker import jobs
from ...store.games.records import Record
from ..auth.access import ANYONE
from ..context import store
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..limits.costly import costly
from ..limits.odds import new_deadline, work_out
from ..negotiation import wants_text
from ..problems import unavailable
from ..schemas.odds import AdviceQuery, AdviceSchema, ChancesSchema, ReviewSchema
from ..text.formats import text_response
from ..text.odds import describe_advice, describe_chances

MOST_PARTS = 30  # of a review, in one request
LONGEST_PART = 200  # turns, since all that the worker might get to must be sent to it

blp = Blueprint("odds", __name__, Section.STATISTICS)

_NO_CHANCES = ChancesUnavailable, OddsTooCostly, OddsUnavailable
_BAD_KEEP = (
    refusals.KeepDoesNotScore,
    refusals.KeepNotInRoll,
    refusals.WrongDiceCount,
    refusals.DiceRequired,
)


@blp.get(
    "/games/<id>/advice",
    access=ANYONE,
    refusals=[refusals.GameFinished, AdviceTooCostly, *_NO_CHANCES, *_BAD_KEEP],
    errors=[429],
    formats=["json", "text"],
)
@blp.arguments(AdviceQuery, location="query")
@blp.response(200, AdviceSchema)
def get_advice(query: dict[str, Any], id: str) -> Any:
    """Get the odds of every legal choice, best first

    It plays for this turn's points, or on a last turn for the lead, and a bank that wins on the
    spot comes first. With `objective=win` it plays for the chance of winning the whole game, and
    with `objective=auto` it does so wherever it can.
    """
    record = store().read.game(id)
    game = with_keep(record.game, query["keep"]) if query.get("keep") else record.game
    advice = _advise(record, game, query.get("objective", "auto" if wants_text() else "points"))
    return text_response(describe_advice(game, advice)) if wants_text() else advice


def _advise(record: Record, game: Game, objective: str) -> Advice:
    deadline = new_deadline()
    if objective == "win":
        return work_out(record, jobs.advice_to_win, game, deadline)
    if objective == "auto":
        with suppress(ChancesUnavailable, OddsTooCostly):
            return work_out(record, jobs.advice_to_win, game, deadline)
    return work_out(record, jobs.advice_for_turn, game, deadline)


@blp.get(
    "/games/<id>/chances",
    access=ANYONE,
    refusals=_NO_CHANCES,
    errors=[429],
    formats=["json", "text"],
)
@blp.response(200, ChancesSchema)
def get_chances(id: str) -> Any:
    """Get each player's chance of winning

    The chances are those of this moment, also in the middle of a turn, if everyone plays to win
    from here.
    """
    record = store().read.game(id)
    chances = work_out(record, jobs.chances, record.game, new_deadline())
    if wants_text():
        return text_response(describe_chances(record.game, chances))
    return {"version": record.game.version, "players": chances}


@blp.get(
    "/games/<id>/review", access=ANYONE, refusals=[refusals.GameTooLong, *_NO_CHANCES], errors=[429]
)
@blp.response(200, ReviewSchema)
def get_review(id: str) -> review.Review:
    """Get each turn's chances, each player's accuracy, and the costliest decisions

    A long game is reviewed a part at a time: ask again after a 503, and the work goes on.
    """
    record = store().read.game(id)
    review.check_reviewable(record.game)
    with costly():  # to read the whole log
        played = review.played_turns(record.game, store().read.steps(record))
    return review.sum_up(record.game, _review_in_parts(record, played))


def _review_in_parts(record: Record, played: list[review.PlayedTurn]) -> list[review.ReviewedTurn]:
    """The worker remembers what it has done, so each request gets further than the one before."""
    turns: list[review.ReviewedTurn] = []
    deadline = new_deadline()
    for _ in range(MOST_PARTS):
        part = played[len(turns) :][:LONGEST_PART]
        turns += work_out(record, jobs.part_of_review, part, deadline)
        if len(turns) == len(played):
            return turns
    raise unavailable(f"This game is reviewed up to turn {len(turns)}. Ask again for the rest.", 1)
