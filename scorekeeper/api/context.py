"""What the running app has, and what the present request holds."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Any, TypeVar

from flask import Flask, current_app, g

from ..settings import Settings
from ..store.store import Store

T = TypeVar("T")


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def app_singleton(make: Callable[[], T]) -> T:
    """The running app's one result of this function, made when it is first wanted."""
    made: dict[Any, T] = current_app.extensions.setdefault("made", {})
    return made[make] if make in made else made.setdefault(make, make())


def hold_until_the_reply(place: AbstractContextManager[object]) -> None:
    g.setdefault("held", ExitStack()).enter_context(place)


def init_app(app: Flask) -> None:
    @app.teardown_request
    def let_go(_: BaseException | None) -> None:
        if held := g.pop("held", None):
            held.close()
