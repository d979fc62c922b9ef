"""What a club's archive holds, and adding such contents to a club.

A game's id is a way into the game, so an archive holds none. It knows each game by its origin: a
hash of the id that the game was first stored under. A game that comes in keeps its origin, and so
is recognised in every later archive.
"""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

from sqlalchemy import Connection, Row, select

from ...farkle.history import Log
from ...farkle.moves import Event, Move, Rematch
from ...farkle.refusals import NotFound, Refusal
from ...farkle.rules import Rules
from ..database import Database, Unavailable
from ..games.records import LATEST_VERSION
from ..games.writer import Draft, Guards, TimedMove
from ..store import Store
from ..tables import games, uploaded_games
from . import counting_once
from .counted import CountedGames, Twins
from .existence import check_exists
from .renames import adopt_renames, renames_of
from .rule_sets import adopt_rule_sets, named_rules_of

TAKEN_BACK_AT_A_TIME = 5  # games in one write

_UPLOAD = uploaded_games.c["upload", "file_name", "uploaded_at"]
_GAMES = (
    select(*games.c["number", "id", "origin", "rematch_of"], LATEST_VERSION.label("version"))
    .add_columns(*_UPLOAD)
    .outerjoin_from(games, uploaded_games)
    .order_by(games.c.number)
)


class ArchivedGame(NamedTuple):
    origin: str
    file: str  # the name of its export in the archive
    entries: int  # in its log
    rematch_of: str | None = None  # the origin of the game before it
    upload: dict[str, Any] | None = None  # its row of `uploaded_games`, if it has one


class Contents(NamedTuple):
    name: str
    games: list[ArchivedGame]
    renames: list[tuple[str, str]]
    rule_sets: list[tuple[str, Rules]]


class BadArchive(Exception):
    """The message is for the user, and `code` says which kind of fault it is."""

    def __init__(self, detail: str, code: str = "damaged") -> None:
        super().__init__(detail)
        self.code = code


# Reads a game's file, and gives its log with the time of each entry. The second argument is the
# id that the log is to give its rematch. It raises BadArchive.
ReadGame = Callable[[ArchivedGame, str | None], tuple[Log, Sequence[str]]]


def contents_of(store: Store, club: str, pack: Callable[[str], tuple[str, int]]) -> Contents:
    """`pack` writes the export of the game with that id, and gives its file and its entries."""
    with store.database.reading() as connection:
        merged_names = renames_of(connection, club)
        named = named_rules_of(connection, club)
        held = HeldGames(connection, club).by_origin
    files = {}
    for origin, row in held.items():
        with suppress(NotFound):  # it has been deleted meanwhile
            files[origin] = pack(row.id)
    origins = {held[origin].id: origin for origin in files}
    archived = [
        ArchivedGame(origin, *files[origin], origins.get(row.rematch_of), _upload_of(row))
        for origin, row in held.items()
        if origin in files
    ]
    about, _ = store.clubs.with_game_count(club)  # last, as it fails if the club has ended
    return Contents(about.name, archived, merged_names, named)


def add_contents(store: Store, club: str, contents: Contents, read: ReadGame) -> int:
    """Gives the number of games that were added or brought up to date.

    Each game is a write of its own, so that no table waits for the archive. If the work is cut
    short, the same call adds the rest. If a game is refused, all that was added is taken out again.
    """
    evenings = _evenings(contents.games)
    with store.database.writing(club) as connection:
        check_exists(connection, club)
        # Before the games, as only the club's own games can speak against a rename.
        new_renames = adopt_renames(connection, club, contents.renames)
    intake = _Intake(store, club, contents, read)
    try:
        for evening in evenings:
            intake.add_evening(evening)
    except BadArchive:
        intake.take_back()
        for rename_id in new_renames:
            with suppress(NotFound):
                store.renames.take_back(club, rename_id)
        raise
    with store.database.writing(club) as connection:
        check_exists(connection, club)
        adopt_rule_sets(connection, club, contents.rule_sets)
    updated = intake.update_games()
    with store.database.reading() as connection:
        arrived = HeldGames(connection, club).ids_of(contents.games)
    counting_once.after_arrival(store, club, arrived)
    return len(intake.added) + updated


class HeldGames:
    """The games that a club holds, by their origins."""

    def __init__(self, connection: Connection, club: str) -> None:
        self.by_origin: dict[str, Row[Any]] = {}
        self._club, self._newest = club, 0
        self.catch_up(connection)

    def catch_up(self, connection: Connection) -> None:
        newer = _GAMES.where(games.c.club == self._club, games.c.number > self._newest)
        for row in connection.execute(newer):
            origin = row.origin or _hash(row.id)
            while origin in self.by_origin:  # a merge has brought a game and its copy together
                origin = _hash(origin + row.id)
            self.by_origin[origin], self._newest = row, row.number

    def ids_of(self, archived: list[ArchivedGame]) -> set[str]:
        """The club's ids for those of the games that it holds."""
        held = self.by_origin
        return {held[game.origin].id for game in archived if game.origin in held}


class _Intake:
    """One archive's games on their way into a club."""

    def __init__(self, store: Store, club: str, contents: Contents, read: ReadGame) -> None:
        self._store, self._club, self._read = store, club, read
        self.added: list[str] = []
        self._behind: list[tuple[ArchivedGame, str, str | None]] = []  # with its id and rematch
        with store.database.reading() as connection:
            self._held = HeldGames(connection, club)
            self._counted = CountedGames(connection, club)
            counted = self._counted.read(connection)
        same = self._held.ids_of(contents.games)
        # They may have come from the same club another way, such as in exports or a spreadsheet.
        self._others = Twins(game for game in counted if game.id not in same)

    def add_evening(self, evening: list[ArchivedGame]) -> None:
        """The last game goes in first, so that no game links to a rematch that is not there yet."""
        rematch: str | None = None
        all_new = True
        for game in reversed(evening):
            held = self._held.by_origin.get(game.origin)
            if not held:
                rematch = self._add(game, rematch)
                continue
            if held.version < game.entries:
                self._read(game, None)  # so that a fault is found while all can be taken back
                # Only new games may come to follow it, or an edited file could close a circle.
                self._behind.append((game, held.id, rematch if all_new else None))
            rematch, all_new = None if held.rematch_of else held.id, False

    def take_back(self) -> None:
        earlier_first = self.added[::-1]
        self._store.write.delete_many(earlier_first, TAKEN_BACK_AT_A_TIME)

    def update_games(self) -> int:
        """Adds the entries that games have gained since an earlier archive, and counts those."""
        updated = 0
        for behind in self._behind:
            with suppress(Refusal):  # it has been played on or deleted just now
                updated += self._update(*behind)
        return updated

    def _add(self, game: ArchivedGame, rematch: str | None) -> str | None:
        """Gives the new game's id, or None if the club turns out to have the game."""
        log, times = self._read(game, rematch)
        if log.game.counted and not log.game.turn:
            result = self._counted.describe(log.game, times[0])
            if self._others.pair(result, result.is_old_result):
                return None
        draft, database = Draft(log, self._club, times), self._store.database
        with database.writing(f"import:{self._club}") as connection:
            check_exists(connection, self._club)
            self._held.catch_up(connection)
            if game.origin in self._held.by_origin:
                raise Unavailable("the same archive is being added by another request")
            number = draft.insert(connection).number
            own = games.update().where(games.c.number == number)
            connection.execute(own, {"origin": game.origin})
            if game.upload:
                connection.execute(uploaded_games.insert(), game.upload | {"game": number})
            if log.game.rematch:
                _link(database, connection, draft.id, log.game.rematch)
        self.added.append(draft.id)
        return draft.id

    def _update(self, game: ArchivedGame, game_id: str, rematch: str | None) -> bool:
        """A game that has gone another way in this club is left as it is."""
        store, (log, times) = self._store, self._read(game, rematch)
        events = [entry.event for entry in log.entries]
        record = store.read.game(game_id)
        stored = [without_link(timed.event) for timed in store.read.log(record)]
        if len(stored) >= len(events) or stored != list(map(without_link, events[: len(stored)])):
            return False
        later = zip(events[len(stored) :], times[len(stored) :], strict=True)
        moves = [TimedMove(cast(Move, event), at) for event, at in later]
        written = store.write.submit_long(game_id, moves, Guards(expected_version=len(stored)))
        before, after = record.game.rematch, written.record.game.rematch
        if before != after:
            with store.database.writing(before or game_id) as connection:
                connection.execute(games.update().where(games.c.id == before), {"rematch_of": None})
                if after:
                    _link(store.database, connection, game_id, after)
        return True


def without_link(event: Event) -> Event:
    """The event as an export has it, where a rematch has no id."""
    return Rematch() if isinstance(event, Rematch) else event


def _link(database: Database, connection: Connection, game_id: str, rematch: str) -> None:
    database.lock(connection, rematch)
    unlinked = games.update().where(games.c.id == rematch, games.c.rematch_of.is_(None))
    if not connection.execute(unlinked, {"rematch_of": game_id}).rowcount:
        raise Unavailable("a rematch was deleted or linked while its archive was being added")


def _evenings(archived: list[ArchivedGame]) -> list[list[ArchivedGame]]:
    """Each game that follows no other, with its rematches in order."""
    if len({game.origin for game in archived}) < len(archived):
        raise BadArchive("Its list of games has a game twice.")
    rematches = {game.rematch_of: game for game in archived if game.rematch_of}
    evenings = [[game] for game in archived if not game.rematch_of]
    for evening in evenings:
        while rematch := rematches.get(evening[-1].origin):
            evening.append(rematch)
    if sum(map(len, evenings)) < len(archived):
        raise BadArchive("In its list of games, the rematches do not follow one another.")
    return evenings


def _upload_of(row: Row[Any]) -> dict[str, Any] | None:
    return {column.name: getattr(row, column.name) for column in _UPLOAD} if row.upload else None


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
