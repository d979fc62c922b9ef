"""What an entry of the log did, in a sentence or two."""

from collections.abc import Callable

from ...farkle import moves
from ...farkle.dice import show
from ...farkle.history import Entry
from ...farkle.sheet import FinishedTurn
from ...farkle.state import TURN_ENDINGS, Game, Last, Outcome
from .formats import listed

Entries = Callable[[int], Entry]  # gives a game's entry with that version

_MOVED = "The later turns went to whoever was then up."


def news(entries: Entries, version: int) -> str:
    event, game, _ = entry = entries(version)
    match event:
        case moves.Undo(undoes=int(taken)):
            return f"Took back: {news(entries, taken)}"
        case moves.Redo(redoes=int(taken)):
            return f"Put back: {news(entries, taken)}"
        case moves.Correct() | moves.InsertTurn() | moves.RemoveTurn():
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


def _correction(before: Game, move: moves.Correction, entry: Entry) -> str:
    game, number = entry.game, moves.turn_of(move)
    player = move.player or 0
    # Dropping later play can undo a player's joining, or their removal.
    name = (game if player in game.seats else before).player(player).name
    if isinstance(move, moves.Correct):
        then, now = before.player(player), game.player(player)
        old = (line for line in entry.replaced.values() if isinstance(line, FinishedTurn))
        was = next((max(turn.change, 0) for turn in old if turn.number == number), move.points)
        said = [
            f"Turn {number} was corrected from {was:,} to {move.points:,}, and {name}'s total "
            f"from {then.total:,} to {now.total:,}."
        ]
    elif isinstance(move, moves.InsertTurn):
        what = f"turn of {move.points:,}" if move.points else "farkle"
        said = [f"A forgotten {what} for {name} became turn {number}."]
        said += [_MOVED] if game.turns_finished > number else []
    else:
        said = [f"Turn {number}, which was {name}'s, was taken out."]
        said += [_MOVED] if game.turns_finished >= number else []
    if move.dropped_from:
        said.append(f"The play after turn {game.turns_finished} was dropped.")
    if move.finish:
        said.append("The game stays finished.")
    return " ".join(said)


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
