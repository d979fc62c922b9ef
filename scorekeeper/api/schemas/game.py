"""The game, as every write and read answers with it."""

from typing import Any

from marshmallow import fields, pre_dump
from msgspec.structs import asdict

from ...farkle.allowed import ACTIONS, allowed, bankable_keeps
from ...farkle.history import redoable, undoable
from ...farkle.moves import TYPES
from ...farkle.old_games import day_of
from ...farkle.seats import current_turn
from ...farkle.stakes import stakes_for
from ...farkle.state import Game, Outcome, Player, Status
from ...store.games.log import TimedEvent
from ...store.games.records import Record
from .events import EventSchema
from .reply_fields import (
    CachedNested,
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
from .rules import KeepOptionSchema, RulesSchema


class PlayerSchema(Reply):
    id = integer("Not a seat, and never given out again.")
    name = text()
    total = points()
    rank = integer()
    active = boolean("False while sitting out.")
    began = boolean("Has a turn on the sheet, and so cannot be removed.")
    played = boolean("Has had a turn that was not forfeited, or a declared result, and so can win.")
    opened = boolean("Has banked, and so met any opening minimum.")
    farkles_in_a_row = integer("Towards a penalty.")
    reached_at = integer("Lower for a total that was reached earlier. It can break ties.")

    @pre_dump
    def add_rank(self, ranked: tuple[Player, int], **_: Any) -> dict[str, Any]:
        return asdict(ranked[0]) | {"rank": ranked[1]}


class OfferSchema(Reply):
    points = points()
    dice_left = integer()


class TurnSchema(Reply):
    number = integer()
    round = integer()
    player = integer()
    to_come = integers("Whose place in this round is still ahead, sitting out or not.")
    offer = nested(OfferSchema, "What a piggyback would take over.", null=True)
    taken_over = points("The part of `points` that came from a piggyback.")
    penalty = points("What a farkle would take off the total.")
    minimum = points("The least that this turn may bank.")
    needed_to_lead = points("What the turn must still gather to put the player alone in front.")
    points = points("Gathered so far, and not yet banked.")
    dice_left = integer()
    hot_dice = boolean()
    roll = integers("The roll that waits for its keep.", null=True)
    keep_options = array(
        CachedNested(KeepOptionSchema), "Every legal keep of that roll, best first."
    )
    bankable_keeps = array(fields.List(fields.Integer()), "The keeps that may be banked at once.")

    @pre_dump
    def work_out(self, game: Game, **_: Any) -> dict[str, Any]:
        turn = current_turn(game)
        stakes = stakes_for(game.rules, game.player(turn.player))
        return asdict(turn) | {
            "offer": game.offer,
            "penalty": stakes.penalty,
            "minimum": stakes.least,
            "needed_to_lead": game.needed_to_lead(turn),
            "keep_options": game.keep_options,
            "bankable_keeps": bankable_keeps(game, turn),
        }


class LastSchema(Reply):
    turn = integer()
    player = integer()
    outcome = one_of(*Outcome)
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
    entry = nested(EventSchema, "The entry of the log that made this version.")
    status = one_of(*Status)
    open = boolean("True when the game belongs to no club, so that its id is enough to score it.")
    counted = boolean("Whether the club's leaderboard counts the game.")
    rules = CachedNested(RulesSchema)
    players = array(CachedNested(PlayerSchema), "In seat order.")
    turn = nested(TurnSchema, "Null once the game is over.", null=True)
    last = nested(LastSchema, "The latest move that stands.", null=True)
    allowed = array(one_of(*ACTIONS), "What would be accepted now.")
    undoable = nested(UndoableSchema, "What an undo would take back.", null=True)
    redoable = nested(UndoableSchema, "What a redo would put back.", null=True)
    final_round = nested(FinalRoundSchema, null=True)
    winners = integers("None while the game is on, nor if no turn was played.")
    rematch = text("The id of the game that followed this one.", null=True)
    created_at = moment()
    updated_at = moment()
    day = text(
        "Of an old result whose time is not known: its day. Show it in place of `created_at`.",
        required=False,
    )

    @pre_dump
    def work_out(self, record: Record, **_: Any) -> dict[str, Any]:
        game, ranks = record.game, record.game.ranks
        day = day_of(game, record.created_at)
        return asdict(game) | {
            **({"day": day} if day else {}),
            "id": record.id,
            "entry": TimedEvent(game.version, record.updated_at, record.event),
            "status": game.status,
            "open": record.club is None,
            "players": [(player, ranks[player.id]) for player in game.players],
            "turn": game.turn and game,
            "allowed": allowed(game),
            "undoable": undoable(game),
            "redoable": redoable(game),
            "winners": game.winners,
            "created_at": record.created_at,
            "updated_at": record.updated_at,
        }


class GameDeletedSchema(Reply):
    deleted = boolean("Always true. The stream ends with this event.")


class GameListSchema(Page):
    items = array(GameSchema)
