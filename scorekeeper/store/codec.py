"""Events, states and rules as stored text."""

from functools import lru_cache

import msgspec
from msgspec.structs import astuple

from ..farkle.moves import Event
from ..farkle.rules import Rules
from ..farkle.state import Game

FORMAT = 1  # of the `event` and `state` columns

_events: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def encode_state(game: Game) -> str:
    return encode(astuple(game)[1:])  # the rules, which come first, are stored once per game


def decode_state(rules: Rules, text: str) -> Game:
    return msgspec.convert([rules, *msgspec.json.decode(text)], Game)


def decode_event(text: str) -> Event:
    return _events.decode(text)


@lru_cache(maxsize=256)
def decode_rules(text: str) -> Rules:
    return msgspec.json.decode(text, type=Rules)
