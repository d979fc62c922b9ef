"""flask-smorest's blueprint, where a route also says who may use it and how it can be refused."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, g, request
from marshmallow import Schema

from ...farkle.refusals import Refusal
from ..auth.access import Access
from ..schemas.queries import FormatQuery
from . import bodies, operations, spec

View = Callable[..., Any]

_ONLY_FORMAT = FormatQuery()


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

    def arguments(self, schema: type[Schema], location: str = "json", **options: Any) -> Any:
        instance = schema()  # given a class, webargs would build it anew for every request
        required = any(field.required for field in instance.fields.values())
        parse = super().arguments(instance, location=location, required=required, **options)
        if location == "query":
            return lambda view: _marked(parse(view), takes_query=True)
        most_bytes = getattr(schema, "most_bytes", bodies.BODY_LIMIT)
        return lambda view: _marked(parse(view), most_bytes=most_bytes, example=options["example"])

    def raw_body(self, media_type: str, example: str, most_bytes: int = bodies.BODY_LIMIT) -> Any:
        """Gives the view the body as bytes, whatever type it was sent as."""
        schema = {"type": "string"} | ({} if "json" in media_type else {"format": "binary"})
        body = {"required": True, "content": {media_type: {"schema": schema, "example": example}}}

        def decorator(view: View) -> View:
            @wraps(view)
            def with_body(*arguments: Any, **path: Any) -> Any:
                return view(*arguments, bodies.receive(most_bytes), **path)

            return _marked(self.doc(requestBody=body)(with_body), most_bytes=most_bytes)

        return decorator

    def add_url_rule(
        self,
        rule: str,
        endpoint: str | None,
        view: View,
        *,
        access: Access,
        refusals: Iterable[type[Refusal]] = (),
        invalid: Iterable[str] = (),
        errors: Iterable[int] = (),
        section: spec.Section | None = None,
        **options: Any,
    ) -> None:
        """Beside the usual: `refusals` are its 409s, `invalid` its 422s, `errors` its statuses."""
        own: dict[int, list[str]] = {status: [] for status in (*access.errors, *errors)}
        own |= {409: [refusal.code for refusal in refusals], 422: [*invalid]}
        described = self.doc(operationId=view.__name__, security=access.security, errors=own)
        options |= {"tags": [(section or self.section).value]}
        options |= {"parameters": operations.path_parameters(rule)}
        super().add_url_rule(rule, endpoint, _guarded(described(view), access), **options)


def _marked(view: View, **facts: Any) -> View:
    """Each decorator above this one copies them, so that `_guarded` finds them."""
    vars(view).update(facts)
    return view


def _guarded(view: View, access: Access) -> View:
    facts = vars(view)

    @wraps(view)
    def guarded(**path: Any) -> Response:
        g.example = facts.get("example")
        if request.method not in ("GET", "HEAD"):
            # First, since a key may be revoked while the body is on its way.
            bodies.receive(facts.get("most_bytes", bodies.BODY_LIMIT))
        access.check(path.get("id", ""))
        if request.query_string and not facts.get("takes_query"):
            Blueprint.ARGUMENTS_PARSER.parse(_ONLY_FORMAT, request, location="query")
        response: Response = view(**path)
        return response

    return guarded
