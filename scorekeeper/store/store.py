"""The parts of the store, put together over one database."""

from .clubs import Clubs
from .database import Database
from .feed import Feed
from .reader import Reader
from .writer import Writer


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.read = Reader(database)
        self.feed = Feed(database, self.read)
        self.write = Writer(database, self.feed)
        self.clubs = Clubs(database)

    def close(self) -> None:
        self.feed.close()
        self.database.close()
