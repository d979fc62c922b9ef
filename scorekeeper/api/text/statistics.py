"""Each player's figures as a table, for one game or for a club."""

from collections.abc import Iterable, Mapping
from typing import Any

from wcwidth import ljust, width

from ...farkle.state import Game
from ...farkle.stats import Tally, figures

# By heading, the figure that a column holds and its format.
_OF_TURNS = {
    "Turns": ("turns", ","),
    "Farkles": ("farkles", ","),
    "Rate": ("farkle_rate", ".0%"),
    "Average": ("average_turn", ",.0f"),
    "Best": ("best_turn", ","),
    "Hot dice": ("hot_dice", ","),
    "Lost": ("points_lost", ","),
    "Luck": ("luck", "+z,.0f"),
}
_OF_GAMES = {
    "Games": ("games", ","),
    "Wins": ("wins", ","),
    "Share": ("win_rate", ".0%"),
    "Place": ("average_rank", ".1f"),
    "Farkles": _OF_TURNS["Rate"],
    **{heading: _OF_TURNS[heading] for heading in ("Average", "Best", "Luck")},
}


def describe_figures(game: Game, tallies: dict[int, Tally]) -> list[str]:
    players = ({"name": game.player(id).name, **figures(tallies[id])._asdict()} for id in tallies)
    return _table(players, _OF_TURNS)


def describe_leaderboard(standings: Iterable[Mapping[str, Any]]) -> list[str]:
    """The standings are the leaderboard's items, as they would be sent in JSON."""
    lines = _table(standings, _OF_GAMES)
    return lines if lines[1:] else ["There is no finished game to count."]


def _table(players: Iterable[Mapping[str, Any]], columns: dict[str, tuple[str, str]]) -> list[str]:
    rows = [["Player", *columns]]
    for player in players:
        values = ((player[figure], style) for figure, style in columns.values())
        cells = ("-" if value is None else format(value, style) for value, style in values)
        rows.append([player["name"], *cells])
    first, *sizes = (max(map(width, column)) for column in zip(*rows, strict=True))
    return ["  ".join([ljust(name, first), *map(str.rjust, cells, sizes)]) for name, *cells in rows]
