"""Each player's figures as a table."""

from wcwidth import ljust, width

from ...farkle.state import Game
from ...farkle.stats import Tally

_COLUMNS = {
    "Turns": ("turns", ","),
    "Farkles": ("farkles", ","),
    "Rate": ("farkle_rate", ".0%"),
    "Average": ("average_turn", ",.0f"),
    "Best": ("best_turn", ","),
    "Hot dice": ("hot_dice", ","),
    "Lost": ("points_lost", ","),
    "Luck": ("luck", "+,.0f"),
}


def describe_figures(game: Game, tallies: dict[int, Tally]) -> list[str]:
    rows = [["Player", *_COLUMNS]]
    for player, tally in tallies.items():
        figures = ((getattr(tally, figure), style) for figure, style in _COLUMNS.values())
        cells = ("-" if figure is None else format(figure, style) for figure, style in figures)
        rows.append([game.player(player).name, *cells])
    first, *sizes = (max(map(width, column)) for column in zip(*rows, strict=True))
    return ["  ".join([ljust(name, first), *map(str.rjust, cells, sizes)]) for name, *cells in rows]
