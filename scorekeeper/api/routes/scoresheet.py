"""The paper sheet: a row per round, and for each player the turn's score and the total."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wcwidth import rjust, width

from ...farkle.sheet import FinishedTurn
from ...farkle.state import Game


def as_text(game: Game, turns: Sequence[FinishedTurn]) -> str:
    totals = [str(player.total) for player in game.players] + [str(turn.total) for turn in turns]
    digits = max(map(len, totals))
    rows = [["Round", *(player.name for player in game.players)]]
    for number, played in _rounds(game, turns):
        cells = (f"{_score(turn)}  {turn.total:>{digits}}" if turn else "" for turn in played)
        rows.append([str(number), *cells])
    rows.append(["Total", *(str(player.total) for player in game.players)])
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    head, *body, foot = (" | ".join(map(rjust, row, widths)) for row in rows)
    rule = "-+-".join("-" * size for size in widths)
    return "\n".join([head, rule, *body, *([rule] if body else []), foot, ""])


def as_rows(game: Game, turns: Sequence[FinishedTurn]) -> Iterator[list[object]]:
    yield ["Round", *(name for p in game.players for name in (p.name, f"{p.name} total"))]
    for number, played in _rounds(game, turns):
        pairs = ((turn.change, turn.total) if turn else ("", "") for turn in played)
        yield [number, *(cell for pair in pairs for cell in pair)]
    yield ["Total", *(cell for player in game.players for cell in ("", player.total))]


def _rounds(
    game: Game, turns: Sequence[FinishedTurn]
) -> Iterator[tuple[int, list[FinishedTurn | None]]]:
    for number, played in groupby(turns, lambda turn: turn.round):
        by_player = {turn.player: turn for turn in played}
        yield number, [by_player.get(player.id) for player in game.players]


def _score(turn: FinishedTurn) -> str:
    if turn.outcome == "banked":
        return f"+{turn.change}"
    return f"{turn.outcome} {turn.change}" if turn.change else turn.outcome
