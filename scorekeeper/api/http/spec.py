"""The OpenAPI document, and Swagger UI on top of it."""

from collections.abc import Container, Iterable
from copy import deepcopy
from enum import Enum
from importlib.metadata import version
from typing import Any

import flask_smorest
from flask import Flask
from flask_smorest.utils import deepupdate

from ...farkle.refusals import GameTooLong, Refusal, StaleVersion
from ...store.games.codec import UnknownFormat
from .. import problems
from ..auth.access import SCHEME
from ..schemas.game import GameSchema
from ..schemas.problem import ProblemSchema
from ..schemas.queries import FormatQuery
from .writes import LONGEST_KEY, SHORTEST_CREATION_KEY

DESCRIPTION = """\
Keeps the score of Farkle played with real dice. The server never rolls.

To try it, run **Start a game**, copy the `id` from the reply, and go down the **Play** section:
its examples play a few turns. No key is needed for that.

A write answers with the whole game, or changes nothing and answers with an RFC 9457 problem whose
`code` is stable. Apps should send `Idempotency-Key` and `expected_version` with every write, and
drop a reply that is older than the version they hold.
"""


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
_PATH_PARAMETERS = {
    "/games/<id>": ("id", "The game's id."),
    "/keys/<id>": ("id", "The key's id, from the list of keys."),
    "/renames/<id>": ("id", "The rename's id, from the list of renames."),
    "<int:number>": ("number", "The number of a finished turn."),
    "<int:player>": ("player", "The player's id."),
}
_ERRORS = {
    400: "`malformed_json`",
    401: "`unauthorized`: a key is needed, or the key is not valid",
    403: "`forbidden`: not with this key, or not from this origin",
    404: "`not_found`",
    408: "`request_timeout`: the body did not arrive in time",
    412: "`stale_version`: the game no longer has the ETag in `If-Match`",
    413: "`too_large`",
    422: "`invalid_request`, `idempotency_key_reused` or `invalid_import`",
    429: "`rate_limited`",
    503: "`unavailable`",
}
_RETRY_AFTER = {"Retry-After": {"description": "In seconds.", "schema": {"type": "integer"}}}
_AS_TEXT = {"text/plain": {"schema": {"type": "string"}}}


class Api(flask_smorest.Api):
    DEFAULT_ERROR_RESPONSE_NAME = None  # each operation lists its real errors

    def _register_responses(self) -> None:
        """Its stock error replies would leave a wrong error schema in the spec."""

    def _register_pagination_header(self) -> None:
        """Lists are paged in the body."""

    def _openapi_swagger_ui(self) -> str:
        """Its stock page has no viewport, so that a phone shows it in miniature."""
        viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">'
        return str(super()._openapi_swagger_ui()).replace("<head>", f"<head>{viewport}", 1)


def publish(app: Flask, blueprints: Iterable[flask_smorest.Blueprint]) -> None:
    """Serve the blueprints, with their spec."""
    app.config.update(
        API_TITLE="Scorekeeper",
        API_VERSION=version("scorekeeper"),
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        OPENAPI_SWAGGER_UI_PATH="/docs",
        OPENAPI_SWAGGER_UI_URL="/docs/",
        OPENAPI_SWAGGER_UI_CONFIG={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        API_SPEC_OPTIONS={"info": {"description": DESCRIPTION}, "servers": [{"url": "/"}]},
    )
    app.json.sort_keys = app.json.ensure_ascii = False  # type: ignore[attr-defined]
    api = Api(app)
    about_keys = "A club's key, from POST /clubs. An open game needs none."
    api.spec.components.security_scheme(
        SCHEME, {"type": "http", "scheme": "bearer", "description": about_keys}
    )
    for section, about in _ABOUT.items():
        api.spec.tag({"name": section.value, "description": about})
    for blueprint in blueprints:
        # Not through the Api, which would make a tag of each blueprint's name.
        app.register_blueprint(blueprint)
        blueprint.register_views_in_doc(api, app, api.spec, name=blueprint.name, parameters=None)


def complete(
    view: Any,
    method: str,
    rule: str,
    takes: Container[str],
    security: list[dict[str, list[str]]],
    errors: Iterable[int],
    refusals: Iterable[type[Refusal]],
) -> dict[str, Any]:
    """A view's documentation, with all that follows from its method, path and reply."""
    doc: dict[str, Any] = deepcopy(view._apidoc)
    replies = [reply for found in doc["response"]["responses"].values() for reply in found]
    in_json = (reply.get("schema") for reply in replies if not reply["content_type"])
    gives_game = any(isinstance(schema, GameSchema) for schema in in_json)
    statuses, refusals, parameters = {422, 429, 503, *errors}, [*refusals], list[Any]()
    statuses |= {404} if "<" in rule else set()
    statuses |= {400, 403, 408, 413} if method != "GET" else set()
    if method != "GET" and rule.startswith("/games/<id>"):
        statuses.add(412)
        refusals += [StaleVersion, GameTooLong]
        parameters += [_key_header(1), header("If-Match", "Refuse unless the game has this ETag.")]
    elif method == "POST" and gives_game:
        parameters.append(_key_header(SHORTEST_CREATION_KEY))
    refusals += [UnknownFormat] if rule.startswith("/games") else []
    described = {status: _ERRORS[status] for status in statuses}
    if refusals:
        described[409] = ", ".join(f"`{refusal.code}`" for refusal in refusals)
    responses = {status: _problem(status, described[status]) for status in sorted(described)}
    if gives_game and "query" not in takes:
        parameters.append({"in": "query", "schema": FormatQuery})
        successes = (status for status in doc["success_status_codes"] if status < 300)
        responses |= {status: {"content": deepcopy(_AS_TEXT)} for status in successes}
    manual = doc.setdefault("manual_doc", {})
    parameters += manual.pop("parameters", ())
    usual = {"operationId": view.__name__, "security": security, "responses": responses}
    doc["manual_doc"] = deepupdate(usual, manual)
    if parameters:
        doc.setdefault("arguments", {}).setdefault("parameters", []).extend(parameters)
    return doc


def path_parameters(rule: str) -> list[dict[str, Any]]:
    return [
        {"in": "path", "name": name, "description": description}
        | ({"example": 1} if "int:" in part else {})
        for part, (name, description) in _PATH_PARAMETERS.items()
        if part in rule
    ]


def header(name: str, description: str, **bounds: int) -> dict[str, Any]:
    schema = {"type": "string", **bounds}
    return {"in": "header", "name": name, "description": description, "schema": schema}


def _key_header(shortest: int) -> dict[str, Any]:
    description = "Random and new for each request; the same for each retry of it."
    return header("Idempotency-Key", description, minLength=shortest, maxLength=LONGEST_KEY)


def _problem(status: int, description: str) -> dict[str, Any]:
    content = {problems.MEDIA_TYPE: {"schema": ProblemSchema}, **deepcopy(_AS_TEXT)}
    headers = {"headers": _RETRY_AFTER} if status in (429, 503) else {}
    return {"description": description, "content": content, **headers}
