"""A game at one moment."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .dice import Dice
from .moves import Create, Event, Seat
from .rules import STEP, Rules, Ties
from .scoring import KeepOption, scoring


class Status(StrEnum):
    PLAYING = auto()
    FINAL_ROUND = auto()
    FINISHED = auto()


class Outcome(StrEnum):
    """The result of a move in a turn."""

    ROLLED = auto()
    KEPT = auto()
    HOT_DICE = auto()
    PIGGYBACKED = auto()
    BANKED = auto()
    FARKLE = auto()
    OVERSHOT = auto()
    FORFEITED = auto()
    WON = auto()


TURN_ENDINGS = (Outcome.BANKED, Outcome.FARKLE, Outcome.OVERSHOT, Outcome.FORFEITED, Outcome.WON)


class Player(Struct, frozen=True):
    id: int
    name: str
    total: int = 0
    active: bool = True
    began: bool = False  # has a turn on the sheet
    played: bool = False  # has one that was not forfeited, or a declared result
    opened: bool = False
    farkles_in_a_row: int = 0
    # It breaks ties: the line of the sheet where the total last changed, or a declared rank.
    reached_at: int = 0


class Turn(Struct, frozen=True):
    number: int
    round: int
    player: int
    to_come: tuple[int, ...]  # the players after this one in the round, even those who sit out
    dice_left: int
    points: int = 0
    taken_over: int = 0
    hot_dice: bool = False
    roll: Dice | None = None

    @property
    def begun(self) -> bool:
        return self.roll is not None or self.points > 0

    @property
    def must_keep(self) -> bool:
        """True after a piggyback, until the turn has a keep of its own."""
        return 0 < self.taken_over == self.points


class TurnRoll(NamedTuple):
    dice: Dice | None  # None when only the keep was entered
    keep: Dice | None
    points: int


class Notes(Struct, frozen=True):
    """What the sheet will say of the turn in progress.

    A turn can have any number of rolls, and every state would repeat them all. So only the latest
    few are here, and `earlier_rolls` is the version whose notes have those before them.
    """

    declared: bool = False
    hot_dice: int = 0
    whole_rolls: int = 0
    luck: float = 0.0  # summed over the whole rolls
    rolls: tuple[TurnRoll, ...] = ()
    earlier_rolls: int = 0


class Last(Struct, frozen=True):
    """The latest move in a turn."""

    turn: int
    player: int
    outcome: Outcome
    dice: Dice | None
    keep: Dice | None
    points: int
    change: int = 0
    dice_offered: int = 0  # what a bank left for a piggyback


class Offer(Struct, frozen=True):
    points: int
    dice_left: int


class FinalRound(Struct, frozen=True):
    started_by: int
    remaining: tuple[int, ...]


class Undoable(Struct, frozen=True):
    version: int
    type: str
    player: int | None
    made_in_play: bool  # taking it back would reopen a finished game


class Redoable(Struct, frozen=True):
    version: int
    type: str
    player: int | None
    undone_by: int  # the version of the undo


class Game(Struct, frozen=True):
    rules: Rules
    players: tuple[Player, ...]
    turn: Turn | None
    next_player_id: int
    name: str | None = None
    counted: bool = True
    version: int = 1
    lines: int = 0  # how many finished turns and adjustments the sheet has
    last: Last | None = None
    notes: Notes | None = None
    final_round: FinalRound | None = None
    undoable: Undoable | None = None
    redoable: Redoable | None = None
    rematch: str | None = None
    rejudged: int = 0  # how many entries its corrections, even undone ones, have judged again
    rules_changes: int = 0  # how often the rules were changed, even if that was undone

    @property
    def status(self) -> Status:
        if self.turn is None:
            return Status.FINISHED
        return Status.FINAL_ROUND if self.final_round else Status.PLAYING

    @property
    def totals_only(self) -> bool:
        """Whether only the result is known, so that the game has no turns."""
        return not self.last and self.players[0].played

    @property
    def ranks(self) -> dict[int, int]:
        """Each player's rank, by id. Equals share a rank, as in 1, 1, 3."""
        if self.totals_only:
            return {player.id: player.reached_at for player in self.players}
        by_arrival = self.rules.ties is Ties.FIRST_TO_REACH
        merit = {p.id: (0, -p.total, p.reached_at * by_arrival) for p in self.players}
        if not self.turn and self.last and any(p.played for p in self.players):
            if self.last.outcome is Outcome.WON:
                merit[self.last.player] = (-1, 0, 0)
            # Whoever would win without having played goes below the others.
            best = min(merit[p.id] for p in self.players if p.played)
            unearned = (p.id for p in self.players if not p.played and merit[p.id] <= best)
            merit |= {player: (1, *merit[player][1:]) for player in unearned}
        order = sorted(merit.values())
        return {player: order.index(own) + 1 for player, own in merit.items()}

    @property
    def leaders(self) -> list[int]:
        return [player for player, rank in self.ranks.items() if rank == 1]

    @property
    def winners(self) -> list[int]:
        return [] if self.turn else [p for p in self.leaders if self.player(p).played]

    @property
    def keep_options(self) -> tuple[KeepOption, ...]:
        roll = self.turn and self.turn.roll
        return scoring(self.rules).options(roll) if roll else ()

    @property
    def offer(self) -> Offer | None:
        """What the player who is up may take over from the turn before."""
        turn, last = self.turn, self.last
        if not (turn and last and last.dice_offered and last.outcome is Outcome.BANKED):
            return None
        on_the_board = self.player(turn.player).opened or not self.rules.opening_minimum
        may = on_the_board and turn.player != last.player
        return Offer(last.points, last.dice_offered) if may else None

    @property
    def turns_finished(self) -> int:
        return self.last.turn - (self.last.outcome not in TURN_ENDINGS) if self.last else 0

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple([player.id for player in self.players])

    def player(self, player: int) -> Player:
        return self.players[self.seats.index(player)]

    def with_player(self, player: Player) -> "Game":
        players = [player if seated.id == player.id else seated for seated in self.players]
        return replace(self, players=tuple(players))

    def with_line(self, player: Player, change: int) -> "Game":
        """The game after one more line on the sheet, which changes that player's total."""
        if change:
            player = replace(player, total=player.total + change, reached_at=self.lines + 1)
        return replace(self.with_player(player), lines=self.lines + 1)

    def gap_to_lead(self, player: int) -> int:
        """The change of total that puts the player just ahead; not above 0 for a leader."""
        best_other = max(other.total for other in self.players if other.id != player)
        return best_other + STEP - self.player(player).total

    def needed_to_lead(self, turn: Turn) -> int:
        return max(0, self.gap_to_lead(turn.player) - turn.points)


class Step(NamedTuple):
    """An event, with the game before it and the game after it."""

    before: Game
    event: Event
    after: Game

    @property
    def ended_turn(self) -> bool:
        return self.after.turns_finished > self.before.turns_finished


def seat(names: list[str]) -> Create:
    return Create(tuple(Seat(id, name) for id, name in enumerate(names, 1)), len(names) + 1)


def new_game(rules: Rules, create: Create, name: str | None = None, counted: bool = True) -> Game:
    players = tuple(Player(seated.id, seated.name) for seated in create.players)
    first, *others = (player.id for player in players)
    turn = Turn(1, 1, first, tuple(others), rules.dice_count)
    return Game(rules, players, turn, create.next_player_id, name, counted)
