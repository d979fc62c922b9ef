"""The parts of the store, put together over one database."""

from .clubs.clubs import Clubs
from .clubs.leaderboard import Leaderboard
from .clubs.old_results import OldResults
from .clubs.renames import Renames
from .clubs.rule_sets import RuleSets
from .database import Database
from .games.reader import Reader
from .games.writer import Writer
from .live.feed import Feed


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.read = Reader(database)
        self.feed = Feed(database, self.read)
        self.write = Writer(database, self.feed)
        self.clubs = Clubs(database)
        self.renames = Renames(database)
        self.rule_sets = RuleSets(database)
        self.old_results = OldResults(database, self.write)
        self.leaderboard = Leaderboard(database)

    def close(self) -> None:
        self.feed.close()
        self.database.close()
