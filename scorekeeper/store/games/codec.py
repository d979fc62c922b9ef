"""The stored format of events, states, lines and rules.

An event is JSON by field name, as in an export. States and lines are MessagePack arrays, laid out
here and not by the engine's structs. A change of layout needs a new FORMAT and a migration.
"""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import msgpack

from ...farkle.moves import Event
from ...farkle.refusals import Refusal
from ...farkle.rules import Rules
from ...farkle.sheet import Adjustment, FinishedTurn, Line, Lines
from ...farkle.state import FinalRound, Game, Last, Notes, Player, Redoable, Turn, Undoable

FORMAT = 2

Texts = dict[bytes, str]  # names and rules, by their digests


class UnknownFormat(Refusal):
    code = "unknown_format"

    def __init__(self, cause: object) -> None:
        super().__init__(
            f"This game is stored in a way that this release does not know ({cause}). It is "
            "damaged, or was written by a newer release. Nothing has been changed."
        )


class Layout:
    def __init__(self, fields: str) -> None:
        self.fields = fields.split()
        self.values = attrgetter(*self.fields)

    def named(self, values: Sequence[Any]) -> dict[str, Any]:
        if len(values) != len(self.fields):
            raise UnknownFormat(f"{len(values)} fields where it knows {len(self.fields)}")
        return dict(zip(self.fields, values, strict=False))


LAYOUTS: dict[type, Layout] = {
    Game: Layout(
        "rules name players turn last notes final_round undoable redoable "
        "counted next_player_id version lines rematch rejudged rules_changes"
    ),
    Player: Layout("name id total active began played opened farkles_in_a_row reached_at"),
    Turn: Layout("number round player to_come dice_left points taken_over hot_dice roll"),
    Last: Layout("turn player outcome dice keep points change dice_offered"),
    Notes: Layout("declared hot_dice whole_rolls luck rolls earlier_rolls"),
    FinalRound: Layout("started_by remaining"),
    Undoable: Layout("version type player made_in_play"),
    Redoable: Layout("version type player undone_by"),
    FinishedTurn: Layout(
        "number round player outcome points taken_over change "
        "declared hot_dice whole_rolls luck rolls earlier_rolls"
    ),
    Adjustment: Layout("after_turn player change note"),
}
_GAME, _PLAYER = LAYOUTS[Game], LAYOUTS[Player]
_PARTS = {
    "turn": LAYOUTS[Turn],
    "last": LAYOUTS[Last],
    "notes": LAYOUTS[Notes],
    "final_round": LAYOUTS[FinalRound],
    "undoable": LAYOUTS[Undoable],
    "redoable": LAYOUTS[Redoable],
}
# A stored line begins with its kind's place here.
LINES: tuple[Any, ...] = FinishedTurn, Adjustment
_EVENTS: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)


@contextmanager
def reading(format: int) -> Iterator[None]:
    """Wraps the decoding of a row, so that a row which cannot be read whole is refused."""
    if format != FORMAT:
        raise UnknownFormat(f"format {format}")
    try:
        yield
    except (msgspec.MsgspecError, zlib.error, LookupError, TypeError, ValueError) as error:
        raise UnknownFormat(error) from None


def encode_event(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def decode_event(text: str) -> Event:
    return _EVENTS.decode(text)


def encode_rules(rules: Rules) -> str:
    return msgspec.json.encode(rules).decode()


@lru_cache(maxsize=256)
def decode_rules(text: str) -> Rules:
    return msgspec.json.decode(text, type=Rules)


def texts_of(game: Game) -> Texts:
    """The names and changed rules, stored apart because they are long and seldom change."""
    texts = [game.name, _changed_rules(game), *(player.name for player in game.players)]
    return {_digest(text): text for text in texts if text}


def encode_state(game: Game) -> bytes:
    state = _GAME.named(_GAME.values(game))
    rules = _changed_rules(game)
    state["rules"], state["name"] = rules and _digest(rules), game.name and _digest(game.name)
    state["players"] = [(_digest(name), *rest) for name, *rest in map(_PLAYER.values, game.players)]
    for part, layout in _PARTS.items():
        state[part] = state[part] and layout.values(state[part])
    return msgpack.encode(list(state.values()))


def decode_state(data: bytes, first_rules: str, look_up: Callable[[list[bytes]], Texts]) -> Game:
    state = _GAME.named(msgpack.decode(data))
    players = state["players"] = [_PLAYER.named(player) for player in state["players"]]
    digests = [state["rules"], state["name"], *(player["name"] for player in players)]
    texts = look_up([digest for digest in digests if digest])
    state["rules"] = decode_rules(texts[state["rules"]] if state["rules"] else first_rules)
    for named in (state, *players):
        named["name"] = named["name"] and texts[named["name"]]
    for part, layout in _PARTS.items():
        state[part] = state[part] and layout.named(state[part])
    return msgspec.convert(state, Game)


def encode_line(line: Line) -> bytes:
    return msgpack.encode((LINES.index(type(line)), *LAYOUTS[type(line)].values(line)))


def decode_line(data: bytes, total: int = 0) -> Line:
    place, *values = msgpack.decode(data)
    kind = LINES[place]
    line: Line = msgspec.convert({**LAYOUTS[kind].named(values), "total": total}, kind)
    return line


def encode_lines(lines: Lines) -> bytes | None:
    """Compressed, since a correction can replace thousands of lines that are much alike."""
    encoded = {at: encode_line(line) for at, line in lines.items()}
    return zlib.compress(msgpack.encode(encoded)) if lines else None


def decode_lines(data: bytes | None) -> Lines:
    encoded = msgpack.decode(zlib.decompress(data)) if data else {}
    return {at: decode_line(line) for at, line in encoded.items()}


def _changed_rules(game: Game) -> str | None:
    return encode_rules(game.rules) if game.rules_changes else None


@lru_cache(maxsize=4096)
def _digest(text: str) -> bytes:
    # A short digest is enough, since it only has to tell one game's texts apart.
    return hashlib.blake2b(text.encode(), digest_size=6).digest()
