"""A game in a few lines: what has just happened, what comes next, and the totals."""

from ...farkle.allowed import allowed, bankable_keeps
from ...farkle.dice import Dice, show
from ...farkle.moves import TurnMove
from ...farkle.stakes import stakes_for
from ...farkle.state import Game, Turn
from .formats import listed
from .news import Entries, news


def describe(game: Game, entries: Entries) -> list[str]:
    said = [news(entries, game.version)]
    if turn := game.turn:
        if turn.begun and not isinstance(entries(game.version).event, TurnMove):
            said.append(_so_far(game, turn))
        said += [_next(game, turn), _on_a_last_turn(game, turn)]
    else:
        said += [_result(game), its_rematch(game)]
    return [" ".join(filter(None, said)), _totals(game)]


def its_rematch(game: Game) -> str:
    return f"The rematch is another game, with the id {game.rematch}." if game.rematch else ""


def players_ids(game: Game) -> str:
    return "Players: " + ", ".join(f"{player.name} (id {player.id})" for player in game.players)


def _so_far(game: Game, turn: Turn) -> str:
    points, roll = f"{turn.points:,}" if turn.points else "", show(turn.roll or ())
    holds = listed([points, roll and f"the roll {roll}"], "and")
    return f"{game.player(turn.player).name} is up, with {holds}."


def _next(game: Game, turn: Turn) -> str:
    player = game.player(turn.player)
    stakes = stakes_for(game.rules, player)
    needs = f" It takes {stakes.least:,} to bank." if turn.points < stakes.least else ""
    if turn.roll:
        keeps = [f"{_typed(option.dice)} ({option.points:,})" for option in game.keep_options]
        return f"Keep {listed(keeps, 'or')}.{'' if bankable_keeps(game, turn) else needs}"
    dice = _count(turn.dice_left)
    if turn.begun:
        return f"Roll {dice}, or bank." if "bank" in allowed(game) else f"Roll {dice}.{needs}"
    if offer := game.offer:
        taking = f"take over {offer.points:,} with {_count(offer.dice_left)}"
        return f"{player.name} is up: roll {dice}, or {taking}."
    return f"{player.name} is up: roll {dice}."


def _on_a_last_turn(game: Game, turn: Turn) -> str:
    player, gap = game.player(turn.player), game.gap_to_lead(turn.player)
    if gap <= 0 or not (game.final_round or turn.round == game.rules.rounds):
        return ""
    stakes = stakes_for(game.rules, player)
    if stakes.room is not None and gap > stakes.room:
        return f"It takes a turn of exactly {stakes.room:,} to draw level."
    needed = max(gap, stakes.least) - turn.points
    if needed <= 0:
        return "That is enough to lead."
    return f"{player.name} needs {needed:,}{' more' if turn.points else ''} to lead."


def _result(game: Game) -> str:
    names = [game.player(id).name for id in game.winners]
    if not names:
        return "Nobody played a turn, so nobody wins."
    return f"{listed(names, 'and')} {'share the win' if names[1:] else 'wins'}."


def _totals(game: Game) -> str:
    turn, rules = game.turn, game.rules
    if not turn:
        heading = "Game over"
    elif game.final_round:
        heading = "Final round"
    elif rules.rounds:
        heading = f"Round {turn.round} of {rules.rounds}"
    else:
        heading = f"Round {turn.round}, to {'exactly ' * rules.exact_target}{rules.target:,}"
    up = turn and turn.player
    totals = (
        f"{'> ' * (p.id == up)}{p.name} {p.total:,}{'' if p.active else ' (sits out)'}"
        for p in game.players
    )
    return f"{heading}:  {'   '.join(totals)}"


def _typed(dice: Dice) -> str:
    return "".join(map(str, dice))


def _count(dice: int) -> str:
    return "1 die" if dice == 1 else f"{dice} dice"
