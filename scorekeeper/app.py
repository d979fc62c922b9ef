"""The application factory."""

import atexit
import json
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response

from .api import init_api
from .settings import Settings
from .store.admin.migration import locate, migrate
from .store.store import Store


class _Response(Response):
    def get_app_iter(self, environ: WSGIEnvironment) -> Iterable[bytes]:
        """Granian sends a list at once, and any other iterable through a slower channel."""
        body = super().get_app_iter(environ)
        return list(body) if self.is_sequence else body


class _App(Flask):
    response_class = _Response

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
