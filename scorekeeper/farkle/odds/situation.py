"""What the chances depend on when a turn begins, and no more, so that answers can be reused."""

from msgspec import Struct

from ..rules import Rules
from ..seats import current_turn
from ..state import Game, Player
from .coverage import check_covered


class ToBeat(Struct, frozen=True):
    """In the final round: the best total among those who have had their last turn."""

    total: int
    holders: tuple[int, ...]


class Situation(Struct, frozen=True, cache_hash=True):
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


def situation_of(game: Game) -> Situation:
    turn, rules = current_turn(game), game.rules
    check_covered(rules)
    if not game.final_round:
        this_round = turn.player, *turn.to_come
        order = *this_round, *(id for id in game.seats if id not in this_round)
        players = tuple(_bare(player) for player in map(game.player, order) if player.active)
        count = sum(player.id in this_round for player in players)
        return Situation(rules, game.seats, players, count)
    chasers, ranks = game.final_round.remaining, game.ranks
    done = [player for player in game.players if player.played and player.id not in chasers]
    best = min(done, key=lambda player: ranks[player.id])
    lead = ToBeat(best.total, tuple(p.id for p in done if ranks[p.id] == ranks[best.id]))
    players = tuple(_bare(game.player(id)) for id in chasers)
    return Situation(rules, game.seats, players, len(players), lead, tuple(game.leaders))


def _bare(player: Player) -> Player:
    opened, streak = player.opened, player.farkles_in_a_row
    return Player(player.id, "", player.total, opened=opened, farkles_in_a_row=streak)
