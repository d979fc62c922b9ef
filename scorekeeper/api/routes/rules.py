"""The rules, with no game needed."""

from typing import Any

from ...farkle.rules import PRESETS, STANDARD
from ...farkle.scoring import scoring, scoring_table
from ..http.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..schemas.game import PresetListSchema, ScoreSchema, ScoringTableSchema
from ..schemas.queries import CursorQuery
from ..schemas.requests import DiceToScoreSchema, RulesToShowSchema

blp = Blueprint("Rules", __name__, description="The presets, and what a roll is worth.")


@blp.operation("GET /presets", ANYONE, PresetListSchema, query=CursorQuery)
def list_presets(query: dict[str, Any]) -> dict[str, Any]:
    """List the presets with their rules"""
    skip = query.get("cursor", 0)
    presets = [{"name": name, "rules": rules} for name, rules in PRESETS.items()]
    return page(presets[skip:], query, lambda _: skip + query["limit"])


@blp.operation(
    "POST /scores",
    ANYONE,
    ScoreSchema,
    body=DiceToScoreSchema,
    example={"dice": [1, 2, 2, 2, 4, 6]},
)
def score_roll(body: dict[str, Any]) -> dict[str, Any]:
    """Score a roll without a game"""
    options = scoring(body["rules"]).options(body["dice"])
    return {"dice": body["dice"], "farkle": not options, "keep_options": options}


@blp.operation(
    "POST /scoring-tables",
    ANYONE,
    ScoringTableSchema,
    body=RulesToShowSchema,
    example={"rules": {"preset": "nordic"}},
)
def show_scoring_table(body: dict[str, Any]) -> dict[str, Any]:
    """Get the scoring table of any rules, to show to players"""
    rules = body.get("rules", STANDARD)
    return {"rules": rules, "combinations": [row._asdict() for row in scoring_table(rules)]}
