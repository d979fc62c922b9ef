"""flask-smorest's blueprint, where a route also says who may use it and how it can be refused."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, g, request
from marshmallow import Schema

from ...farkle.refusals import Refusal
from ..auth.access import Access
from ..limits.pacing import paced
from ..schemas.queries import Query
from . import bodies, spec

View = Callable[..., Any]

_NO_QUERY = Query()


class Blueprint(flask_smorest.Blueprint):
    """A resource's routes. A view's name is its operationId, and its docstring its summary.

    @blp.post("/games/<id>/finish", access=SCORER, refusals=[GameFinished])
    @blp.arguments(GuardSchema, example={})
    @blp.response(200, GameSchema)
    def finish(body, id): ...
    """

    ARGUMENTS_PARSER = bodies.Parser()

    def __init__(self, name: str, import_name: str, section: spec.Section) -> None:
        super().__init__(name, import_name)
        self.section = section

    def arguments(self, schema: type[Schema], **options: Any) -> Any:
        instance = schema()  # given a class, webargs would build it anew for every request
        required = any(field.required for field in instance.fields.values())
        return super().arguments(instance, required=required, **options)

    def add_url_rule(
        self,
        rule: str,
        endpoint: str | None,
        view: Any,
        *,
        access: Access,
        refusals: Iterable[type[Refusal]] = (),
        errors: Iterable[int] = (),
        section: spec.Section | None = None,
        **options: Any,
    ) -> None:
        """`refusals` are its 409s, and `errors` any statuses beside the usual ones."""
        (method,) = options["methods"]
        arguments = view._apidoc.get("arguments", {}).get("parameters", ())
        takes = {argument["in"]: argument for argument in arguments}
        guarded = _guarded(view, access, takes.get("json", {}), "query" in takes)
        guarded._apidoc = spec.complete(  # type: ignore[attr-defined]
            view, method, rule, takes, access.security, [*access.errors, *errors], refusals
        )
        options |= {"tags": [(section or self.section).value]}
        options |= {"parameters": spec.path_parameters(rule)}
        super().add_url_rule(rule, endpoint, guarded, **options)


def _guarded(view: View, access: Access, body: dict[str, Any], takes_query: bool) -> View:
    most_bytes = getattr(body.get("schema"), "most_bytes", bodies.BODY_LIMIT)

    @wraps(view)
    def guarded(**path: Any) -> Response:
        if request.method not in ("GET", "HEAD"):
            g.example = body.get("example")
            bodies.receive(most_bytes)  # first, since a key may be revoked while it is on its way
        with paced():
            access.check(path.get("id", ""))
            if request.query_string and not takes_query:
                Blueprint.ARGUMENTS_PARSER.parse(_NO_QUERY, request, location="query")
            response: Response = view(**path)
        return response

    return guarded
