"""Playing by typed lines."""

from flask import Response, g

from ...farkle import refusals
from ...store.games.writer import TimedMove
from ..auth.access import SCORER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.line import FORMS, line_of, move_of
from ..http.replies import show
from ..http.spec import Section
from ..http.writes import guards, submit_all
from ..limits.costly import costly
from ..negotiation import wants_text
from ..problems import refused
from ..schemas.game import GameSchema
from ..text.formats import text_response
from ..text.game import its_rematch
from ..text.scoresheet import describe_sheet

blp = Blueprint("play", __name__, Section.PLAY)

_HELP = [f"{form:16}{meaning}" for form, meaning in FORMS.items()]
_NEXT_LINE = {
    "keep_required": "Type the dice to keep, or undo.",
    "roll_required": "Type a roll, or a whole turn's points.",
    "must_roll": "Leave out the bank, and roll on.",
    "wrong_dice_count": "Type every die that was rolled, or keep and then only those set aside.",
    "correction_conflict": "To do that, type the line again with drop after it.",
}


@blp.post(
    "/games/<id>/play",
    access=SCORER,
    refusals=[
        *(refusals.RollRequired, refusals.DiceRequired, refusals.TurnInProgress, refusals.NoOffer),
        *(refusals.NothingToUndo, refusals.NothingToRedo, refusals.RematchStarted),
        *(refusals.WrongDiceCount, refusals.KeepNotInRoll, refusals.KeepDoesNotScore),
        *(refusals.KeepRequired, refusals.MustRoll, refusals.BelowMinimum, refusals.GameFinished),
        *(refusals.CorrectionConflict, refusals.NameTaken),
    ],
    formats=["text", "json"],
)
@blp.raw_body("application/json", example="115234 keep 11 bank")
@blp.response(200, GameSchema)
def play(body: bytes, id: str) -> Response:
    """Play by typing a line

    `115234` is a roll, or the keep of a roll that waits. `115234 keep 11` is both, and `keep 15`
    sets dice aside. `bank` may follow any of those, or stand alone. `350` is a whole turn, and
    `fix 3 500` corrects turn 3. `help` lists all the forms, and `sheet` shows the sheet.

    The body is that line, in quotes or not, under any content type. The reply is text unless JSON
    is asked for, and in JSON it is always the game.
    """
    g.body = line = line_of(body)
    if line.lower() in ("", "help", "sheet"):
        return _show(id, line.lower())
    try:
        return submit_all(id, [TimedMove(move_of(line))], guards({}))
    except (refusals.GameFinished, refusals.RematchStarted) as refusal:
        raise refused(refusal, its_rematch(store().read.game(id).game)) from None
    except refusals.Refusal as refusal:
        raise refused(refusal, _NEXT_LINE.get(refusal.code, "")) from None


def _show(id: str, what: str) -> Response:
    record = store().read.game(id)
    if not (what and wants_text()):
        return show(record)
    if what == "help":
        return text_response(_HELP)
    with costly():
        return text_response(describe_sheet(record.game, store().read.sheet(record)))
