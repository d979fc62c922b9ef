"""The HTTP API: a module per resource, on flask-smorest."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import BaseConverter

from ..settings import Settings
from ..store.store import Store
from . import context, pages, problems
from .auth import origins
from .http import spec
from .limits import rates
from .routes import (
    archive,
    clubs,
    games,
    leaderboard,
    log,
    odds,
    old_results,
    play,
    rule_sets,
    rules,
    service,
    sheets,
    table,
    transfer,
    turns,
)

# In the order that Swagger UI shows them.
RESOURCES = (
    *(games, turns, play, log, sheets, odds, table),
    *(rules, transfer, old_results, archive, clubs, rule_sets, leaderboard, service),
)


class _IdConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]+"  # nothing else is an id, so nothing else reaches the database


def init_api(app: Flask, settings: Settings, store: Store) -> None:
    app.extensions["settings"], app.extensions["store"] = settings, store
    app.url_map.merge_slashes = False  # or a doubled slash gets a redirect in HTML
    app.url_map.converters["default"] = _IdConverter
    spec.publish(app, [resource.blp for resource in RESOURCES])
    app.register_blueprint(pages.blp)
    context.init_app(app)
    problems.init_app(app)
    origins.init_app(app, settings)
    rates.init_app(app, settings)
    if settings.trusted_proxies:
        app.wsgi_app = ProxyFix(  # type: ignore[method-assign]
            app.wsgi_app, x_for=settings.trusted_proxies, x_proto=1, x_host=1, x_prefix=1
        )
