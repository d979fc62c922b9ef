"""The OpenAPI document, and Swagger UI on top of it."""

import json
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import cache
from importlib.metadata import version
from importlib.resources import files

import flask_smorest
from flask import Flask, Response, request

from ..auth.access import SCHEME
from ..context import settings
from ..schemas.examples import add_examples
from ..schemas.fields import in_backticks
from ..schemas.problem import ProblemSchema
from . import operations
from .operations import Json
from .operations import headers as headers

_DESCRIPTION = """\
Keeps the score of Farkle played with real dice. The server never rolls.

To try it, run **Start a game** and go down the **Play** section: its examples play a few turns.
At `/docs` the game's id is filled in for you. {keys}

A write answers with the whole game, or changes nothing and answers with an RFC 9457 problem.
The schema `Problem` lists every `code`.

The types here are those for programs. For a person, the server takes and gives more:

- Dice may also be text or a number: `"1 1 5"` or `115`.
- A body may also be form fields, as in `curl -d players=Åse,Bo -d rules.preset=nordic`.
  A batch of moves and an import must be JSON.
- With `?format=text` a game or a problem comes as a few lines of text.
"""
_NO_KEY = "No key is needed for that."
_SIGN_UP = """This server needs a key first: **Authorize** with your club's, or
with the sign-up key and then run **Make a club**."""
_ABOUT_KEY = """A club's key, from POST /clubs. If the server has a sign-up key, send that one to
POST /clubs in the same way."""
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
    """The document that flask-smorest makes from the routes, with what it cannot know added."""
    about = {"title": "Scorekeeper", "version": version("scorekeeper"), "openapi_version": "3.1.0"}
    api = _Api(Flask(__name__), spec_kwargs=about)
    for blueprint in blueprints:
        api.register_blueprint(blueprint)
    made = api.spec.to_dict()
    paths, schemas = made["paths"], made["components"]["schemas"]
    schemas.pop("PaginationMetadata", None)  # lists are paged in the body
    add_examples(schemas)
    for path, item in paths.items():
        for method in item.keys() - {"parameters"}:
            operations.complete(method, path, item[method])
            # Generated clients insist on a key unless this is left to the document's default.
            if item[method]["security"] == _KEY_OR_NONE:
                del item[method]["security"]
    schemas["Problem"]["properties"]["code"] |= _every_code(paths)
    key = {"type": "http", "scheme": "bearer", "description": _ABOUT_KEY}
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


def _every_code(paths: Json) -> Json:
    """They are not an enum, because a generated client would then fail on a new one."""
    listed = (operations.codes_of(operation) for operation in _operations(paths))
    codes = sorted(set(operations.CODES_OF_NO_OPERATION).union(*listed))
    description = f"Today one of {in_backticks(codes)}; more may be added."
    return {"description": description, "examples": codes}


def _operations(paths: Json) -> list[Json]:
    return [item[method] for item in paths.values() for method in item if method != "parameters"]


def _share_parameters(paths: Json) -> Json:
    """Takes the commonest parameter of each name out of the paths, and leaves references to it."""
    holders = (*paths.values(), *_operations(paths))
    lists = [holder["parameters"] for holder in holders if "parameters" in holder]
    uses = Counter(json.dumps(one) for listed in lists for one in listed)
    repeated = [json.loads(text) for text, count in uses.most_common() if count > 1]
    shared = {one["name"]: one for one in reversed(repeated)}
    for listed in lists:
        listed[:] = [
            operations.reference("parameters", one["name"]) if one in shared.values() else one
            for one in listed
        ]
    return dict(sorted(shared.items()))
