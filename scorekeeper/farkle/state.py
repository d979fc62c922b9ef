"""A game at one moment.

These values are stored as arrays in field order: add fields at the end, with a default.
"""

from msgspec import Struct
from msgspec.structs import replace

from .dice import Dice
from .moves import Create, Seat
from .rules import STEP, Rules
from .scoring import KeepOption, scoring

STATUSES = ("playing", "final_round", "finished")
ENDINGS = ("banked", "farkle", "overshot", "forfeited")
OUTCOMES = ("rolled", "kept", "hot_dice", *ENDINGS)


class _Stored(Struct, frozen=True, array_like=True):
    pass


class Player(_Stored, frozen=True):
    id: int
    name: str
    total: int = 0
    active: bool = True
    opened: bool = False
    farkles_in_a_row: int = 0
    reached_in_turn: int = 0  # when the total last changed, for breaking ties


class Turn(_Stored, frozen=True):
    number: int
    round: int
    player: int
    dice_left: int
    points: int = 0
    hot_dice: bool = False
    roll: Dice | None = None

    @property
    def begun(self) -> bool:
        return self.roll is not None or self.points > 0


class Last(_Stored, frozen=True):
    turn: int
    player: int
    outcome: str
    dice: Dice | None
    keep: Dice | None
    points: int
    change: int = 0

    @property
    def ended_turn(self) -> bool:
        return self.outcome in ENDINGS


class FinalRound(_Stored, frozen=True):
    started_by: int
    remaining: tuple[int, ...]


class Undoable(_Stored, frozen=True):
    version: int
    type: str
    player: int | None
    made_in_play: bool  # taking it back would reopen a finished game


class Game(_Stored, frozen=True):
    rules: Rules
    players: tuple[Player, ...]
    turn: Turn | None
    next_player_id: int
    version: int = 1
    last: Last | None = None
    final_round: FinalRound | None = None
    undoable: Undoable | None = None
    rematch: str | None = None
    rejudged: int = 0  # entries that corrections have had judged again

    @property
    def status(self) -> str:
        if self.turn is None:
            return "finished"
        return "final_round" if self.final_round else "playing"

    @property
    def ranks(self) -> dict[int, int]:
        by_arrival = self.rules.ties == "first_to_reach"
        standings = {p.id: (-p.total, p.reached_in_turn * by_arrival) for p in self.players}
        order = sorted(standings.values())
        return {player: order.index(standing) + 1 for player, standing in standings.items()}

    @property
    def leaders(self) -> list[int]:
        return [player for player, rank in self.ranks.items() if rank == 1]

    @property
    def winners(self) -> list[int]:
        return [] if self.turn else self.leaders

    @property
    def keep_options(self) -> tuple[KeepOption, ...]:
        roll = self.turn and self.turn.roll
        return scoring(self.rules).options(roll) if roll else ()

    @property
    def turns_finished(self) -> int:
        return self.last.turn - (not self.last.ended_turn) if self.last else 0

    def seat_of(self, player: int) -> int:
        return [seated.id for seated in self.players].index(player)

    def player(self, player: int) -> Player:
        return self.players[self.seat_of(player)]

    def with_player(self, player: Player) -> "Game":
        players = tuple(player if seated.id == player.id else seated for seated in self.players)
        return replace(self, players=players)

    def gap_to_lead(self, player: int) -> int:
        """The change of total that puts the player just ahead; not above 0 for a leader."""
        best_other = max(other.total for other in self.players if other.id != player)
        return best_other + STEP - self.player(player).total

    def needed_to_lead(self, turn: Turn) -> int:
        return max(0, self.gap_to_lead(turn.player) - turn.points)


def seat(names: list[str]) -> Create:
    return Create(tuple(Seat(id, name) for id, name in enumerate(names, 1)), len(names) + 1)


def new_game(rules: Rules, create: Create) -> Game:
    players = tuple(Player(seated.id, seated.name) for seated in create.players)
    return Game(rules, players, Turn(1, 1, players[0].id, rules.dice_count), create.next_player_id)
