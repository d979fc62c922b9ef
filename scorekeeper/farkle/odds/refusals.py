"""Why there are no odds. The API imports these at its start, so nothing here needs numpy."""

from ..refusals import Refusal


class AdviceTooCostly(Refusal):
    code = "advice_too_costly"

    def __init__(self, limit: int) -> None:
        detail = f"Exact odds for this turn would need a table of more than {limit} turn scores."
        super().__init__(detail, limit=limit)


class ChancesUnavailable(Refusal):
    code = "chances_unavailable"

    def __init__(self, rule: str, why: str = "which the method does not cover") -> None:
        detail = f"There is no chance of winning to give under the rule {rule}, {why}."
        super().__init__(detail, rule=rule)


class OddsTooCostly(Refusal):
    code = "odds_too_costly"
    detail = "The odds for this game take more time or memory than this server gives them."


class OddsUnavailable(Refusal):
    code = "odds_unavailable"
    detail = "This server cannot work out odds, and its log says why. Keeping score works."
