"""A whole game as one file, out and in."""

from typing import Any

import msgspec
from flask import Response

from ...farkle.history import Log
from ...farkle.moves import Create, Event, Rematch
from ...farkle.refusals import Refusal
from ...farkle.rules import Rules
from ...store.writer import Draft
from ..http.access import ANYONE, GAME_MAKER, callers_club
from ..http.blueprint import Blueprint
from ..http.context import store
from ..http.replies import answer
from ..http.spec import Section
from ..http.writes import SHORTEST_CREATION_KEY, idempotency_key
from ..schemas.fields import Fault
from ..schemas.game import GameSchema
from ..schemas.history import shown_event
from ..schemas.transfer import EXAMPLE, FORMAT_VERSION, ExportSchema, ImportSchema, bad_import

blp = Blueprint("transfer", __name__, Section.YOUR_DATA)


@blp.get("/games/<id>/export", access=ANYONE)
@blp.response(200, ExportSchema)
def export_game(id: str) -> tuple[dict[str, Any], dict[str, str]]:
    """Export a game as one JSON file

    The file holds no game's id, so sharing it gives nobody a way in.
    """
    record = store().read.game(id)
    events = [
        shown_event(logged._replace(event=Rematch()) if type(logged.event) is Rematch else logged)
        for logged in store().read.log(record)
    ]
    file = {"format_version": FORMAT_VERSION, "name": record.name, "rules": record.game.rules}
    saved_as = {"Content-Disposition": f"attachment; filename=farkle-{record.created_at[:10]}.json"}
    return {**file, "events": events}, saved_as


@blp.post("/imports", access=GAME_MAKER.counting("imports"))
@blp.arguments(ImportSchema, example=EXAMPLE)
@blp.response(201, GameSchema)
def import_game(body: dict[str, Any]) -> Response:
    """Import an exported file as a new game

    Every entry is played through the rules. If one is refused, nothing is stored.
    """
    times = [entry["at"] for entry in body["events"]]
    draft = Draft(_replay(body["rules"], body["events"]), body.get("name"), callers_club(), times)
    return answer(store().write.create(draft, idempotency_key(SHORTEST_CREATION_KEY)))


def _replay(rules: Rules, entries: list[dict[str, Any]]) -> Log:
    version = 1
    try:
        log = _begin(rules, _event(entries[0], version))
        for version, entry in enumerate(entries[1:], 2):
            _enter(log, _event(entry, version))
    except Refusal as refusal:
        raise bad_import({"events": {version - 1: Fault(refusal.detail, refusal.code)}}) from None
    return log


class _BadEntry(Refusal):
    code = "invalid_entry"


def _event(entry: dict[str, Any], version: int) -> Event:
    if entry["version"] != version:
        raise _BadEntry(f"Its version is {entry['version']}: an entry is missing or out of place.")
    entered = {name: value for name, value in entry.items() if name not in ("version", "at")}
    try:
        event: Event = msgspec.convert(entered, Event)
    except msgspec.ValidationError as error:
        raise _BadEntry(f"This is no {entry['type']} entry: {error}.") from None
    return event


def _begin(rules: Rules, event: Event) -> Log:
    if not isinstance(event, Create):
        raise _BadEntry("A log begins with a create entry.")
    ids = {seat.id for seat in event.players}
    if len(ids) < len(event.players) or any(id >= event.next_player_id for id in ids):
        raise _BadEntry("The players' ids must differ, and lie below next_player_id.")
    return Log(rules, event)


def _enter(log: Log, event: Event) -> None:
    if isinstance(event, Create):
        raise _BadEntry("Only the first entry creates the game.")
    accepted = log.enter(event).event
    for field in ("player", "undoes"):
        given, found = getattr(event, field, None), getattr(accepted, field, None)
        if given not in (None, found):
            raise _BadEntry(f"Played through, its {field} is {found}, not {given}.")
