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
    turn: int | None  # its number, or None for an adjustment
    outcome: Outcome
    change: int
    total: int


class Row(NamedTuple):
    round: int | None  # None for an adjustment
    note: str | None
    cells: dict[int, Cell]  # by player


def describe_sheet(game: Game, lines: Iterable[Line]) -> list[str]:
    rows, words = list(_rows(game, lines)), HEADINGS["en"]
    totals = [p.total for p in game.players] + [c.total for r in rows for c in r.cells.values()]
    digits = max(len(str(total)) for total in totals)

    number_width = len(f"#{game.turns_finished}")
    score_width = max((len(_score(c)) for r in rows for c in r.cells.values()), default=0)

    def shown(cell: Cell) -> str:
        number = f"#{cell.turn}" if cell.turn else ""
        return f"{number:{number_width}} {_score(cell):>{score_width}}  {cell.total:>{digits}}"

    def cells(row: Row) -> list[str]:
        scores = (shown(row.cells[id]) if id in row.cells else "" for id in game.seats)
        return [str(row.round or "Adj."), *scores]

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
    return [top, rule, *body, *([rule] if body else []), bottom]


def as_cells(game: Game, lines: Iterable[Line], language: str) -> Iterator[list[object]]:
    words = HEADINGS[language]
    pairs = ((player.name, words.players_total.format(player.name)) for player in game.players)
    yield [words.round, *(name for pair in pairs for name in pair)]
    for round, note, cells in _rows(game, lines):
        first = round or (f"{words.adjustment}: {note}" if note else words.adjustment)
        scores = (
            (cells[id].change, cells[id].total) if id in cells else ("", "") for id in game.seats
        )
        yield [first, *(figure for score in scores for figure in score)]
    yield [words.total, *(cell for player in game.players for cell in ("", player.total))]


def _rows(game: Game, lines: Iterable[Line]) -> Iterator[Row]:
    """An adjustment has a row of its own, and so can part a round in two."""
    row: Row | None = None
    seats = game.seats
    for line in lines:
        if line.player not in seats:
            continue  # adjusted, and then removed
        if isinstance(line, Adjustment):
            turn, round, note, outcome = None, None, line.note, Outcome.BANKED
        else:
            turn, round, note, outcome = line.number, line.round, None, line.outcome
        if not (row and round and round == row.round):
            yield from [row] if row else ()
            row = Row(round, note, {})
        row.cells[line.player] = Cell(turn, outcome, line.change, line.total)
    yield from [row] if row else ()


def _score(cell: Cell) -> str:
    if cell.outcome is Outcome.BANKED:
        return f"{cell.change:+}"
    return f"{cell.outcome} {cell.change}" if cell.change else cell.outcome
