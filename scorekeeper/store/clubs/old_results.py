"""Adding a spreadsheet's games to a club, but for those that it counts already."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from sqlalchemy import Connection, select

from ...farkle.names import name_key
from ...farkle.old_games import log_of
from ...farkle.rules import FEWEST_PLAYERS
from ...spreadsheets.results import OldGame
from ..clock import stamp
from ..database import Database
from ..games.writer import Draft
from ..tables import games, renames, results

AT_A_TIME = 25  # games in one write, which other tables' moves may have to wait for

# A game's day, and each person's total.
Ending = tuple[str, tuple[tuple[str, int], ...]]


def add_old_games(database: Database, club: str, old: Sequence[OldGame], dry_run: bool) -> int:
    """Gives how many are new. If it is cut short, the same call again adds the rest."""
    with database.reading() as connection:
        counted = _Counted(connection, club)
    missing = [(game, copy) for game, copy in counted.numbered(old) if counted.lacks(game, copy)]
    if dry_run:
        return len(missing)
    added = 0
    for first in range(0, len(missing), AT_A_TIME):
        batch = missing[first : first + AT_A_TIME]
        drafts = [_draft(game, club) for game, _ in batch]
        with database.writing(f"import:{club}") as connection:
            counted.catch_up(connection)  # the same file may be on its way in twice
            for (game, copy), draft in zip(batch, drafts, strict=True):
                if counted.lacks(game, copy):
                    draft.insert(connection)
                    added += 1
    return added


def _draft(game: OldGame, club: str) -> Draft:
    log = log_of(game.scores, game.name)
    return Draft(log, club, [stamp(game.began)] * len(log.entries))


class _Counted:
    """How many of the club's counted games have each ending. Merged names are one person."""

    def __init__(self, connection: Connection, club: str) -> None:
        merged = select(renames.c.from_key, renames.c.person_key).where(renames.c.club == club)
        self._people = {row.from_key: row.person_key for row in connection.execute(merged)}
        self._club, self._newest = club, 0
        self._endings: Counter[Ending] = Counter()
        self.catch_up(connection)

    def catch_up(self, connection: Connection) -> None:
        rows = connection.execute(
            select(games.c.number, games.c.created_at, results.c.name_key, results.c.total)
            .join_from(games, results)
            .where(games.c.club == self._club, games.c.number > self._newest)
            .order_by(games.c.number)
        )
        for (number, began_at), seats in groupby(rows, lambda row: row[:2]):
            self._endings[self._ending(began_at, (seat[2:] for seat in seats))] += 1
            self._newest = number

    def numbered(self, old: Sequence[OldGame]) -> list[tuple[OldGame, int]]:
        """Oldest first, each with its number among those that end alike. A repeated row goes."""
        distinct: dict[tuple[Ending, str], OldGame] = {}
        for game in sorted(old, key=lambda game: game.began):
            distinct.setdefault((self._ending_of(game), game.id), game)
        copies: Counter[Ending] = Counter()
        numbered = []
        for (ending, _), game in distinct.items():
            copies[ending] += 1
            numbered.append((game, copies[ending]))
        return numbered

    def lacks(self, game: OldGame, copy: int) -> bool:
        return len(game.scores) >= FEWEST_PLAYERS and self._endings[self._ending_of(game)] < copy

    def _ending_of(self, game: OldGame) -> Ending:
        totals = ((name_key(score.name), score.total) for score in game.scores)
        return self._ending(stamp(game.began), totals)

    def _ending(self, began_at: str, totals: Iterable[tuple[str, int]]) -> Ending:
        people = ((self._people.get(name, name), total) for name, total in totals)
        return began_at[:10], tuple(sorted(people))
