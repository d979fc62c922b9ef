"""The OpenAPI document, and Swagger UI on top of it."""

from importlib.metadata import version

import flask_smorest
from flask import Flask

from .access import SCHEME

DESCRIPTION = """\
Keeps the score of Farkle played with real dice. The server never rolls.

To try it, run **Start a game**, copy the `id` from the reply, and go down the **Play** section:
its examples play a turn. No key is needed for that.

A write answers with the whole game, or changes nothing and answers with an RFC 9457 problem whose
`code` is stable. Apps should send `Idempotency-Key` and `expected_version` with every write, and
drop a reply that is older than the version they hold.
"""


class Api(flask_smorest.Api):
    DEFAULT_ERROR_RESPONSE_NAME = None  # each operation lists its real errors

    def _register_responses(self) -> None:
        """Its stock error replies would leave a wrong error schema in the spec."""

    def _register_pagination_header(self) -> None:
        """Lists are paged in the body."""


def make_api(app: Flask) -> Api:
    app.config.update(
        API_TITLE="Scorekeeper",
        API_VERSION=version("scorekeeper"),
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        OPENAPI_SWAGGER_UI_PATH="/docs",
        OPENAPI_SWAGGER_UI_URL="/docs/",
        OPENAPI_SWAGGER_UI_CONFIG={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        API_SPEC_OPTIONS={"info": {"description": DESCRIPTION}},
    )
    app.json.sort_keys = app.json.ensure_ascii = False  # type: ignore[attr-defined]
    api = Api(app)
    api.spec.components.security_scheme(
        SCHEME,
        {
            "type": "http",
            "scheme": "bearer",
            "description": "A club's key, from POST /clubs. An open game needs none.",
        },
    )
    return api
