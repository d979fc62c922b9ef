"""What the factory gave the running app."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import current_app

from ...settings import Settings
from ...store.store import Store

T = TypeVar("T")


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def per_app(make: Callable[[], T]) -> T:
    """The running app's one result of this function, made when it is first wanted."""
    made: dict[Any, T] = current_app.extensions.setdefault("made", {})
    return made[make] if make in made else made.setdefault(make, make())
