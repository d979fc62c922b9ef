"""The paper sheet: a row per round, and for each player the turn's score and the total."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wcwidth import rjust, width

from ...farkle.sheet import Adjustment, Line
from ...farkle.state import Game, Outcome


class Headings(NamedTuple):
    round: str
    total: str
    players_total: str
    adjustment: str


HEADINGS = {
    "en": Headings("Round", "Total", "{} total", "Adjustment"),
    "nb": Headings("Runde", "Sum", "{} sum", "Justering"),
}


class Cell(NamedTuple):
    outcome: Outcome
    change: int
    total: int


class Row(NamedTuple):
    round: int | None  # None for an adjustment
    note: str | None
    cells: dict[int, Cell]  # by player


def as_text(game: Game, lines: Iterable[Line]) -> str:
    rows, words = list(_rows(game, lines)), HEADINGS["en"]
    totals = [p.total for p in game.players] + [c.total for r in rows for c in r.cells.values()]
    digits = max(len(str(total)) for total in totals)

    def cells(row: Row) -> list[str]:
        scores = (row.cells.get(id) for id in game.seats)
        shown = (f"{_score(cell)}  {cell.total:>{digits}}" if cell else "" for cell in scores)
        return [str(row.round or "Adj."), *shown]

    head = [words.round, *(player.name for player in game.players)]
    foot = [words.total, *(str(player.total) for player in game.players)]
    sizes = [max(width(top), len(bottom)) for top, bottom in zip(head, foot, strict=True)]
    for row in rows:
        sizes = [max(size, len(cell)) for size, cell in zip(sizes, cells(row), strict=True)]
    rule = "-+-".join("-" * size for size in sizes)
    body = [
        " | ".join(map(str.rjust, cells(row), sizes)) + (f"  {row.note}" if row.note else "")
        for row in rows
    ]
    top, bottom = (" | ".join(map(rjust, row, sizes)) for row in (head, foot))
    return "\n".join([top, rule, *body, *([rule] if body else []), bottom, ""])


def as_cells(game: Game, lines: Iterable[Line], language: str) -> Iterator[list[object]]:
    words = HEADINGS[language]
    pairs = ((player.name, words.players_total.format(player.name)) for player in game.players)
    yield [words.round, *(name for pair in pairs for name in pair)]
    for round, note, cells in _rows(game, lines):
        first = round or (f"{words.adjustment}: {note}" if note else words.adjustment)
        scores = (cells[id][1:] if id in cells else ("", "") for id in game.seats)
        yield [first, *(figure for score in scores for figure in score)]
    yield [words.total, *(cell for player in game.players for cell in ("", player.total))]


def _rows(game: Game, lines: Iterable[Line]) -> Iterator[Row]:
    """So that totals read downwards, a round gets a new row for a player adjusted within it."""
    rows: list[Row] = []
    seated = set(game.seats)
    for line in lines:
        if isinstance(line, Adjustment):
            if line.player in seated:
                cell = Cell(Outcome.BANKED, line.change, line.total)
                rows.append(Row(None, line.note, {line.player: cell}))
            continue
        if not rows or rows[0].round != line.round or any(line.player in r.cells for r in rows):
            yield from rows
            rows = [Row(line.round, None, {})]
        rows[0].cells[line.player] = Cell(line.outcome, line.change, line.total)
    yield from rows


def _score(cell: Cell) -> str:
    if cell.outcome is Outcome.BANKED:
        return f"{cell.change:+}"
    return f"{cell.outcome} {cell.change}" if cell.change else cell.outcome
