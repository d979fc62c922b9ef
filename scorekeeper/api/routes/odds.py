"""What the dice are likely to bring.

Odds need numpy, and keeping score must not, so each view imports its part of the engine itself.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

from ...farkle.odds.options import Objective
from ...farkle.odds.refusals import AdviceTooCostly, ChancesUnavailable, OddsUnavailable
from ...farkle.refusals import GameFinished, GameTooLong
from ...farkle.state import Game
from ..auth.access import ANYONE
from ..context import store
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..limits.costly import costly
from ..problems import unavailable
from ..schemas.odds import AdviceQuery, AdviceSchema, ChancesSchema, ReviewSchema, listed
from ..text.advice import describe_advice
from ..text.formats import text_response, wants_text

REVIEW_SECONDS, PART_SECONDS = 3, 0.1

blp = Blueprint("odds", __name__, Section.STATISTICS)

_NO_CHANCES = ChancesUnavailable, OddsUnavailable
_TRY_NUMPY = sys.executable, "-c", "import numpy"
_first_import = threading.Lock()


@blp.get(
    "/games/<id>/advice", access=ANYONE, refusals=[GameFinished, AdviceTooCostly, *_NO_CHANCES]
)
@blp.doc(responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}})
@blp.arguments(AdviceQuery, location="query")
@blp.response(200, AdviceSchema)
def get_advice(query: dict[str, Any], id: str) -> Any:
    """Get the odds of every legal choice, best first

    It plays for this turn's points, or on a last turn for the lead, and a bank that wins on the
    spot comes first. With `objective=win` it plays for the chance of winning the whole game.
    """
    game, to_win = store().read.game(id).game, query["objective"] == Objective.WIN
    with _working_out(game if to_win else None):
        from ...farkle.odds.advice import advise

        advice = advise(game, to_win)
    if wants_text():
        return text_response(describe_advice(game, advice))
    return advice, {"Vary": "Accept"}


@blp.get("/games/<id>/chances", access=ANYONE, refusals=_NO_CHANCES)
@blp.response(200, ChancesSchema)
def get_chances(id: str) -> dict[str, Any]:
    """Get each player's chance of winning

    As it is now, in the middle of a turn too, if everyone plays to win from here.
    """
    game = store().read.game(id).game
    with _working_out(game):
        from ...farkle.odds.chances import win_chances

        return {"version": game.version, "players": listed(win_chances(game))}


@blp.get("/games/<id>/review", access=ANYONE, refusals=[GameTooLong, *_NO_CHANCES])
@blp.response(200, ReviewSchema)
def get_review(id: str) -> dict[str, Any]:
    """Get the chances after each turn, and the costliest decisions

    A long game is reviewed a part at a time: ask again after a 503, and the work goes on.
    """
    record = store().read.game(id)
    game = record.game
    with _working_out(game):
        from ...farkle.odds import review

        review.check_reviewable(game)
        played = review.played_turns(game, store().read.steps(record))
    turns: list[review.ReviewedTurn] = []
    began = time.thread_time()
    while len(turns) < len(played):
        # What is done is remembered, so each request gets further than the one before.
        if turns and time.thread_time() > began + REVIEW_SECONDS:
            detail = f"This game is reviewed up to turn {len(turns)}. Ask again for the rest."
            raise unavailable(detail, 1)
        with _working_out(game):  # in short parts, so that other tables' work gets in between
            part_ends = time.thread_time() + PART_SECONDS
            for turn in played[len(turns) :]:
                turns.append(review.review_turn(turn))
                if time.thread_time() > part_ends:
                    break
    verdicts = [verdict for turn in turns for verdict in turn.verdicts]
    return {
        "version": game.version,
        "turns": [{"number": turn.number, "chances": listed(turn.chances)} for turn in turns],
        "players": review.tallies(game, verdicts),
        "mistakes": review.mistakes(verdicts),
    }


@contextmanager
def _working_out(chances_of: Game | None) -> Iterator[None]:
    with _first_import:
        if not _has_numpy():
            raise OddsUnavailable
    from ...farkle.odds.duel import takes_long

    with costly(large=chances_of is not None and takes_long(chances_of.rules)):
        yield


@cache
def _has_numpy() -> bool:
    # Its products are small, and a pool of threads would only take cores from the tables at play.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if "numpy" not in sys.modules and sys.executable:
        # On a processor that is too old the import kills the process, so another tries it first.
        try:
            trial = subprocess.run(_TRY_NUMPY, capture_output=True, timeout=30)
        except subprocess.TimeoutExpired:
            raise unavailable("This server is too busy to begin on odds.", 30) from None
        if not 0 <= trial.returncode < 128:
            return False
    try:
        import_module("numpy")
    except (ImportError, RuntimeError):
        return False
    return True
