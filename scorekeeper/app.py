"""The application factory."""

import atexit
import json
import logging

import click
from flask import Flask
from flask.cli import FlaskGroup, run_command

from .api import init_api
from .settings import Settings
from .store.admin.migration import is_older, latest_revision, locate, migrate
from .store.store import Store

log = logging.getLogger(__name__)


def create_app(settings: Settings | None = None) -> Flask:
    """An app on a migrated database. With no settings, they are read from the environment."""
    app = _assemble(settings or Settings.from_environment())
    database = app.extensions["store"].database
    if not _is_only_inspected() and is_older(found := migrate(database)):
        log.warning(
            "Upgraded the database at %s from revision %s to %s. Older releases cannot use it now.",
            database.place,
            found,
            latest_revision(),
        )
    atexit.register(database.close)  # which leaves SQLite's data in one file
    return app


def _is_only_inspected() -> bool:
    """The flask command also loads the app for `flask routes`, `flask shell` and its own help."""
    context = click.get_current_context(silent=True)
    if context is None or not isinstance(context.find_root().command, FlaskGroup):
        return False
    return context.command is not run_command


def _assemble(settings: Settings) -> Flask:
    """An app that has not touched its database."""
    app = Flask("scorekeeper", static_folder=None)
    init_api(app, settings, Store(locate(settings.database_url)))
    return app


def openapi_document() -> str:
    reply = _assemble(Settings.from_environment({})).test_client().get("/openapi.json")
    if reply.status_code != 200:
        raise RuntimeError("The OpenAPI document cannot be built. The cause is logged above.")
    return json.dumps(reply.json, indent=2, ensure_ascii=False) + "\n"
