"""A club's named rules."""

from flask import Response, g

from ...farkle.rules import house_rules
from ...store.clubs.rule_sets import TooManyRuleSets
from ..auth.access import MEMBER, READER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.paging import page
from ..http.spec import Section
from ..http.writes import Body
from ..schemas.clubs import NewRuleSetSchema, RuleSetListSchema, RuleSetSchema
from ..schemas.queries import CursorQuery

blp = Blueprint("rule_sets", __name__, Section.CLUBS)


@blp.get("/club/rule-sets", access=READER)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, RuleSetListSchema)
def list_rule_sets(query: Body) -> Body:
    """List the club's named rules

    The oldest set comes first. Every phone of the club offers them beside the presets.
    """
    after = query.get("cursor", 0)
    found = [one for one in store().rule_sets.listed(g.key.club) if one.number > after]
    return page(found, query, lambda one: one.number, lambda one: one._asdict())


@blp.post("/club/rule-sets", access=MEMBER, refusals=[TooManyRuleSets])
@blp.arguments(NewRuleSetSchema, example={"name": "Cabin", "rules": {"target": 5000}})
@blp.response(201, RuleSetSchema)
def save_rule_set(body: Body) -> Body:
    """Keep a set of rules under a name

    The rules are a preset and overrides, as for a new game. Posting a name again replaces that set.
    Games that were played under it keep their rules.
    """
    rules = house_rules(**body["rules"])
    return store().rule_sets.save(g.key.club, body["name"], rules)._asdict()


@blp.delete(
    "/club/rule-sets/<id>", access=MEMBER, path={"id": "The set's id, from the list of rule sets."}
)
@blp.response(204)
def delete_rule_set(id: str) -> Response:
    """Delete a set of named rules

    Games that were played under it keep their rules.
    """
    store().rule_sets.delete(g.key.club, id)
    return Response(status=204)
