"""One decorator that declares a route: what it checks is what the spec says of it."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, request
from marshmallow import Schema

from ...farkle.refusals import Refusal
from ..schemas.fields import Fault
from ..schemas.problem import ProblemSchema
from . import problems
from .access import Access
from .bodies import Parser

View = Callable[..., Any]

_PATH_PARAMETERS = {
    "/games/<id>": ("id", "The game's id."),
    "/keys/<id>": ("id", "The key's id, from the list of keys."),
    "<int:number>": ("number", "The number of a finished turn."),
    "<int:player>": ("player", "The player's id."),
}
_ERRORS = {
    400: "`malformed_json`",
    401: "`unauthorized`: a key is needed, or the key is not valid",
    403: "`forbidden`: not with this key, or not from this origin",
    404: "`not_found`",
    413: "`too_large`",
    422: "`invalid_request`, `idempotency_key_reused` or `invalid_import`",
    429: "`rate_limited`",
    503: "`unavailable`",
}
_RETRY_AFTER = {"Retry-After": {"description": "In seconds.", "schema": {"type": "integer"}}}


class Blueprint(flask_smorest.Blueprint):
    ARGUMENTS_PARSER = Parser()

    def operation(
        self,
        route: str,
        access: Access,
        reply: Any,
        *,
        status: int = 200,
        body: type[Schema] | None = None,
        example: dict[str, Any] | None = None,
        query: type[Schema] | None = None,
        refusals: Iterable[type[Refusal]] = (),
        errors: Iterable[int] = (),
        headers: Iterable[dict[str, Any]] = (),
        **reply_doc: Any,
    ) -> Callable[[View], View]:
        """The view's name is the operationId, and its docstring the summary and description."""
        method, path = route.split()
        statuses = {422, 503, *access.errors, *errors}
        statuses |= {403} if method != "GET" else set()
        statuses |= {404} if "<" in path else set()
        statuses |= {400, 413} if body else set()
        described = {status: _ERRORS[status] for status in statuses}
        if refusals:
            described[409] = ", ".join(f"`{refusal.code}`" for refusal in refusals)

        def declare(view: Any) -> Any:
            view = self.response(status, reply, **reply_doc)(view)
            if body:
                schema = body()  # given a class, webargs would build it anew for every request
                required = any(field.required for field in schema.fields.values())
                view = self.arguments(schema, required=required, example=example)(view)
            if query:
                view = self.arguments(query(), location="query")(view)
            view = self.doc(
                operationId=view.__name__,
                security=access.security,
                responses={
                    status: _problem(status, described[status]) for status in sorted(described)
                },
                **({"parameters": list(headers)} if headers else {}),
            )(view)
            self.add_url_rule(
                path,
                view_func=_guarded(view, access, takes_query=query is not None),
                methods=[method],
                parameters=_path_parameters(path),
            )
            return view

        return declare


def _guarded(view: View, access: Access, takes_query: bool) -> View:
    @wraps(view)
    def guarded(**path: Any) -> Response:
        access.check(path.get("id", ""))
        if not takes_query and request.query_string and request.args:
            unknown = Fault("This route takes no query parameters.", "unknown_field")
            raise problems.invalid(dict.fromkeys(request.args, unknown))
        response: Response = view(**path)
        return response

    return guarded


def _path_parameters(path: str) -> list[dict[str, Any]]:
    return [
        {"in": "path", "name": name, "description": description}
        | ({"example": 1} if "int:" in part else {})
        for part, (name, description) in _PATH_PARAMETERS.items()
        if part in path
    ]


def _problem(status: int, description: str) -> dict[str, Any]:
    content = {problems.MEDIA_TYPE: {"schema": ProblemSchema}}
    headers = {"headers": _RETRY_AFTER} if status in (429, 503) else {}
    return {"description": description, "content": content, **headers}
