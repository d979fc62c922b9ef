"""A game in a few lines: what has just happened, what comes next, and the totals."""

from ...farkle.allowed import allowed, bankable_keeps
from ...farkle.dice import Dice, show
from ...farkle.stakes import stakes_for
from ...farkle.state import TURN_ENDINGS, Game, Last, Outcome, Turn

_ENTRIES = {
    "join": "{} joined.",
    "change_player": "The change to {} is made.",
    "remove_player": "The player is removed.",
    "adjust": "{}'s total is adjusted.",
    "change_game": "The game is changed.",
    "correct": "{}'s turn is corrected.",
    "finish": "The game was ended early.",
}


def describe(game: Game) -> list[str]:
    news = [_news(game), _next(game, game.turn) if game.turn else _result(game)]
    return [" ".join(filter(None, news)), _totals(game)]


def _news(game: Game) -> str:
    last, latest, turn = game.last, game.undoable, game.turn
    news = []
    if taken := game.redoable:
        news.append(f"Took back entry {taken.version} ({taken.type.replace('_', ' ')}).")
    elif latest and latest.type in _ENTRIES:
        name = game.player(latest.player).name if latest.player in game.seats else ""
        news.append(_ENTRIES[latest.type].format(name))
    # After other news the latest move is old, unless the turn hangs on it.
    if last and (not news or (turn and turn.begun)):
        news.append(_move(game, last))
    return " ".join(news)


def _move(game: Game, last: Last) -> str:
    name, points = game.player(last.player).name, f"{last.points:,}"
    rolled = f"rolled {show(last.dice)}" if last.dice else ""
    kept = f"kept {show(last.keep)}" if last.keep else ""
    did = {
        Outcome.ROLLED: [rolled],
        Outcome.KEPT: [rolled, kept, f"has {points}"],
        Outcome.HOT_DICE: [rolled, kept, f"has {points} with hot dice"],
        Outcome.PIGGYBACKED: [f"took over {points}"],
        Outcome.BANKED: [rolled, kept, f"banked {points}"],
        Outcome.FARKLE: [
            rolled,
            "farkled",
            f"lost {points}" if last.points else "",
            f"paid a penalty of {-last.change:,}" if last.change else "",
        ],
        Outcome.OVERSHOT: [rolled, kept, f"went past the target with {points}"],
        Outcome.FORFEITED: [f"forfeited {points}"],
        Outcome.WON: [rolled or kept, "won on the spot"],
    }[last.outcome]
    number = f" (turn {last.turn})" if last.outcome in TURN_ENDINGS else ""
    return f"{name} {_listed([part for part in did if part], 'and')}{number}."


def _next(game: Game, turn: Turn) -> str:
    player = game.player(turn.player)
    stakes = stakes_for(game.rules, player)
    needs = f" It takes {stakes.least:,} to bank." if turn.points < stakes.least else ""
    if turn.roll:
        keeps = [f"{_typed(option.dice)} ({option.points:,})" for option in game.keep_options]
        return f"Keep {_listed(keeps, 'or')}.{'' if bankable_keeps(game, turn) else needs}"
    dice = _count(turn.dice_left)
    if turn.begun:
        return f"Roll {dice}, or bank." if "bank" in allowed(game) else f"Roll {dice}.{needs}"
    if offer := game.offer:
        taking = f"take over {offer.points:,} with {_count(offer.dice_left)}"
        return f"{player.name} is up: roll {dice}, or {taking}."
    return f"{player.name} is up: roll {dice}."


def _result(game: Game) -> str:
    names = [game.player(id).name for id in game.winners]
    if not names:
        return "Nobody played a turn, so nobody wins."
    return f"{_listed(names, 'and')} {'share the win' if names[1:] else 'wins'}."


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


def _listed(parts: list[str], last_word: str) -> str:
    return f" {last_word} ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
