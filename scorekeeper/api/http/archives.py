"""A club's archive as a ZIP file: an export of each game, and an index that lists them."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import IO, Any

from marshmallow import Schema, ValidationError

from ...farkle.history import Log
from ...farkle.moves import Rematch
from ...store.clubs.archives import ArchivedGame, BadArchive, Contents, contents_of
from ..context import store
from ..problems import Problem, invalid
from ..schemas.archive import MOST_GAMES, IndexSchema, index_of
from ..schemas.transfer import IMPORT_LIMIT, TOO_NEW, ImportSchema
from .bodies import parse_json
from .exports import export_of, play_through

INDEX = "club.json"
MOST_BYTES = 32 * 2**20
MOST_UNPACKED = 512 * 2**20
# macOS adds a hidden file for each file when it packs an unpacked archive again.
MOST_FILES = 2 * MOST_GAMES + 100

# These unpack no further than they are asked to, which bzip2 and LZMA do not promise.
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_DIRECTORY_ENTRY = b"PK\x01\x02"
# What zipfile raises for damage, for a password, and for features that it lacks.
_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError
_INDEX, _EXPORT = IndexSchema(), ImportSchema()


def write_archive(club: str, file: IO[bytes]) -> None:
    numbers = count(1)

    def pack(game_id: str) -> tuple[str, int]:
        record = store().read.game(game_id)
        name = f"games/{next(numbers):05}-{record.created_at[:10]}.json"
        archive.writestr(name, export_of(record))
        return name, record.game.version

    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(INDEX, index_of(contents_of(store(), club, pack)))


class Archive:
    """An archive that has been sent in. Whatever is wrong with it raises BadArchive.

    Making one checks the index, the sizes and every file's checksum. A game is then unpacked and
    judged only when it is asked for, so that one game at a time is in memory.
    """

    def __init__(self, data: bytes) -> None:
        if data.count(_DIRECTORY_ENTRY) > MOST_FILES:  # opening it would list them all in memory
            raise BadArchive(f"It holds more than {MOST_GAMES} games.", "too_large")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise BadArchive(
                "It is not a ZIP file, or it is cut short. With curl, send it with --data-binary."
            ) from None
        self._folder = self._find_folder()
        self.contents: Contents = self._load(INDEX, _INDEX)
        files = [game.file for game in self.contents.games]
        sizes = (max(about.file_size, about.compress_size) for about in map(self._about, files))
        if sum(sizes) > MOST_UNPACKED:
            detail = f"Unpacked, it is larger than {MOST_UNPACKED // 2**20} MiB."
            raise BadArchive(detail, "too_large")
        for name in files:
            self._unpack(name)

    def read_game(self, game: ArchivedGame, rematch: str | None) -> tuple[Log, Sequence[str]]:
        """The game's log, which links to the rematch with that id, and the times of its entries."""
        file = self._load(game.file, _EXPORT)
        events = file["events"]
        links = [place for place, timed in enumerate(events) if isinstance(timed.event, Rematch)]
        if links:
            events[links[-1]] = events[links[-1]]._replace(event=Rematch(rematch))
        try:
            return play_through(file), [timed.at for timed in events]
        except Problem as problem:
            raise _fault_in(game.file, problem) from None

    def _find_folder(self) -> str:
        """Safari unpacks a download, and packing it again puts all the files in a folder."""
        found = [name for name in self._zip.namelist() if PurePosixPath(name).name == INDEX]
        if len(found) != 1:
            raise BadArchive(f"A club's archive holds one {INDEX}, and this holds {len(found)}.")
        return found[0].removesuffix(INDEX)

    def _about(self, name: str) -> zipfile.ZipInfo:
        try:
            about = self._zip.getinfo(self._folder + name)
        except KeyError:
            raise BadArchive(f"{name} is missing from it.") from None
        if about.file_size > IMPORT_LIMIT:
            detail = f"Unpacked, {name} is larger than {IMPORT_LIMIT // 2**20} MiB."
            raise BadArchive(detail, "too_large")
        if about.compress_type not in _METHODS:
            raise BadArchive(f"{name} is packed by another method than ZIP's usual Deflate.")
        return about

    def _unpack(self, name: str) -> bytes:
        about = self._about(name)
        try:
            with self._zip.open(about) as file:
                return file.read(about.file_size)  # which also bounds a file that lies about it
        except _ZIP_ERRORS:
            raise BadArchive(f"{name} in it is damaged, or needs a password.") from None

    def _load(self, name: str, schema: Schema) -> Any:
        try:
            return schema.load(parse_json(self._unpack(name)))
        except ValidationError as error:
            raise _fault_in(name, invalid(error.messages)) from None
        except Problem as problem:
            raise _fault_in(name, problem) from None


def _fault_in(name: str, problem: Problem) -> BadArchive:
    if TOO_NEW in str(problem):
        return BadArchive(TOO_NEW, "newer_release")
    return BadArchive(f"In {name}: {problem}")
