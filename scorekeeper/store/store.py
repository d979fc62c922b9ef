"""The parts of the store, put together over one database."""

from .board import Board
from .clubs import Clubs
from .database import Database
from .feed import Feed
from .reader import Reader
from .renames import Renames
from .writer import Writer


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.read = Reader(database)
        self.feed = Feed(database, self.read)
        self.write = Writer(database, self.feed)
        self.clubs = Clubs(database)
        self.renames = Renames(database)
        self.board = Board(database, self.read)

    def close(self) -> None:
        self.feed.close()
        self.database.close()
