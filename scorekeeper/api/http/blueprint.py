"""flask-smorest's blueprint, where a route also says who may use it and how it can be refused."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, g, request
from marshmallow import Schema

from ...farkle.refusals import Refusal
from .. import negotiation
from ..auth.access import Access
from ..problems import invalid as invalid_request
from ..schemas.fields import Fault
from ..schemas.game import GameSchema
from ..schemas.queries import Query
from . import bodies, operations, receiving, spec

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

    def arguments(self, schema: type[Schema], location: str = "json", **options: Any) -> Any:
        instance = schema()  # given a class, webargs would build it anew for every request
        required = any(field.required for field in instance.fields.values())
        parse = super().arguments(instance, location=location, required=required, **options)
        if location == "query":
            return lambda view: _marked(parse(view), takes_query=True)
        most_bytes = getattr(schema, "most_bytes", receiving.BODY_LIMIT)
        return lambda view: _marked(parse(view), most_bytes=most_bytes, example=options["example"])

    def response(self, status_code: int, schema: Any = None, **options: Any) -> Any:
        """A route that answers with a game can also give it as text."""
        respond = super().response(status_code, schema, **options)
        if schema is GameSchema and "content_type" not in options:
            return lambda view: _marked(respond(view), formats=("json", "text"))
        return respond

    def raw_body(
        self, media_type: str, example: str | None = None, most_bytes: int = receiving.BODY_LIMIT
    ) -> Any:
        """Gives the view the body as bytes, whatever type it was sent as."""
        schema = {"type": "string"} | ({} if "json" in media_type else {"format": "binary"})
        content = {"schema": schema} | ({} if example is None else {"example": example})
        body = {"required": True, "content": {media_type: content}}

        def decorator(view: View) -> View:
            @wraps(view)
            def with_body(*arguments: Any, **path: Any) -> Any:
                return view(*arguments, receiving.receive(most_bytes), **path)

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
        formats: Sequence[str] = (),
        path: Mapping[str, str] | None = None,
        section: spec.Section | None = None,
        **options: Any,
    ) -> None:
        """Takes Flask's arguments, and these:

        - `access`: who may use the route.
        - `refusals`, `invalid`, `errors`: its 409s, its own codes for a 422, and further statuses.
        - `formats`: what it can answer, the default first, of "json", "text", "csv" and "zip".
          The view asks `reply_format()` which is wanted.
        - `path`: a description of each parameter of its path, other than a game's.
        - `section`: its place in the spec, if that is not the blueprint's.
        """
        formats = tuple(formats) or vars(view).get("formats", ("json",))
        own: dict[int, list[str]] = {status: [] for status in (*access.errors, *errors)}
        own |= {409: [refusal.code for refusal in refusals], 422: [*invalid]}
        described = self.doc(
            operationId=view.__name__, security=access.security, errors=own, formats=formats
        )
        options |= {"tags": [(section or self.section).value]}
        options |= {"parameters": operations.path_parameters(rule, path or {})}
        guarded = _guarded(_marked(described(view), formats=formats), access)
        super().add_url_rule(rule, endpoint, guarded, **options)


def _marked(view: View, **facts: Any) -> View:
    """Notes facts on a view for `_guarded`. `wraps` copies them to each outer decorator."""
    vars(view).update(facts)
    return view


def _guarded(view: View, access: Access) -> View:
    """Adds what comes before every view: reading the body, and checking the key and the query."""
    facts = vars(view)

    @wraps(view)
    def guarded(**path: Any) -> Response:
        g.example = facts.get("example")
        if request.method not in ("GET", "HEAD"):
            # This comes first, since a key may be revoked while the body is on its way.
            receiving.receive(facts.get("most_bytes", receiving.BODY_LIMIT))
        access.check(path.get("id", ""))
        _check_format()
        if request.query_string and not facts.get("takes_query"):
            Blueprint.ARGUMENTS_PARSER.parse(_NO_QUERY, request, location="query")
        response: Response = view(**path)
        if len(facts["formats"]) > 1:
            response.headers["Vary"] = "Accept"
        return response

    return guarded


def _check_format() -> None:
    asked = negotiation.format_in_query()
    if asked is not None and asked not in negotiation.formats_to_ask_for():
        detail = f"This must be one of: {', '.join(negotiation.route_formats())}."
        raise invalid_request({"format": Fault(detail, "unknown_choice")})
