"""What the chances depend on when a turn begins, and no more, so that answers can be reused."""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar, cast

from msgspec import Struct

from ..rules import STEP, Rules
from ..scoring import scoring, scoring_table
from ..seats import current_turn
from ..state import Game, Player
from .refusals import ChancesUnavailable
from .ways import MOST_ROWS, chances_of_scoring

HIGHEST_TARGET = 50_000

T = TypeVar("T", bound=Hashable)


class ToBeat(Struct, frozen=True):
    """In the final round: the best total among those who have had their last turn."""

    total: int
    holders: tuple[int, ...]


class Position(Struct, frozen=True, cache_hash=True):
    rules: Rules
    seats: tuple[int, ...]
    players: tuple[Player, ...]  # those with a turn to come, in order, from the one who is up
    this_round: int  # how many of them play in this round
    lead: ToBeat | None = None
    leaders: tuple[int, ...] = ()  # in the final round

    @property
    def ids(self) -> tuple[int, ...]:
        """Everyone who can still win."""
        return *(player.id for player in self.players), *(self.lead.holders if self.lead else ())


@lru_cache(maxsize=64)
def check_covered(rules: Rules) -> None:
    for rule in "rounds", "piggyback", "exact_target":
        if getattr(rules, rule):
            raise ChancesUnavailable(rule)
    if any(row.wins for row in rules.combinations):
        raise ChancesUnavailable("combinations", "which has a row that wins at once")
    if rules.target > HIGHEST_TARGET:
        raise ChancesUnavailable("target", f"which is above {HIGHEST_TARGET:,}")
    scoring_at_least = chances_of_scoring(scoring(rules))
    for rule in "opening_minimum", "turn_minimum":
        if scoring_at_least[min(getattr(rules, rule) // STEP, MOST_ROWS)] < 0.005:
            raise ChancesUnavailable(rule, "which hardly any turn meets")
    if scoring_at_least[MOST_ROWS] > 0.15:
        row = max(scoring_table(rules), key=lambda row: row.points / len(row.dice))
        rule = "three_ones" if row.name == "three_alike" else row.name
        raise ChancesUnavailable(rule, f"by which a turn often passes {MOST_ROWS * STEP:,} points")


def position_of(game: Game) -> Position:
    turn, rules = current_turn(game), _shared(game.rules)
    check_covered(rules)
    if not game.final_round:
        this_round = turn.player, *turn.to_come
        order = *this_round, *(id for id in game.seats if id not in this_round)
        players = tuple(_bare(player) for player in map(game.player, order) if player.active)
        count = sum(player.id in this_round for player in players)
        return _shared(Position(rules, game.seats, players, count))
    chasers, ranks = game.final_round.remaining, game.ranks
    done = [player for player in game.players if player.played and player.id not in chasers]
    best = min(done, key=lambda player: ranks[player.id])
    lead = ToBeat(best.total, tuple(p.id for p in done if ranks[p.id] == ranks[best.id]))
    players = tuple(_bare(game.player(id)) for id in chasers)
    return _shared(Position(rules, game.seats, players, len(players), lead, tuple(game.leaders)))


def _bare(player: Player) -> Player:
    opened, streak = player.opened, player.farkles_in_a_row
    return _shared(Player(player.id, "", player.total, opened=opened, farkles_in_a_row=streak))


def _shared(value: T) -> T:
    """One copy of all that are equal, since a review remembers thousands of positions."""
    return cast(T, _first_seen(value))


_first_seen = lru_cache(maxsize=512)(lambda value: value)
