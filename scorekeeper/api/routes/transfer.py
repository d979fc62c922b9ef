"""A whole game as one file, out and in."""

from typing import Any

from flask import Response, jsonify
from msgspec.structs import asdict, replace

from ...farkle.history import Log
from ...farkle.moves import ChangeGame, Create, Rematch
from ...farkle.refusals import InvalidEntry, Refusal
from ...farkle.rules import house_rules
from ...store.clubs.duplicates import AlreadyCounted
from ...store.games.log import TimedEvent
from ...store.games.writer import Draft
from ..auth.access import ANYONE, GAME_MAKER, callers_club
from ..context import store
from ..http.blueprint import Blueprint
from ..http.spec import Section, headers
from ..http.writes import Body, create
from ..limits.costly import costly
from ..problems import invalid
from ..schemas.fields import Fault
from ..schemas.game import GameSchema
from ..schemas.transfer import EXAMPLE, FORMAT_VERSION, ExportSchema, ImportSchema

blp = Blueprint("transfer", __name__, Section.YOUR_DATA)

_EXPORT = ExportSchema()


@blp.get("/games/<id>/export", access=ANYONE, errors=[429])
@blp.response(200, _EXPORT, headers=headers("Content-Disposition"))
def export_game(id: str) -> tuple[Response, dict[str, str]]:
    """Export a game as one JSON file

    The file holds no game's id, so sharing it gives nobody a way in.
    """
    with costly():
        record = store().read.game(id)
        began = store().read.beginning(record)
        events = [
            timed._replace(event=Rematch()) if isinstance(timed.event, Rematch) else timed
            for timed in store().read.log(record)
        ]
        file = {"format_version": FORMAT_VERSION, "events": events, **asdict(began)}
        saved_as = f"attachment; filename=farkle-{record.created_at[:10]}.json"
        return jsonify(_EXPORT.dump(file)), {"Content-Disposition": saved_as}


@blp.post("/imports", access=GAME_MAKER.counting("imports"), invalid=["invalid_import"])
@blp.arguments(ImportSchema, example=EXAMPLE)
@blp.response(201, GameSchema)
def import_game(file: Body) -> Response:
    """Import an exported file as a new game

    Every entry is played through the rules. If one is refused, nothing is stored. If the club
    already counts a game with the same starting time, players and turns, the new one is not
    `counted`.
    """
    with costly():
        try:
            return create(_draft(file))
        except AlreadyCounted:
            return create(_draft(_never_counted(file)))


def _draft(file: Body) -> Draft:
    times = [timed.at for timed in file["events"]]
    return Draft(_play_through(file), callers_club(), times, imported=True)


def _never_counted(file: Body) -> Body:
    """In every entry, since one more at the end could be undone, or not fit."""
    events = [
        timed._replace(event=replace(timed.event, counted=False))
        if isinstance(timed.event, ChangeGame) and timed.event.counted
        else timed
        for timed in file["events"]
    ]
    return file | {"counted": False, "events": events}


def _play_through(file: Body) -> Log:
    log = None
    for place, timed in enumerate(file["events"]):
        try:
            log = _enter(log, timed, file)
        except Refusal as refusal:
            messages: Any = {"events": {place: Fault(refusal.detail, refusal.code)}}
            raise invalid(messages, **ImportSchema.about_faults(messages)) from None
    assert log
    return log


def _enter(log: Log | None, timed: TimedEvent, file: Body) -> Log:
    version, _, event = timed
    if version != (log.game.version if log else 0) + 1:
        raise InvalidEntry(f"Its version is {version}: an entry is missing or out of place.")
    if log and not isinstance(event, Create):
        log.enter(event)
        return log
    if log or not isinstance(event, Create):
        raise InvalidEntry("A log has one create entry, and that comes first.")
    rules = house_rules(**file["rules"])
    return Log.begin(rules, event, file.get("name"), file.get("counted", True))
