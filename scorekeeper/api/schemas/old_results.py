"""Old results from a spreadsheet: what is asked about a file, and what was read from it."""

from collections import Counter
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from marshmallow import fields, pre_dump

from ...farkle.names import name_key
from ...farkle.old_games import Score, winners_of
from ...spreadsheets.dates import ORDERS
from ...spreadsheets.grid import MOST_COLUMNS
from ...spreadsheets.headings import Role
from ...spreadsheets.reader import ZEROS, OldGame
from ...spreadsheets.results import Results
from ...store.clubs.old_results import began_at
from .fields import Note, QueryChoice, QueryDate, refuse
from .leaderboard import ChoiceList
from .problem import ColumnSchema
from .queries import Query
from .reply_fields import Page, Reply, array, integer, points, text

GAMES_SHOWN = 10


class TimeZone(fields.String):
    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        try:
            zone: tzinfo = UTC if value.upper() == "UTC" else ZoneInfo(value[:100])
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise refuse("This must be an IANA name, like Europe/Oslo.", "unknown_choice") from None
        return zone


class OldResultsQuery(Query):
    dry_run = fields.Boolean(
        load_default=False, metadata={"description": "Read and count, but store nothing."}
    )
    columns = ChoiceList(
        tuple(Role),
        MOST_COLUMNS,
        "What each column holds, from the left. Without it, the server proposes a reading, and "
        "stores it only if nothing in the file speaks against it.",
    )
    dates = QueryChoice(ORDERS, "The order of day, month and year in a date such as 01-02-20.")
    date = QueryDate("The day of the games, for a file that has none.")
    zeros = QueryChoice(ZEROS, "What a 0 under a player's heading means.")
    time_zone = TimeZone(
        metadata={"description": "Whose days and times the file has: an IANA name. UTC by default."}
    )
    file_name = Note("What the list of uploads calls the file.")


class OldTotalSchema(Reply):
    name = text()
    total = points()


class OldGameSchema(Reply):
    name = text(null=True)
    day = text("As the file has it, such as 2019-12-24.")
    began_at = text("An RFC 3339 time, if the file has one.", null=True)
    players = array(OldTotalSchema)
    winners = array(fields.String(), "Their names.")

    @pre_dump
    def work_out(self, game: OldGame, **_: Any) -> dict[str, Any]:
        return {
            "name": game.name,
            "day": game.began.isoformat()[:10],
            "began_at": began_at(game.began) if isinstance(game.began, datetime) else None,
            "players": [score._asdict() for score in game.scores],
            "winners": [score.name for score in winners_of(game.scores)],
        }


class OldRecordSchema(Reply):
    name = text()
    games = integer()
    wins = integer()


class OldResultsSchema(Reply):
    added = integer("Games.")
    skipped = integer("Games that the club counts already, or in which only one had a turn.")
    upload = text("The id that takes these games back. Null if none was stored.", null=True)
    columns = array(ColumnSchema, "How each column was read, from the left.")
    games = array(OldGameSchema, f"The first {GAMES_SHOWN} of the file, as they were read.")
    players = array(fields.String(), "The names that were read.")
    records = array(OldRecordSchema, "Each of those players' games and wins in the whole file.")


def describe(read: Results, added: int, upload: str | None) -> dict[str, Any]:
    """For OldResultsSchema."""

    def people(scores: list[Score]) -> list[str]:
        return [name_key(score.name) for score in scores]

    names = {name_key(score.name): score.name for game in read.games for score in game.scores}
    games = Counter(person for game in read.games for person in people(game.scores))
    wins = Counter(person for game in read.games for person in people(winners_of(game.scores)))
    return {
        "added": added,
        "skipped": len(read.games) - added,
        "upload": upload,
        "columns": [column._asdict() for column in read.columns],
        "games": read.games[:GAMES_SHOWN],
        "players": list(names.values()),
        "records": [{"name": names[it], "games": games[it], "wins": wins[it]} for it in names],
    }


class UploadSchema(Reply):
    id = text()
    file_name = text(null=True)
    created_at = text("An RFC 3339 time. Null for results from before version 2.", null=True)
    games = integer("Those that it added, and that have not been deleted since.")
    first_day = text("Of the oldest of those games. A game with a time has its day in UTC.")
    last_day = text("Of the newest.")


class UploadListSchema(Page):
    items = array(UploadSchema)
