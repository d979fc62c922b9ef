"""What the dice are likely to bring."""

from ...farkle.odds.advice import Advice, advise
from ...farkle.refusals import AdviceTooCostly, GameFinished
from ..http.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.spec import Section
from ..schemas.odds import AdviceSchema

blp = Blueprint("odds", __name__, Section.STATISTICS)


@blp.get("/games/<id>/advice", access=ANYONE, refusals=[GameFinished, AdviceTooCostly])
@blp.response(200, AdviceSchema)
def get_advice(id: str) -> Advice:
    """Get the odds of every legal choice, best first

    It plays for this turn's points, or on a last turn for the lead. Neither is the chance of
    winning the whole game.
    """
    return advise(store().read.game(id).game)
