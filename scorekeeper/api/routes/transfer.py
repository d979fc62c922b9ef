"""A whole game as one file, out and in."""

from flask import Response
from msgspec.structs import replace

from ...farkle.moves import ChangeGame
from ...store.clubs import counting_once
from ...store.clubs.counted import began_near
from ...store.clubs.duplicates import AlreadyCounted
from ...store.games.writer import Draft
from ..auth.access import ANYONE, GAME_MAKER, callers_club
from ..context import store
from ..http.blueprint import Blueprint
from ..http.exports import export_of, play_through
from ..http.spec import Section, headers
from ..http.writes import Body, create
from ..limits.costly import costly
from ..schemas.game import GameSchema
from ..schemas.transfer import EXAMPLE, ExportSchema, ImportSchema

blp = Blueprint("transfer", __name__, Section.YOUR_DATA)


@blp.get("/games/<id>/export", access=ANYONE, errors=[429])
@blp.response(200, ExportSchema, headers=headers("Content-Disposition"))
def export_game(id: str) -> Response:
    """Export a game as one JSON file

    The file holds no game's id, so sharing it gives nobody a way in.
    """
    with costly():
        record = store().read.game(id)
        saved_as = {
            "Content-Disposition": f"attachment; filename=farkle-{record.created_at[:10]}.json"
        }
        return Response(export_of(record), headers=saved_as, mimetype="application/json")


@blp.post("/imports", access=GAME_MAKER.counting("imports"), invalid=["invalid_import"])
@blp.arguments(ImportSchema, example=EXAMPLE)
@blp.response(201, GameSchema)
def import_game(file: Body) -> Response:
    """Import an exported file as a new game

    Every entry is played through the rules. If one is refused, nothing is stored. If the club
    already counts a game with the same starting time, players and turns, the new one is not
    `counted`. If the club has the game as an old result, that result stops counting.
    """
    with costly():
        draft = _draft(file)
        try:
            reply = create(draft)
        except AlreadyCounted:
            return create(_draft(_never_counted(file)))
        if draft.club:
            near = began_near(draft.created_at)
            counting_once.after_arrival(store(), draft.club, {draft.id}, near)
        return reply


def _draft(file: Body) -> Draft:
    times = [timed.at for timed in file["events"]]
    return Draft(play_through(file), callers_club(), times, imported=True)


def _never_counted(file: Body) -> Body:
    """Clears `counted` in every entry. One more entry at the end could be undone, or not fit."""
    events = [
        timed._replace(event=replace(timed.event, counted=False))
        if isinstance(timed.event, ChangeGame) and timed.event.counted
        else timed
        for timed in file["events"]
    ]
    return file | {"counted": False, "events": events}
