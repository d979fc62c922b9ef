"""The OpenAPI document, and Swagger UI on top of it."""

import json
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import cache, partial
from importlib.metadata import version
from importlib.resources import files

import flask_smorest
from flask import Flask, Response, request

from ..auth.access import SCHEME
from ..context import settings
from ..schemas.examples import add_examples
from ..schemas.problem import ProblemSchema
from . import operations
from .operations import Json
from .operations import headers as headers

_DESCRIPTION = """\
Keeps the score of Farkle played with real dice. The server never rolls.

To try it, run **Start a game** and go down the **Play** section: its examples play a few turns.
At `/docs` the game's id is filled in for you. {keys}

A write answers with the whole game, or changes nothing and answers with an RFC 9457 problem whose
`code` is stable. With `format=text` a game or a problem comes as a few lines for a person.
"""
_NO_KEY = "No key is needed for that."
_SIGN_UP = """This server needs a key first: **Authorize** with your club's, or
with the sign-up key and then run **Make a club**."""
_KEY_OR_NONE: list[Json] = [{SCHEME: []}, {}]


class Section(Enum):
    """The spec's tags, in the order shown. Generated clients name their modules after them."""

    PLAY = "Play"
    HISTORY = "History"
    STATISTICS = "Statistics"
    LIVE = "Live"
    TABLE = "Table"
    RULES = "Rules"
    YOUR_DATA = "Your data"
    CLUBS = "Clubs"
    GAMES = "Games"
    SERVICE = "Service"


_ABOUT = {
    Section.PLAY: "Start a game, and enter what the dice show.",
    Section.HISTORY: "The turns, the log and the paper sheet.",
    Section.STATISTICS: "Figures, the leaderboard and the odds.",
    Section.LIVE: "Follow a game as it is played.",
    Section.TABLE: "Catch up, piggyback, come and go, adjust a total, stop and play again.",
    Section.RULES: "The presets, and what a roll is worth.",
    Section.YOUR_DATA: "Take a game with you, and bring it back.",
    Section.CLUBS: "A club keeps its games together, behind keys.",
    Section.GAMES: "List a club's games, and delete a game.",
    Section.SERVICE: "The health check, and QR codes for sharing.",
}


def publish(app: Flask, blueprints: Sequence[flask_smorest.Blueprint]) -> None:
    """Serve the blueprints, with their spec."""
    app.json.sort_keys = app.json.ensure_ascii = False  # type: ignore[attr-defined]
    for blueprint in blueprints:
        app.register_blueprint(blueprint)

    @app.get("/openapi.json")
    def openapi() -> Json:
        document = _document(*blueprints)
        description = _DESCRIPTION.format(keys=_SIGN_UP if settings().signup_key else _NO_KEY)
        info = document["info"] | {"description": description}
        return document | {"info": info, "servers": [{"url": request.script_root or "/"}]}

    @app.get("/docs")
    def swagger_ui() -> Response:
        return Response((files(__package__) / "swagger.html").read_bytes(), mimetype="text/html")


class _Api(flask_smorest.Api):
    ERROR_SCHEMA = ProblemSchema
    DEFAULT_ERROR_RESPONSE_NAME = None  # each operation lists its real errors


@cache
def _document(*blueprints: flask_smorest.Blueprint) -> Json:
    """What flask-smorest makes of the routes, completed."""
    about = {"title": "Scorekeeper", "version": version("scorekeeper"), "openapi_version": "3.1.0"}
    api = _Api(Flask(__name__), spec_kwargs=about)
    for blueprint in blueprints:
        api.register_blueprint(blueprint)
    made = api.spec.to_dict()
    paths, schemas = made["paths"], made["components"]["schemas"]
    schemas.pop("PaginationMetadata", None)  # lists are paged in the body
    _take_replies_back(paths, schemas)
    add_examples(schemas)
    for path, item in paths.items():
        for method in item.keys() - {"parameters"}:
            operations.complete(method, path, item[method])
            # Left to the document's default, or generated clients would insist on a key.
            if item[method]["security"] == _KEY_OR_NONE:
                del item[method]["security"]
    about_keys = "A club's key, from POST /clubs. An open game needs none."
    key = {"type": "http", "scheme": "bearer", "description": about_keys}
    return {
        "openapi": made["openapi"],
        "info": made["info"],
        "servers": [],
        "security": _KEY_OR_NONE,
        "tags": [{"name": section.value, "description": text} for section, text in _ABOUT.items()],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "parameters": _share_parameters(paths),
            **operations.components(),
            "securitySchemes": {SCHEME: key},
        },
    }


def _take_replies_back(paths: Json, schemas: Json) -> None:
    """A game's rules and an export may be sent as they came, which a typed client must be told."""
    named = partial(operations.reference, "schemas")
    for schema in schemas.values():
        kinds = schema["properties"].get("rules", {}).get("anyOf", [])
        if named("HouseRules") in kinds:
            kinds.insert(1, named("Rules"))
    imported = paths["/imports"]["post"]["requestBody"]["content"]["application/json"]
    imported["schema"] = {"anyOf": [named("Import"), named("Export")]}


def _share_parameters(paths: Json) -> Json:
    """Takes the commonest parameter of each name out of the paths, and leaves references to it."""
    holders = [holder for item in paths.values() for holder in (item, *item.values())]
    holders = [holder for holder in holders if "parameters" in holder]
    uses = Counter(json.dumps(one) for holder in holders for one in holder["parameters"])
    repeated = [json.loads(text) for text, count in uses.most_common() if count > 1]
    shared = {one["name"]: one for one in reversed(repeated)}
    for holder in holders:
        if listed := holder.pop("parameters"):
            holder["parameters"] = [
                operations.reference("parameters", one["name"]) if one in shared.values() else one
                for one in listed
            ]
    return dict(sorted(shared.items()))
