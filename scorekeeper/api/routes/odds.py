"""What the dice are likely to bring."""

from collections.abc import Callable
from typing import Any, TypeVar

from ... import odds_worker
from ...farkle import refusals
from ...farkle.odds import review
from ...farkle.odds.coverage import takes_long
from ...farkle.odds.options import Objective, with_keep
from ...farkle.odds.refusals import AdviceTooCostly, ChancesUnavailable, OddsUnavailable
from ..auth.access import ANYONE
from ..context import app_singleton, store
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..limits.costly import costly
from ..limits.slots import Slots
from ..problems import unavailable
from ..schemas.odds import AdviceQuery, AdviceSchema, ChancesSchema, ReviewSchema
from ..schemas.queries import FormatQuery
from ..text.formats import text_response, wants_text
from ..text.odds import describe_advice, describe_chances

T = TypeVar("T")

MOST_WAITING = 32  # requests, for each worker
MOST_PARTS = 30  # of a review, in one request
LONGEST_PART = 200  # turns, since all that the worker might get to must be sent to it

blp = Blueprint("odds", __name__, Section.STATISTICS)

_NO_CHANCES = ChancesUnavailable, OddsUnavailable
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
)
@blp.arguments(AdviceQuery, location="query")
@blp.response(200, AdviceSchema)
def get_advice(query: dict[str, Any], id: str) -> Any:
    """Get the odds of every legal choice, best first

    It plays for this turn's points, or on a last turn for the lead, and a bank that wins on the
    spot comes first. With `objective=win` it plays for the chance of winning the whole game.
    """
    game, to_win = store().read.game(id).game, query["objective"] == Objective.WIN
    if keep := query.get("keep"):
        game = with_keep(game, keep)
    advice = _work_out(odds_worker.advice, game, to_win, slow=to_win and takes_long(game.rules))
    if wants_text():
        return text_response(describe_advice(game, advice))
    return advice, {"Vary": "Accept"}


@blp.get("/games/<id>/chances", access=ANYONE, refusals=_NO_CHANCES, errors=[429])
@blp.arguments(FormatQuery, location="query")
@blp.response(200, ChancesSchema)
def get_chances(query: dict[str, Any], id: str) -> Any:
    """Get each player's chance of winning

    As it is now, in the middle of a turn too, if everyone plays to win from here.
    """
    game = store().read.game(id).game
    chances = _work_out(odds_worker.chances, game, slow=takes_long(game.rules))
    if query.get("format") == "text":  # released clients get JSON here, whatever they accept
        return text_response(describe_chances(game, chances))
    return {"version": game.version, "players": chances}


@blp.get(
    "/games/<id>/review", access=ANYONE, refusals=[refusals.GameTooLong, *_NO_CHANCES], errors=[429]
)
@blp.response(200, ReviewSchema)
def get_review(id: str) -> review.Review:
    """Get each turn's chances, each player's accuracy, and the costliest decisions

    A long game is reviewed a part at a time: ask again after a 503, and the work goes on.
    """
    record = store().read.game(id)
    game = record.game
    review.check_reviewable(game)
    with costly():  # to read the whole log
        played = review.played_turns(game, store().read.steps(record))
    return review.sum_up(game, _in_parts(played))


def _in_parts(played: list[review.PlayedTurn]) -> list[review.ReviewedTurn]:
    """The worker remembers what it has done, so each request gets further than the one before."""
    slow = any(takes_long(turn.before.rules) for turn in played)
    turns: list[review.ReviewedTurn] = []
    for _ in range(MOST_PARTS):
        part = played[len(turns) :][:LONGEST_PART]
        turns += _work_out(odds_worker.part_of_review, part, slow=slow)
        if len(turns) == len(played):
            return turns
    raise unavailable(f"This game is reviewed up to turn {len(turns)}. Ask again for the rest.", 1)


def _work_out(job: Callable[..., T], *arguments: object, slow: bool) -> T:
    worker = odds_worker.for_slow_rules if slow else odds_worker.usual
    with app_singleton(_queues)[slow].take():
        try:
            return worker.run(job, *arguments)
        except odds_worker.Unanswered:
            raise unavailable("The odds are not ready. Ask again in a moment.", 1) from None


def _queues() -> list[Slots]:
    return [Slots(MOST_WAITING, "requests for odds", "Ask again soon.", 1) for _ in range(2)]
