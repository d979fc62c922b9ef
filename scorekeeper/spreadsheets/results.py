"""The games in a spreadsheet, which has a row for each game or for each player of each game."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from ..farkle.old_games import Score
from ..farkle.rules import FEWEST_PLAYERS
from .cells import plain, total_in
from .checker import Checker
from .dates import readings
from .grid import Fault, Grid, Row, Unreadable, read_grid

MOST_GAMES = 5000

# Headings, as `plain` gives them. Those of our own results file are among them.
_GAME = {"game", "spill"}
_GAME_NAME = {"game_name", "spillnavn"}
_PLAYER = {"name", "navn", "player", "spiller"}
_TOTAL = {"total", "totals", "sum", "totalt", "score", "points", "poeng"}
_RANK = {"rank", "plass"}
_WON = {"won", "vant", "winner", "vinner"}
# A heading that begins with one of these is no player's.
_NO_PLAYER = {
    *(*_GAME, *_TOTAL, *_RANK, *_WON, "winning", "margin", "target", "mål", "players", "spillere"),
    *("#", "no", "nr", "number", "nummer", "id", "round", "runde", "rounds", "runder"),
    *("year", "år", "month", "måned", "week", "uke", "time", "tid", "place", "sted"),
    *("note", "notes", "notat", "comment", "comments", "kommentar", "merknad"),
}

_DID_NOT_PLAY = {"-", "\N{EN DASH}", "\N{EM DASH}"}


class OldGame(NamedTuple):
    began: datetime
    name: str | None
    scores: list[Score]
    id: str = ""  # tells apart two games that ended alike on one day


def read_results(file: bytes, order: str | None, now: datetime) -> list[OldGame]:
    """Every game, or Unreadable with the first faults. `order` is one of ORDERS, if it is known."""
    grid = read_grid(file)
    read = Checker(grid, order, now)
    player, total = grid.column(_PLAYER), grid.column(_TOTAL)
    if player is None or total is None:
        games = list(_row_per_game(grid, read))
    else:
        games = list(_row_per_player(grid, read, player, total))
    if read.faults:
        raise read.refusal()
    if not games:
        raise Unreadable(Fault("no_games", "There are no games below the headings."))
    if len(games) > MOST_GAMES:
        cause = f"A file holds at most {MOST_GAMES} games, not {len(games)}. Send it in parts."
        raise Unreadable(Fault("too_long", cause))
    return games


def _row_per_game(grid: Grid, read: Checker) -> Iterator[OldGame]:
    title, winner = grid.column(_GAME | _GAME_NAME | {"name", "navn"}), grid.column(_WON)
    columns = _players_columns(grid, read, taken={grid.date_column, title, winner})
    names = {column: read.name(grid.header, column) for column in columns}
    read.check_differ((grid.header, column, name) for column, name in names.items())
    for row in grid.rows:
        played = [at for at, cell in row.cells.items() if at in names and cell not in _DID_NOT_PLAY]
        if not played or _is_sum(row, grid):
            continue
        won = read.winners(row, winner, [names[at] for at in played])
        scores = [Score(names[at], read.total(row, at), names[at] in won) for at in played]
        read.check_count(row, len(scores))
        yield OldGame(read.date(row), read.title(row, title), scores)


def _players_columns(grid: Grid, read: Checker, taken: set[int | None]) -> list[int]:
    """A column of words is for notes, unless each has a digit, as mistyped totals do."""
    columns: dict[int, list[str]] = {}
    for row in grid.rows:
        for column, cell in row.cells.items():
            if column not in taken and cell not in _DID_NOT_PLAY:
                columns.setdefault(column, []).append(cell)
    players: list[int] = []
    notes: list[int] = []
    for column, cells in sorted(columns.items()):
        heading = grid.header.cells.get(column)
        has_totals = any(total_in(cell) is not None for cell in cells)
        has_digits = all(re.search(r"\d", cell) for cell in cells)
        if not heading and has_totals:
            row = next(row for row in grid.rows if column in row.cells)
            read.note(row.fault(column, "no_heading", "No player's name stands above this cell."))
        elif heading and _may_be_player(heading):
            (players if has_totals or has_digits else notes).append(column)
    # With so little to go on, words are more likely faulty totals.
    return players + notes if len(players) < FEWEST_PLAYERS or len(grid.rows) == 1 else players


def _row_per_player(grid: Grid, read: Checker, player: int, total: int) -> Iterator[OldGame]:
    id, title, rank, won = map(grid.column, (_GAME, _GAME_NAME, _RANK, _WON))
    games: dict[tuple[datetime, str], list[tuple[Row, Score]]] = {}
    _check_shape(grid, total)
    for row in grid.rows:
        if (player in row.cells or total in row.cells) and not _is_sum(row, grid):
            name, points = read.name(row, player), read.total(row, total)
            score = Score(name, points, read.yes(row, won), read.rank(row, rank))
            game = read.date(row), row.cell(id) or row.cell(title)
            games.setdefault(game, []).append((row, score))
    if read.faults:
        return  # which rows belong together is not known
    ids = Counter(game_id for _, game_id in games)
    for (began, game_id), seats in games.items():
        first, score = seats[0]
        read.check_differ((row, player, score.name) for row, score in seats)
        # Our own file has a lone winner where a game was ended after its first turn.
        if not (len(seats) == ids[game_id] == 1 and first.cell(id) and score.won):
            read.check_count(first, len(seats))
        scores = [score for _, score in seats]
        yield OldGame(began, read.title(first, title), scores, first.cell(id))


def _check_shape(grid: Grid, total: int) -> None:
    """Name and Total may as well be a game's name, and the sum of its players' columns."""
    others = [at for at, heading in grid.header.cells.items() if _may_be_player(heading)]
    for row in grid.rows:
        parts = [points for at in others if (points := total_in(row.cell(at)))]
        if len(parts) >= FEWEST_PLAYERS and sum(parts) == total_in(row.cell(total)):
            cause = "This sums its row. Remove it if each row is a game, or else its parts."
            raise Unreadable(row.fault(total, "unclear_shape", cause))


def _may_be_player(heading: str) -> bool:
    return plain(heading).partition("_")[0].rstrip(".") not in _NO_PLAYER


def _is_sum(row: Row, grid: Grid) -> bool:
    says_so = any(plain(cell) in _TOTAL for cell in row.cells.values())
    return says_so and not readings(row.cell(grid.date_column))
