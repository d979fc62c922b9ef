"""What an entry of the log did, in a sentence or two."""

from collections.abc import Callable

from ...farkle import moves
from ...farkle.dice import show
from ...farkle.history import Entry
from ...farkle.sheet import FinishedTurn
from ...farkle.state import TURN_ENDINGS, Game, Last, Outcome
from .formats import listed

Entries = Callable[[int], Entry]  # a game's, by version


def news(entries: Entries, version: int) -> str:
    event, game, _ = entry = entries(version)
    match event:
        case moves.Undo(undoes=int(taken)):
            return f"Took back: {news(entries, taken)}"
        case moves.Redo(redoes=int(taken)):
            return f"Put back: {news(entries, taken)}"
        case moves.Correct():
            return _correction(entries(version - 1).game, event, entry)
        case moves.Join(name, player):
            return f"{name} joined, as player {player}."
        case moves.ChangePlayer(player, name, active):
            did = [f"became {name}" if name else ""]
            did += [] if active is None else ["came back" if active else "sat out"]
            was = entries(version - 1).game.player(player).name
            return f"{was} {listed(did, 'and') or 'stayed the same'}."
        case moves.RemovePlayer(player):
            return f"{entries(version - 1).game.player(player).name} was removed."
        case moves.Adjust(player, points):
            return f"{game.player(player).name}'s total was adjusted by {points:+,}."
        case moves.ChangeGame():
            return "The game was changed."
        case moves.Finish():
            return "The game was ended early."
        case moves.DeclareResult():
            return "Only the totals are known."
    return _in_a_turn(game, game.last) if game.last and isinstance(event, moves.TurnMove) else ""


def _correction(before: Game, move: moves.Correct, entry: Entry) -> str:
    old = (line for line in entry.replaced.values() if isinstance(line, FinishedTurn))
    was = next((max(turn.change, 0) for turn in old if turn.number == move.turn), move.points)
    then, now = (game.player(move.player or 0) for game in (before, entry.game))
    dropped = f" The play after turn {entry.game.turns_finished} was dropped."
    return (
        f"Turn {move.turn} was corrected from {was:,} to {move.points:,}, and {now.name}'s total "
        f"from {then.total:,} to {now.total:,}.{dropped if move.dropped_from else ''}"
    )


def _in_a_turn(game: Game, last: Last) -> str:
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
    return f"{name} {listed(did, 'and')}{number}."
