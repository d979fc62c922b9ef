"""Adding a spreadsheet's games to a club as one upload, and finding that upload again."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ...farkle.names import name_key
from ...farkle.old_games import NO_TIME, log_of
from ...farkle.refusals import NotFound
from ...farkle.rules import FEWEST_PLAYERS
from ...spreadsheets.dates import When
from ...spreadsheets.reader import OldGame
from ..clock import now, stamp
from ..database import Database
from ..games.writer import Draft, Writer
from ..tables import games, uploaded_games
from .counted import CountedGames, Totals
from .existence import check_exists

AT_A_TIME = 25  # games in one write, which other tables' moves may have to wait for
DAWN = 6  # a game that began before this hour may have been written under the day before


class Upload(NamedTuple):
    id: str
    file_name: str | None
    created_at: str | None
    games: int
    first_day: str
    last_day: str


class OldResults:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database, self._writer = database, writer

    def count_new(self, club: str, old: Sequence[OldGame], zone: tzinfo) -> int:
        with self._database.reading() as connection:
            return len(_Counted(connection, club, zone).lacking(old))

    def add(
        self, club: str, old: Sequence[OldGame], zone: tzinfo, upload: str, file_name: str | None
    ) -> int:
        """Adds the games that the club does not count yet, and gives how many the upload has.

        If it is cut short, the same call again adds the rest.
        """
        with self._database.reading() as connection:
            counted = _Counted(connection, club, zone)
        new = sorted(counted.lacking(old), key=lambda game: began_at(game.began))
        about = {"upload": upload, "file_name": file_name, "uploaded_at": now()}
        for first in range(0, len(new), AT_A_TIME):
            batch = new[first : first + AT_A_TIME]
            drafts = {id(game): _draft(game, club) for game in batch}
            with self._database.writing(f"import:{club}") as connection:
                check_exists(connection, club)
                counted.catch_up(connection)  # the same file may be on its way in twice
                for game in counted.lacking(batch):
                    record = drafts[id(game)].insert(connection)
                    connection.execute(uploaded_games.insert(), about | {"game": record.number})
                    counted.newest = record.number  # so that an equal game of this file counts too
        return len(self._games_of(club, upload))

    def uploads(self, club: str, skip: int, limit: int) -> list[Upload]:
        """The latest first."""
        own, day = uploaded_games.c, func.substr(games.c.created_at, 1, 10)
        about = own.upload, func.min(own.file_name), func.min(own.uploaded_at)
        query = (
            select(*about, func.count(), func.min(day), func.max(day))
            .join_from(uploaded_games, games)
            .where(games.c.club == club)
            .group_by(own.upload)
            .order_by(func.min(own.uploaded_at).desc().nulls_last(), func.max(own.game).desc())
        )
        with self._database.reading() as connection:
            return [Upload(*row) for row in connection.execute(query.offset(skip).limit(limit))]

    def take_back(self, club: str, upload: str) -> None:
        """Deletes the upload's games. If it is cut short, the same call again deletes the rest."""
        ids = self._games_of(club, upload)
        if not ids:
            raise NotFound("The club has no upload with that id. It may have been taken back.")
        self._writer.delete_many(ids, AT_A_TIME)

    def _games_of(self, club: str, upload: str) -> Sequence[str]:
        """Newest first, which is the order in which games must be locked."""
        query = select(games.c.id).join_from(uploaded_games, games).order_by(games.c.number.desc())
        query = query.where(uploaded_games.c.upload == upload, games.c.club == club)
        with self._database.reading() as connection:
            return connection.scalars(query).all()


def began_at(when: When) -> str:
    """As it is stored. A time that would be taken for a day without one moves a millisecond."""
    if not isinstance(when, datetime):
        return f"{when}{NO_TIME}"
    return stamp(when + timedelta(milliseconds=stamp(when).endswith(NO_TIME)))


def _draft(game: OldGame, club: str) -> Draft:
    log = log_of(game.scores, game.name)
    return Draft(log, club, [began_at(game.began)] * len(log.entries))


class _Counted:
    """The club's counted games, by their totals and their day in the file's time zone."""

    def __init__(self, connection: Connection, club: str, zone: tzinfo) -> None:
        self._games, self._zone, self.newest = CountedGames(connection, club), zone, 0
        # By the totals, the day, and whether the game began before dawn.
        self._unmatched: Counter[tuple[Totals, date, bool]] = Counter()
        self.catch_up(connection)

    def catch_up(self, connection: Connection) -> None:
        """Takes in the games that were stored after `newest`."""
        for game in self._games.read(connection, games.c.number > self.newest):
            began = date.fromisoformat(game.day) if game.day else game.began
            self._unmatched[game.totals, *self._day(began)] += 1
            self.newest = game.number

    def lacking(self, old: Sequence[OldGame]) -> list[OldGame]:
        """Those that match no counted game. Each counted game matches at most one."""
        left = [game for game in old if len(game.scores) >= FEWEST_PLAYERS]
        # Every game looks on its own day, before any looks in the night that followed.
        for days_later, early in (0, False), (0, True), (1, True):
            left = [game for game in left if not self._match(game, days_later, early)]
        return left

    def _match(self, game: OldGame, days_later: int, early: bool) -> bool:
        totals = self._games.totals((name_key(score.name), score.total) for score in game.scores)
        day, _ = self._day(game.began)
        key = totals, day + timedelta(days_later), early
        found = self._unmatched[key] > 0
        if found:
            self._unmatched[key] -= 1
        return found

    def _day(self, began: When) -> tuple[date, bool]:
        if not isinstance(began, datetime):
            return began, False
        # An imported game can have any time, and one at the end of the calendar has no local day.
        local = began.astimezone(self._zone if 1 < began.year < 9999 else UTC)
        return local.date(), local.hour < DAWN
