"""A club's named rules. Each set is stored with every option, so no later preset changes it."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from ...farkle.names import name_key
from ...farkle.refusals import NotFound, Refusal
from ...farkle.rules import Rules
from ..clock import now
from ..database import Database
from ..games.codec import decode_rules, encode_rules
from ..ids import new_id
from ..tables import rule_sets
from .existence import check_exists

MOST_RULE_SETS = 50  # of one club


class RuleSet(NamedTuple):
    number: int
    id: str
    name: str
    created_at: str
    rules: Rules


class TooManyRuleSets(Refusal):
    code = "too_many_rule_sets"
    detail = f"A club holds at most {MOST_RULE_SETS} sets of rules. Delete one first."


class RuleSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, club: str) -> list[RuleSet]:
        with self._database.reading() as connection:
            return list(rule_sets_of(connection, club).values())

    def save(self, club: str, name: str, rules: Rules) -> RuleSet:
        """A set of the same name is replaced, and keeps its id."""
        with self._database.writing(club) as connection:
            check_exists(connection, club)
            held = rule_sets_of(connection, club)
            if replaced := held.get(name_key(name)):
                update = rule_sets.update().where(rule_sets.c.id == replaced.id)
                connection.execute(update, {"name": name, "rules": encode_rules(rules)})
            elif len(held) < MOST_RULE_SETS:
                _insert(connection, club, name, rules)
            else:
                raise TooManyRuleSets
            return rule_sets_of(connection, club)[name_key(name)]

    def delete(self, club: str, id: str) -> None:
        deleted = rule_sets.delete().where(rule_sets.c.club == club, rule_sets.c.id == id)
        with self._database.writing(club) as connection:
            if not connection.execute(deleted).rowcount:
                raise NotFound("The club has no set of rules with that id.")


def rule_sets_of(connection: Connection, club: str) -> dict[str, RuleSet]:
    """The oldest first, by the keys of their names."""
    query = select(rule_sets).where(rule_sets.c.club == club).order_by(rule_sets.c.number)
    return {
        row.name_key: RuleSet(row.number, row.id, row.name, row.created_at, decode_rules(row.rules))
        for row in connection.execute(query)
    }


def named_rules_of(connection: Connection, club: str) -> list[tuple[str, Rules]]:
    """The club's sets as another club adopts them."""
    return [(one.name, one.rules) for one in rule_sets_of(connection, club).values()]


def adopt_rule_sets(connection: Connection, club: str, named: Iterable[tuple[str, Rules]]) -> None:
    """Adds another club's sets while there is room, except those whose names are taken."""
    taken = set(rule_sets_of(connection, club))
    for name, rules in named:
        if name_key(name) not in taken and len(taken) < MOST_RULE_SETS:
            taken.add(name_key(name))
            _insert(connection, club, name, rules)


def _insert(connection: Connection, club: str, name: str, rules: Rules) -> None:
    row = {"id": new_id(12), "club": club, "name_key": name_key(name), "name": name}
    connection.execute(
        rule_sets.insert(), row | {"rules": encode_rules(rules), "created_at": now()}
    )
