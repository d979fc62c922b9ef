"""The rules, with no game needed."""

from typing import Any

from ...farkle.rules import PRESETS
from ...farkle.scoring import scoring, scoring_table
from ..auth.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section
from ..schemas.queries import CursorQuery
from ..schemas.requests import DiceToScoreSchema, RulesToShowSchema
from ..schemas.rules import PresetListSchema, ScoreSchema, ScoringTableSchema

blp = Blueprint("rules", __name__, Section.RULES)


@blp.get("/presets", access=ANYONE)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, PresetListSchema)
def list_presets(query: dict[str, Any]) -> dict[str, Any]:
    """List the presets with their rules

    To play by one, give its name as `rules.preset` when you start a game.
    """
    skip = query.get("cursor", 0)
    presets = [{"name": name, "rules": rules} for name, rules in PRESETS.items()]
    return page(presets[skip:], query, lambda _: skip + query["limit"])


@blp.post("/scores", access=ANYONE)
@blp.arguments(DiceToScoreSchema, example={"dice": [1, 2, 2, 2, 4, 6]})
@blp.response(200, ScoreSchema)
def score_roll(body: dict[str, Any]) -> dict[str, Any]:
    """Score a roll without a game

    The reply has every legal keep, under the standard rules or those that are given.
    """
    table, dice = scoring(body["rules"]), body["dice"]
    options, wins = table.options(dice), table.wins(dice)
    return {"dice": dice, "farkle": not (options or wins), "wins": wins, "keep_options": options}


@blp.post("/scoring-tables", access=ANYONE)
@blp.arguments(RulesToShowSchema, example={"rules": {"preset": "nordic"}})
@blp.response(200, ScoringTableSchema)
def show_scoring_table(body: dict[str, Any]) -> dict[str, Any]:
    """Get the scoring table of any rules, to show to players

    The reply has every rule filled in, each combination with its points, and every legal keep.
    """
    rules = body["rules"]
    table = scoring(rules)
    keeps = [
        {"dice": dice, "points": points, "parts": table.parts[dice]}
        for dice, points in table.keeps.items()
    ]
    return {"rules": rules, "combinations": scoring_table(rules), "keeps": keeps}
