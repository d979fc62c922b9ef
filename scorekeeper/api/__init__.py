"""The HTTP API: a module per resource, on flask-smorest."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import BaseConverter

from ..settings import Settings
from ..store.store import Store
from . import (
    clubs,
    games,
    history,
    insight,
    limits,
    origins,
    pages,
    people,
    play,
    problems,
    rules,
    service,
    streams,
    transfer,
)
from .polls import QuickPolls
from .spec import make_api

# In the order that Swagger UI shows them.
RESOURCES = (play, history, insight, streams, people, rules, transfer, clubs, games, service)


class _IdConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]+"  # nothing else is an id, so nothing else reaches the database


def init_api(app: Flask, settings: Settings, store: Store) -> None:
    app.extensions["settings"], app.extensions["store"] = settings, store
    app.url_map.merge_slashes = False  # or a doubled slash gets a redirect in HTML
    app.url_map.converters["default"] = _IdConverter
    api = make_api(app)
    for resource in RESOURCES:
        api.register_blueprint(resource.blp)
    app.register_blueprint(pages.blp)
    problems.init_app(app)
    origins.init_app(app, settings)
    limits.init_app(app, settings)
    app.wsgi_app = QuickPolls(app.wsgi_app, store.read)  # type: ignore[assignment,method-assign]
    if settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, settings.trusted_proxies, 1, 1)  # type: ignore[method-assign]
