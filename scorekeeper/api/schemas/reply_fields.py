"""What replies are made of: plain fields, in schemas that may grow."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from marshmallow import EXCLUDE, Schema, fields

from .fields import described, in_backticks


class Reply(Schema):
    class Meta:
        unknown = EXCLUDE  # in the spec: clients must allow fields that they do not know

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        """Skips marshmallow's search for dotted paths, which would double the time of a dump."""
        return obj.get(attr, default) if type(obj) is dict else getattr(obj, attr, default)


def _reply_field(kind: Callable[..., Any]) -> Callable[..., Any]:
    def make(
        description: str = "",
        null: bool = False,
        required: bool = True,
        attribute: str | None = None,
        **doc: Any,
    ) -> Any:
        metadata = doc | described(description)
        return kind(required=required, allow_none=null, attribute=attribute, metadata=metadata)

    return make


integer = _reply_field(fields.Integer)
number = _reply_field(fields.Float)
text = _reply_field(fields.String)
boolean = _reply_field(fields.Boolean)


def points(description: str = "", **options: Any) -> Any:
    return integer(description, format="int64", **options)


def moment(description: str = "") -> Any:
    return text(description, format="date-time")


def one_of(*known: str, description: str = "", **options: Any) -> Any:
    """Not an enum in the spec, because a generated client would fail on a value added later."""
    today = f"Today one of {in_backticks(known)}; more may be added."
    return text(f"{description} {today}".strip(), examples=list(known), **options)


def array(item: Any, description: str = "", **options: Any) -> Any:
    item = fields.Nested(item) if isinstance(item, type) else item
    return _reply_field(lambda **given: fields.List(item, **given))(description, **options)


def integers(description: str = "", **options: Any) -> Any:
    return array(fields.Integer(), description, **options)


def nested(schema: type[Schema], description: str = "", **options: Any) -> Any:
    return _reply_field(lambda **given: fields.Nested(schema, **given))(description, **options)


class CachedNested(fields.Nested):
    """Caches the dump of a frozen value that many replies repeat, such as rules or a player."""

    def __init__(self, schema: type[Schema]) -> None:
        super().__init__(schema, required=True)
        self._dump = lru_cache(maxsize=2048)(schema().dump)

    def _serialize(self, value: Any, attr: Any, obj: Any, **_: Any) -> Any:  # type: ignore[override]
        return self._dump(value)


class Page(Reply):
    items = array(fields.Raw())
    next = text("The address of the next page, relative to the server.", null=True, examples=[None])
