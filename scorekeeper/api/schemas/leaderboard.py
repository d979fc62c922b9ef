"""A club's games, taken together."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from marshmallow import fields
from webargs.fields import DelimitedList

from ...farkle.state import Status
from ...store.clubs.leaderboard import Bookmark
from .fields import Moment, Name, QueryChoice, in_backticks, refuse
from .queries import CsvQuery, CursorQuery
from .reply_fields import Page, Reply, array, boolean, integer, moment, number, points, text
from .statistics import FiguresSchema


class DateOrMoment(Moment):
    """Gives a datetime that keeps its offset, which says when the caller's days begin."""

    def __init__(self, description: str) -> None:
        super().__init__(f"{description} An RFC 3339 time, or a date in UTC.")
        self.metadata = {"description": self.metadata["description"], "examples": ["2026-01-01"]}

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            value += "T00:00:00Z"
        # The + of an offset arrives as a space, unless it was escaped.
        value = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:\d\d)$", r"\1+\2", value[:100].upper())
        super()._deserialize(value, attr, data)
        return datetime.fromisoformat(value)


class ChoiceList(DelimitedList):
    """Several choices in one parameter, parted by commas."""

    def __init__(self, choices: Sequence[str], most: int, description: str) -> None:
        self.most = most
        description += f" Any of {in_backticks(choices)}, parted by commas."
        super().__init__(QueryChoice(choices), metadata={"description": description})

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        if not value or value.count(",") >= self.most:
            raise refuse(f"Give 1 to {self.most}, parted by commas.", "wrong_length")
        return super()._deserialize(value, attr, data)  # type: ignore[no-untyped-call]


class BookmarkField(fields.String):
    def __init__(self) -> None:
        super().__init__(metadata={"description": "From the `next` of the page before."})

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        found = re.fullmatch(r"([\dT:.Z-]{24})_(\d{1,15})_(\d\d?)", value, re.ASCII)
        if not found:
            raise refuse("This must come from the `next` of the page before.", "invalid")
        return Bookmark(found[1], int(found[2]), int(found[3]))


class _PeriodQuery(CursorQuery):
    since = DateOrMoment("Only games that began at or after this.")
    until = DateOrMoment("Only games that began before this.")


class _GamesOrResultsQuery(_PeriodQuery):
    cursor = BookmarkField()  # type: ignore[assignment]
    player = Name("Only this player's, whatever the case, and through the club's renames.")


class GamesQuery(_GamesOrResultsQuery):
    status = ChoiceList(tuple(Status), len(Status), "Only games with one of these.")


class LeaderboardQuery(_PeriodQuery, CsvQuery):
    pass


class ResultsQuery(_GamesOrResultsQuery, CsvQuery):
    pass


class RivalsQuery(_PeriodQuery):
    player = Name("Whose rivals, whatever the case, and through the club's renames.", required=True)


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
    wins = integer("A shared win counts for each winner.")
    win_rate = number("Wins per game, from 0 to 1.")
    points = points("The sum of the final totals.")
    average_rank = number()


class LeaderboardSchema(Page):
    items = array(StandingSchema)


class PlayerResultSchema(Reply):
    game = text("Its id.")
    game_name = text(null=True)
    began_at = moment()
    day = text("Of an old result whose time is not known: its day, in every time zone.", null=True)
    name = text()
    rank = integer()
    total = points()
    won = boolean()


class ResultListSchema(Page):
    items = array(PlayerResultSchema)


class KnownPlayerSchema(Reply):
    name = text("As it was spelt in the player's latest game.")
    games = integer("Finished or not, counted or not.")
    last_game_at = moment("When that game began.")


class KnownPlayerListSchema(Page):
    items = array(KnownPlayerSchema)
