"""Making small spreadsheets, and reading them into values that a test can compare."""

import csv
import io
from datetime import UTC, datetime

import pytest

from scorekeeper.farkle.old_games import winners_of
from scorekeeper.spreadsheets.objections import Unreadable
from scorekeeper.spreadsheets.reader import Answers
from scorekeeper.spreadsheets.results import read_results

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def saved(rows, encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def games_in(file, columns="", **answers):
    """In a file that is given as text, a bar stands for a line break."""
    file = file.replace("|", "\n").encode() if isinstance(file, str) else file
    return read_results(file, columns and columns.split(","), Answers(**answers), NOW).games


def read(file, **told):
    return [
        (game.began.isoformat(), game.name, {one.name: one.total for one in game.scores})
        for game in games_in(file, **told)
    ]


def totals(file, **told):
    return [scores for _, _, scores in read(file, **told)]


def winners(file, **told):
    return ["+".join(it.name for it in winners_of(game.scores)) for game in games_in(file, **told)]


def refusal(file, **told):
    with pytest.raises(Unreadable) as refused:
        games_in(file, **told)
    return refused.value


def objections(file, **told):
    return [(it.code, f"{it.letters}{it.row or ''}") for it in refusal(file, **told).objections]


def proposal(file, **told):
    return ",".join(column.role for column in refusal(file, **told).columns)
