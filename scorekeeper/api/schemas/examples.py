"""The examples of replies in the spec. The engine plays them, so they cannot go out of date."""

from types import SimpleNamespace
from typing import Any

from ...farkle.history import Log
from ...farkle.moves import Roll
from ...farkle.rules import STANDARD
from ...farkle.state import seat
from ...farkle.stats import tally_of
from ...store.games.log import TimedEvent
from .events import EventSchema
from .game import GameSchema
from .statistics import PlayerStatsSchema, figures_of
from .turns import FinishedTurnSchema

_ID, _AT = "q3Vx7kT0bNw5Zr2hYc8LdA", "2026-01-01T19:00:00.000Z"
# Examples for the text fields of the other replies, by the name of the field.
_WORDS = {
    **dict.fromkeys(("id", "game"), _ID),
    **dict.fromkeys(("name", "to"), "Åse"),
    "from": "Aase",
    "game_name": "Cabin",
    "key": "farkle_…",
    "label": "Bo's phone",
    "note": "Head start",
    "image": "data:image/svg+xml;…",
}


def add_examples(schemas: dict[str, Any]) -> None:
    played = _played()
    for name, schema in schemas.items():
        if name in played:
            schema["examples"] = [played[name]]
        elif schema.get("additionalProperties") is not False:  # only requests forbid them
            for field, about in schema["properties"].items():
                if field in _WORDS and "string" in about.get("type", ""):
                    about.setdefault("examples", [_WORDS[field]])


def _played() -> dict[str, Any]:
    log = Log.begin(STANDARD, seat(["Åse", "Bo"]))
    roll = log.enter(Roll((1, 1, 2, 3, 4, 5), bank=True)).event
    waiting = log.enter(Roll((2, 2, 2, 3, 4, 6)))
    record = SimpleNamespace(
        game=waiting.game, event=waiting.event, id=_ID, club=None, created_at=_AT, updated_at=_AT
    )
    game, (turn,) = GameSchema().dump(record), log.sheet()
    return {
        "Game": game,
        "Rules": game["rules"],
        "KeepOption": game["turn"]["keep_options"][0],
        "FinishedTurn": FinishedTurnSchema().dump(turn),
        "Event": EventSchema().dump(TimedEvent(2, _AT, roll)),
        "PlayerStats": PlayerStatsSchema().dump(figures_of(tally_of(turn), player=1)),
    }
