"""The application factory."""

import atexit
import json
from collections.abc import Callable
from typing import Any

from flask import Flask

from .api import init_api
from .settings import Settings
from .store.migration import locate, migrate
from .store.store import Store


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and each decorator would ask again on every request."""
        return func


def create_app(settings: Settings | None = None) -> Flask:
    """An app on a migrated database. With no settings, they are read from the environment."""
    app = _assemble(settings or Settings.from_environment())
    database = app.extensions["store"].database
    migrate(database)
    atexit.register(database.close)  # which leaves SQLite's data in one file
    return app


def _assemble(settings: Settings) -> Flask:
    """An app that has not touched its database."""
    app = _App("scorekeeper", static_folder=None)
    init_api(app, settings, Store(locate(settings.database_url)))
    return app


def openapi_document() -> str:
    spec = _assemble(Settings.from_environment({})).test_client().get("/openapi.json").json
    return json.dumps(spec, indent=2, ensure_ascii=False) + "\n"
