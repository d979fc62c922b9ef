"""The rules, with no game needed."""

from typing import Any

from ...farkle.rules import PRESETS, STANDARD
from ...farkle.scoring import scoring, scoring_table
from ..http.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section
from ..schemas.game import PresetListSchema, ScoreSchema, ScoringTableSchema
from ..schemas.queries import CursorQuery
from ..schemas.requests import DiceToScoreSchema, RulesToShowSchema

blp = Blueprint("rules", __name__, Section.RULES)


@blp.get("/presets", access=ANYONE)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, PresetListSchema)
def list_presets(query: dict[str, Any]) -> dict[str, Any]:
    """List the presets with their rules"""
    skip = query.get("cursor", 0)
    presets = [{"name": name, "rules": rules} for name, rules in PRESETS.items()]
    return page(presets[skip:], query, lambda _: skip + query["limit"])


@blp.post("/scores", access=ANYONE)
@blp.arguments(DiceToScoreSchema, example={"dice": [1, 2, 2, 2, 4, 6]})
@blp.response(200, ScoreSchema)
def score_roll(body: dict[str, Any]) -> dict[str, Any]:
    """Score a roll without a game"""
    options = scoring(body["rules"]).options(body["dice"])
    return {"dice": body["dice"], "farkle": not options, "keep_options": options}


@blp.post("/scoring-tables", access=ANYONE)
@blp.arguments(RulesToShowSchema, example={"rules": {"preset": "nordic"}})
@blp.response(200, ScoringTableSchema)
def show_scoring_table(body: dict[str, Any]) -> dict[str, Any]:
    """Get the scoring table of any rules, to show to players"""
    rules = body.get("rules", STANDARD)
    return {"rules": rules, "combinations": [row._asdict() for row in scoring_table(rules)]}
