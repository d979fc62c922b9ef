"""Every error as RFC 9457 problem details."""

import json
import logging
import re
from collections.abc import Iterator
from difflib import get_close_matches
from http import HTTPStatus
from itertools import islice
from typing import Any

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from ..farkle.refusals import Refusal
from ..store.database import Unavailable
from ..store.games.writer import TagIsStale
from .negotiation import wants_text
from .schemas.fields import MOST_FAULTS, as_fault
from .schemas.problem import ProblemSchema
from .text.formats import text_response

MEDIA_TYPE = "application/problem+json"

log = logging.getLogger(__name__)

_SCHEMA = ProblemSchema()
_STATUS = {"not_found": 404, "idempotency_key_reused": 422}  # any other refusal is 409
_NEXT_REQUEST = {
    "keep_required": "Send it to POST /games/{id}/keeps, or undo the roll.",
    "roll_required": (
        "Enter a roll with POST /games/{id}/rolls, or only the dice set aside with "
        '"without_roll": true to POST /games/{id}/keeps.'
    ),
    "must_roll": "Leave out the bank, and roll on.",
    "dice_required": "Use POST /games/{id}/rolls.",
    "stale_version": "Read it again with GET /games/{id}.",
    "correction_conflict": 'To do that, send it again with "drop_later": true.',
    "game_not_finished": "POST /games/{id}/finish ends it early.",
}


class Problem(Exception):
    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        headers: dict[str, str] | None = None,
        **facts: Any,
    ) -> None:
        super().__init__(detail)
        self.status, self.headers = status, headers
        title = HTTPStatus(status).phrase
        self.fields = {"title": title, "status": status, "code": code, "detail": detail, **facts}
        self.fields["type"] = "about:blank"

    def response(self) -> Response:
        if wants_text():
            response = text_response(["{detail} ({status} {code})".format_map(self.fields)])
            response.vary.add("Accept")
        else:
            # A detail may quote a field name that is not valid Unicode.
            body = json.dumps(_SCHEMA.dump(self.fields), ensure_ascii=False) + "\n"
            response = Response(body.encode(errors="replace"), content_type=MEDIA_TYPE)
        response.status_code = self.status
        response.headers.update(self.headers or {})
        return response


def invalid(messages: Any, code: str = "invalid_request", lead: str = "", **facts: Any) -> Problem:
    """A 422 from marshmallow's nested messages."""
    errors = list(islice(_field_errors(messages, ""), MOST_FAULTS))
    causes = (f"{error['pointer'][1:] or 'The body'}: {error['detail']}" for error in errors[:3])
    return Problem(422, code, lead + " ".join(causes), errors=errors, **facts)


def refused(refusal: Refusal, advice: str) -> Problem:
    """The problem for a refusal, whose detail ends with advice on what to send next."""
    if isinstance(refusal, TagIsStale):
        detail = "The game no longer has the ETag in If-Match. Read it again."
        return Problem(412, refusal.code, detail, None, **refusal.facts)
    detail = f"{refusal.detail} {advice}".strip()
    return Problem(_STATUS.get(refusal.code, 409), refusal.code, detail, None, **refusal.facts)


def unavailable(detail: str, seconds: int) -> Problem:
    return Problem(503, "unavailable", detail, {"Retry-After": str(seconds)}, retry_after=seconds)


def init_app(app: Flask) -> None:
    app.register_error_handler(Exception, lambda error: _as_problem(error).response())


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case Refusal():
            return refused(error, _NEXT_REQUEST.get(error.code, ""))
        case Unavailable():
            log.warning("The database is unavailable: %s", error)
            return unavailable("The database cannot be used just now. Try again in a moment.", 1)
        case MethodNotAllowed():
            allow = ", ".join(sorted(error.valid_methods or ()))
            detail = f"This address takes {allow}, not {request.method}."
            return Problem(405, "method_not_allowed", detail, {"Allow": allow})
        case HTTPException(code=404):
            return Problem(404, "not_found", f"There is nothing at this address. {_hint()}")
        case HTTPException(code=int(status)) if status < 500:
            return Problem(status, error.name.lower().replace(" ", "_"), error.description or "")
    log.error("Fault in %s", request.endpoint, exc_info=error)
    return Problem(500, "internal_error", "The server has a fault. Its log has the details.")


def _hint() -> str:
    """Suggests the route that was probably meant."""
    methods: dict[str, set[str]] = {}
    for rule in current_app.url_map.iter_rules():
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule)
        methods.setdefault(path, set()).update(set(rule.methods or ()) - {"HEAD", "OPTIONS"})
    asked = re.sub(r"^/games?/[^/]+", "/games/{id}", request.path[:100].lower().rstrip("/"))
    # Only the ends are compared: most routes begin alike, and the game may have been left out.
    last_words = {path.removeprefix("/games/{id}") or path: path for path in methods}
    for word in get_close_matches(asked.removeprefix("/games/{id}") or asked, last_words, 1, 0.75):
        path = last_words[word]
        return f"Did you mean {' or '.join(sorted(methods[path]))} {path}?"
    return f"See {request.script_root}/docs."


def _field_errors(messages: Any, pointer: str) -> Iterator[dict[str, str]]:
    if isinstance(messages, dict):
        for key, nested in messages.items():
            step = str(key)[:100].replace("~", "~0").replace("/", "~1")
            yield from _field_errors(nested, pointer if key == "_schema" else f"{pointer}/{step}")
    elif isinstance(messages, list):
        for message in messages:
            yield from _field_errors(message, pointer)
    else:
        fault = as_fault(messages)
        yield {"pointer": pointer, "code": fault.code, "detail": str(fault)}
