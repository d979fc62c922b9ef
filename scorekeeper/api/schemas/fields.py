"""What requests are made of: strict fields, whose faults say what is wrong."""

import unicodedata
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from ...farkle.dice import FACES, MOST_DICE, sort
from ...farkle.names import LONGEST_NAME, LONGEST_NOTE, clean_name
from ...store.clock import stamp

LARGEST = 2**31 - 1  # the largest id, version or cursor
POSITIVE = range(1, LARGEST + 1)
MOST_FAULTS = 20  # that one problem lists, since thousands would fill the memory
LONGEST_DICE_TEXT = 1000  # in characters


class Fault(str):
    """A validation message that carries its code."""

    code: str

    def __new__(cls, detail: str, code: str = "invalid") -> "Fault":
        fault = super().__new__(cls, detail)
        fault.code = code
        return fault


_BUILT_IN = {
    "Missing data for required field.": Fault("This field is required.", "required"),
    "Field may not be null.": Fault("This cannot be null.", "null"),
    "Invalid input type.": Fault("This must be a JSON object.", "wrong_type"),
    "Not a valid list.": Fault("This must be an array.", "wrong_type"),
    "Not a valid string.": Fault("This must be text.", "wrong_type"),
}


def as_fault(message: str) -> Fault:
    if isinstance(message, Fault):
        return message
    return _BUILT_IN.get(message) or Fault(message)


def refuse(detail: str, code: str, field: str = "_schema") -> ValidationError:
    return ValidationError(Fault(detail, code), field)


class Request(Schema):
    """Refuses unknown fields. An optional field that is null counts as left out."""

    @staticmethod
    def about_faults(messages: Any) -> dict[str, Any]:
        """Further fields for the problem that answers a refused body."""
        return {}

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        valid = ", ".join(self.valid_names())
        self.error_messages["unknown"] = Fault(
            f"Unknown name. Valid here: {valid or 'none'}.", "unknown_field"
        )

    def valid_names(self) -> list[str]:
        return [field.data_key or name for name, field in self.load_fields.items()]

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required

    @post_load
    def build(self, loaded: dict[str, Any], **_: Any) -> Any:
        return self.make({name: value for name, value in loaded.items() if value is not None})

    def make(self, body: dict[str, Any]) -> Any:
        """What the view is given. A schema checks its fields against each other here."""
        return body


class BoundedInteger(fields.Integer):
    """An integer as JSON Schema sees it: 2.0 is one; 1.5, true and "2" are not."""

    def __init__(self, within: range, description: str = "", **options: Any) -> None:
        self.within = within
        metadata: dict[str, Any] = {"minimum": within[0], "maximum": within[-1]}
        metadata |= {"multipleOf": within.step} if within.step > 1 else {}
        super().__init__(metadata=metadata | described(description), **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> int:
        if type(value) is float and value.is_integer():
            value = int(value)
        if isinstance(value, str):
            raise refuse("This must be a number, without quotes.", "wrong_type")
        if type(value) is not int or value not in self.within:
            kind = f"a multiple of {self.within.step}" if self.within.step > 1 else "a whole number"
            detail = f"This must be {kind} from {self.within[0]} to {self.within[-1]}."
            raise refuse(detail, "out_of_range" if type(value) is int else "wrong_type")
        return value


class QueryInteger(BoundedInteger):
    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> int:
        digits = value.isascii() and value.isdigit() and len(value) < 20
        return super()._deserialize(int(value) if digits else None, attr, data)


class Flag(fields.Boolean):
    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(metadata=described(description), **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> bool:
        if type(value) is not bool:
            raise refuse("This must be true or false.", "wrong_type")
        return value


class Choice(fields.String):
    """One of some words, in any case.

    It is not an enum in the spec, so that a value from a reply, which is plain text, fits here.
    """

    listed_as = "examples"

    def __init__(self, choices: Sequence[str], description: str = "", **options: Any) -> None:
        self.choices = choices
        description = f"{description} One of {in_backticks(choices)}.".strip()
        metadata = {self.listed_as: list(choices), "description": description}
        super().__init__(metadata=metadata, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> str:
        choice = value.strip()[:100].lower() if isinstance(value, str) else ""
        if choice not in self.choices:
            raise refuse(f"This must be one of: {', '.join(self.choices)}.", "unknown_choice")
        return choice


class QueryChoice(Choice):
    listed_as = "enum"  # which Swagger UI shows as a menu


class Name(fields.String):
    def __init__(self, description: str = "", **options: Any) -> None:
        metadata = {"minLength": 1, "maxLength": LONGEST_NAME} | described(description)
        super().__init__(metadata=metadata, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> str:
        try:
            return clean_name(super()._deserialize(value, attr, data))
        except ValueError as error:
            raise refuse(str(error), "invalid_name") from None


class NewName(Name):
    """A name in a change to a game. It may be empty, which takes the game's name away."""

    def __init__(self, description: str) -> None:
        super().__init__(f"{description} An empty one clears the game's name.")
        self.metadata = {**self.metadata, "minLength": 0}

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> str:
        is_empty = isinstance(value, str) and not value.strip()
        return "" if is_empty else super()._deserialize(value, attr, data)


class Note(fields.String):
    def __init__(self, description: str = "") -> None:
        super().__init__(metadata={"maxLength": LONGEST_NOTE} | described(description))

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        note = super()._deserialize(value, attr, data).strip()
        try:
            return clean_name(note, LONGEST_NOTE, "A note") if note else None
        except ValueError as error:
            raise refuse(str(error), "invalid_note") from None


class Moment(fields.String):
    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(metadata={"format": "date-time"} | described(description), **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> str:
        try:
            moment = datetime.fromisoformat(value)
            if moment.tzinfo:
                return stamp(moment)
        except (TypeError, ValueError, OverflowError):
            pass
        raise refuse("This must be a time like 2026-01-01T19:00:00Z.", "invalid_time")


class QueryDate(fields.String):
    def __init__(self, description: str) -> None:
        super().__init__(metadata={"format": "date"} | described(description))

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> str:
        try:
            return date.fromisoformat(value).isoformat()
        except ValueError:
            raise refuse("This must be a date like 2026-01-01.", "invalid_time") from None


class BoundedList(fields.List[Any]):
    """A list whose length is checked before its items, so that a huge one is refused quickly.

    An optional list that cannot be empty counts as left out when it is. A client generated for
    Dart sends [] for every list that it was not given.
    """

    def __init__(self, item: Any, count: range, what: str, description: str = "", **options: Any):
        self.count, self.what = count, what
        metadata = {"minItems": count[0], "maxItems": count[-1]} | described(description)
        super().__init__(item, metadata=metadata, **options)

    def deserialize(self, value: Any, *arguments: Any, **options: Any) -> Any:
        is_left_out = value == [] and not self.required and 0 not in self.count
        return None if is_left_out else super().deserialize(value, *arguments, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        if len(value) not in self.count:
            detail = f"Give {self.count[0]} to {self.count[-1]} {self.what}, not {len(value)}."
            raise refuse(detail, "wrong_length")
        items, faults = [], {}
        for place, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item))
            except ValidationError as error:
                faults[place] = error.messages
                if len(faults) == MOST_FAULTS:
                    break
        if faults:
            raise ValidationError(faults)
        return items


class TypedDice(BoundedList):
    """An array in the spec. The server also takes dice as people type them: "1 1 5" or 115.

    If `fewest` is 0, an empty list is the same as leaving the field out.
    """

    def __init__(self, description: str, fewest: int = 1, **options: Any) -> None:
        super().__init__(
            BoundedInteger(FACES), range(fewest, MOST_DICE + 1), "dice", description, **options
        )

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        if type(value) is int and value >= 0:
            value = str(value)
        if isinstance(value, str):
            if len(value) > LONGEST_DICE_TEXT:
                raise refuse(f"Dice take at most {LONGEST_DICE_TEXT} characters.", "wrong_length")
            value = [_face(typed) for typed in value if not _is_separator(typed)]
        elif not isinstance(value, list):
            raise refuse('Give dice as [1, 1, 5], "115" or 115.', "wrong_type")
        # Checking die by die is slow, and is needed only to say what is wrong.
        if len(value) in self.count and all(type(die) is int and die in FACES for die in value):
            return sort(value) or None
        return sort(super()._deserialize(value, attr, data))


def _is_separator(typed: str) -> bool:
    # Phone keyboards turn hyphens into dashes.
    return typed.isspace() or typed == "," or unicodedata.category(typed) == "Pd"


def _face(typed: str) -> int:
    face = unicodedata.decimal(typed, 0)
    if face not in FACES:
        raise refuse(f"A die shows 1 to 6, not {typed!r}.", "out_of_range")
    return face


def in_backticks(choices: Sequence[str]) -> str:
    return ", ".join(f"`{choice}`" for choice in choices)


def described(description: str) -> dict[str, Any]:
    return {"description": description} if description else {}
