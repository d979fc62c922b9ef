"""The game, as every write and read answers with it."""

from typing import Any

from marshmallow import fields
from msgspec import Struct
from msgspec.structs import asdict

from ...farkle.allowed import ACTIONS, allowed, bankable_keeps
from ...farkle.history import undoable
from ...farkle.moves import TYPES
from ...farkle.stakes import stakes_for
from ...farkle.state import OUTCOMES, STATUSES, Game, Turn
from ...store.records import Record
from .fields import (
    Page,
    Reply,
    array,
    boolean,
    integer,
    integers,
    moment,
    nested,
    one_of,
    points,
    text,
)
from .rules import ResolvedRules


class KeepOptionSchema(Reply):
    dice = integers()
    points = points()
    dice_left = integer("The dice to roll after this keep: all of them with hot dice.")


class PlayerSchema(Reply):
    id = integer("Not a seat, and never given out again.")
    name = text()
    total = points()
    rank = integer()
    active = boolean("False while sitting out.")


class TurnSchema(Reply):
    number = integer()
    round = integer()
    player = integer()
    minimum = points("The least that this turn may bank.")
    needed_to_lead = points("What the turn must still gather to put the player alone in front.")
    points = points("Gathered so far, and not yet banked.")
    dice_left = integer()
    hot_dice = boolean()
    roll = integers("The roll that waits for its keep.", null=True)
    keep_options = array(KeepOptionSchema, "Every legal keep of that roll, best first.")
    bankable_keeps = array(fields.List(fields.Integer()), "The keeps that may be banked at once.")


class LastSchema(Reply):
    turn = integer()
    player = integer()
    outcome = one_of(*OUTCOMES)
    dice = integers("Null when no roll was entered.", null=True)
    keep = integers(null=True)
    change = points("What happened to the player's total.")
    points = points("What the turn had gathered.")


class UndoableSchema(Reply):
    version = integer()
    type = one_of(*TYPES)
    player = integer(null=True)


class FinalRoundSchema(Reply):
    started_by = integer()
    remaining = integers("The players who still have their last turn, in order.")


class GameSchema(Reply):
    id = text()
    name = text(null=True)
    version = integer("Rises by one with each accepted write.")
    status = one_of(*STATUSES)
    open = boolean("True when the game belongs to no club, so that its id is enough to score it.")
    rules = ResolvedRules()
    players = array(PlayerSchema, "In seat order.")
    turn = nested(TurnSchema, "Null once the game is over.", null=True)
    last = nested(LastSchema, "The latest move that stands.", null=True)
    allowed = array(one_of(*ACTIONS), "What would be accepted now.")
    undoable = nested(UndoableSchema, "What an undo would take back.", null=True)
    final_round = nested(FinalRoundSchema, null=True)
    winners = integers()
    rematch = text("The id of the game that followed this one.", null=True)
    created_at = moment()
    updated_at = moment()


class GameListSchema(Page):
    items = array(GameSchema)


class PresetSchema(Reply):
    name = text()
    rules = ResolvedRules()


class PresetListSchema(Page):
    items = array(PresetSchema)


class CombinationSchema(Reply):
    name = text("`three_alike`, or the rule that it comes from.", examples=["three_pairs"])
    dice = integers("An example.")
    points = points("What the combination is worth with those dice.")


class ScoringTableSchema(Reply):
    rules = ResolvedRules()
    combinations = array(CombinationSchema)


class ScoreSchema(Reply):
    dice = integers()
    farkle = boolean()
    keep_options = array(KeepOptionSchema, "Every legal keep, best first.")


def shown(record: Record) -> dict[str, Any]:
    """Exactly what GameSchema would dump, so that the busiest reply can skip the dump."""
    game, ranks, taken = record.game, record.game.ranks, undoable(record.game)
    return {
        "id": record.id,
        "name": record.name,
        "version": game.version,
        "status": game.status,
        "open": record.club is None,
        "rules": game.rules,
        "players": [
            {"id": p.id, "name": p.name, "total": p.total, "rank": ranks[p.id], "active": p.active}
            for p in game.players
        ],
        "turn": game.turn and _shown_turn(game, game.turn),
        "last": _fields(game.last),
        "allowed": allowed(game),
        "undoable": taken
        and {"version": taken.version, "type": taken.type, "player": taken.player},
        "final_round": _fields(game.final_round),
        "winners": game.winners,
        "rematch": game.rematch,
        "created_at": record.created_at,
        "updated_at": record.updated_at,
    }


def _fields(value: Struct | None) -> dict[str, Any] | None:
    return asdict(value) if value else None


def _shown_turn(game: Game, turn: Turn) -> dict[str, Any]:
    return {
        "number": turn.number,
        "round": turn.round,
        "player": turn.player,
        "minimum": stakes_for(game.rules, game.player(turn.player)).minimum,
        "needed_to_lead": game.needed_to_lead(turn),
        "points": turn.points,
        "dice_left": turn.dice_left,
        "hot_dice": turn.hot_dice,
        "roll": turn.roll,
        "keep_options": game.keep_options,
        "bankable_keeps": bankable_keeps(game, turn),
    }
