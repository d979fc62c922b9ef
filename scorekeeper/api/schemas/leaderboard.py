"""A club's games, taken together."""

import re
from typing import Any

from marshmallow import fields

from ...farkle.state import Status
from ...spreadsheets.dates import ORDERS
from .fields import Moment, Name, QueryChoice
from .queries import CsvQuery, CursorQuery, Query
from .reply_fields import Page, Reply, array, boolean, integer, moment, number, points, text
from .statistics import FiguresSchema


class DateOrMoment(Moment):
    def __init__(self, description: str) -> None:
        super().__init__(f"{description} An RFC 3339 time, or a date in UTC.")
        self.metadata = {"description": self.metadata["description"], "examples": ["2026-01-01"]}

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> str:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            value += "T00:00:00Z"
        # The + of an offset arrives as a space, unless it was escaped.
        value = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:\d\d)$", r"\1+\2", value[:100].upper())
        return super()._deserialize(value, attr, data)


class _PeriodQuery(CursorQuery):
    since = DateOrMoment("Only games that began at or after this.")
    until = DateOrMoment("Only games that began before this.")


class _PlayerQuery(_PeriodQuery):
    player = Name("Only this player's, whatever the case, and through the club's renames.")


class GamesQuery(_PlayerQuery):
    status = QueryChoice(tuple(Status))


class LeaderboardQuery(_PeriodQuery, CsvQuery):
    format = QueryChoice(("json", "csv", "text"), "`csv` gives every row in one file.")


class ResultsQuery(LeaderboardQuery, _PlayerQuery):
    pass


class RivalsQuery(_PeriodQuery):
    player = Name("Whose rivals, whatever the case, and through the club's renames.", required=True)


class OldResultsQuery(Query):
    dry_run = fields.Boolean(
        load_default=False, metadata={"description": "Read and count, but store nothing."}
    )
    dates = QueryChoice(ORDERS, "Whether 01/02/2020 has the day or the month first.")


class OldResultsSchema(Reply):
    added = integer("Games.")
    skipped = integer("Games that the club counts already, or in which only one had a turn.")
    players = array(fields.String(), "The names that were read.")


class RivalSchema(Reply):
    name = text()
    games = integer("That both played in.")
    ahead = integer("In which the player was ranked above this rival.")
    behind = integer()
    level = integer()


class RivalListSchema(Page):
    items = array(RivalSchema)


class StandingSchema(FiguresSchema):
    name = text("As it was spelt in the player's latest game.")
    games = integer()
    wins = integer()
    points = points("The sum of the final totals.")
    average_rank = number()


class LeaderboardSchema(Page):
    items = array(StandingSchema)


class ResultSchema(Reply):
    game = text("Its id.")
    game_name = text(null=True)
    began_at = moment()
    name = text()
    rank = integer()
    total = points()
    won = boolean()


class ResultListSchema(Page):
    items = array(ResultSchema)


class KnownPlayerSchema(Reply):
    name = text("As it was spelt in the player's latest game.")
    games = integer("Finished or not, counted or not.")
    last_game_at = moment("When that game began.")


class KnownPlayerListSchema(Page):
    items = array(KnownPlayerSchema)
