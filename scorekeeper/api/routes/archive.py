"""A whole club as one file, out and in."""

import time
from collections.abc import Sequence
from functools import partial

from flask import Response, g

from ...farkle.history import Log
from ...store.clock import now
from ...store.clubs.archives import ArchivedGame, BadArchive, ReadGame, add_contents
from ..auth.access import OWNER
from ..context import store
from ..http.archives import MOST_BYTES, Archive, write_archive
from ..http.blueprint import Blueprint
from ..http.downloads import download
from ..http.spec import Section
from ..http.writes import Body
from ..limits import rates
from ..limits.costly import costly
from ..problems import Problem, unavailable
from ..schemas.archive import ArchiveAddedSchema

blp = Blueprint("archive", __name__, Section.YOUR_DATA)

MOST_SECONDS = 600  # of processor time, for the games that one request adds


@blp.get("/club/archive", access=OWNER, formats=["zip"])
@blp.response(200)
def get_archive() -> Response:
    """Download the whole club as one ZIP file

    It holds an export of each game, which rematch followed which, the renames and the named rules.
    It holds no key and no game's id, so it gives nobody a way in.
    """
    name = f"farkle-club-{now()[:10]}.zip"
    with costly(archive=True):
        return download(partial(write_archive, g.key.club), name, "application/zip")


@blp.post("/club/archive", access=OWNER.counting("imports"), invalid=["invalid_archive"])
@blp.raw_body("application/octet-stream", most_bytes=MOST_BYTES)
@blp.response(200, ArchiveAddedSchema)
def add_archive(file: bytes) -> Body:
    """Add an archive to the club

    The body is a file from `GET /club/archive`, of any club on any server. Each game is played
    through the rules and gets a new id. Games that the club has are skipped, so the file can be
    sent again. If any part of it is refused, nothing is added. A large archive takes minutes, while
    the number of games in `GET /club` shows how far it has come.
    """
    with costly(archive=True):
        try:
            archive = Archive(file)
            added = add_contents(store(), g.key.club, archive.contents, _within_limits(archive))
        except BadArchive as error:
            errors = [{"pointer": "", "code": error.code, "detail": str(error)}]
            detail = f"The archive is refused, and nothing was added. {error}"
            raise Problem(422, "invalid_archive", detail, errors=errors) from None
    return {"added": added, "skipped": len(archive.contents.games) - added}


def _within_limits(archive: Archive) -> ReadGame:
    """A small file can hold hours of work, so the limits are checked again before each game."""
    deadline = time.thread_time() + MOST_SECONDS

    def read_game(game: ArchivedGame, rematch: str | None) -> tuple[Log, Sequence[str]]:
        rates.check_stored()
        if time.thread_time() > deadline:
            raise unavailable("Part of the archive is added. Send it again to add the rest.", 5)
        return archive.read_game(game, rematch)

    return read_game
