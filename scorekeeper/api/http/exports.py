"""A game's export: making one from a stored game, and playing one through the rules."""

from typing import Any

import msgspec

from ...farkle.history import Log
from ...farkle.moves import Create
from ...farkle.refusals import InvalidEntry, Refusal
from ...farkle.rules import house_rules
from ...store.clubs.archives import without_link
from ...store.games.log import TimedEvent
from ...store.games.records import Record
from ..context import store
from ..problems import invalid
from ..schemas.fields import Fault
from ..schemas.transfer import FORMAT_VERSION, ImportSchema
from .writes import Body


def export_of(record: Record) -> bytes:
    """The JSON that ExportSchema describes. That schema would take ten times as long to dump it."""
    began = store().read.beginning(record)
    events = [
        {"version": version, "at": at, **msgspec.to_builtins(without_link(event))}
        for version, at, event in store().read.log(record)
    ]
    file = {"format_version": FORMAT_VERSION, "name": began.name, "counted": began.counted}
    return msgspec.json.encode(file | {"rules": began.rules, "events": events}) + b"\n"


def play_through(file: Body) -> Log:
    """Judges each entry of a file that ImportSchema has loaded."""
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
