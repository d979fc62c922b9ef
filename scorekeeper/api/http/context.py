"""What the factory gave the running app."""

from flask import current_app

from ...settings import Settings
from ...store.store import Store


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found
