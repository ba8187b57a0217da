"""Reads JSON values into declared types, with pydantic-core validators that are built from their shapes."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any, Literal, TypeAlias

from pydantic_core import ErrorDetails, PydanticCustomError, SchemaValidator, ValidationError
from pydantic_core import core_schema as core

from piggery_engine.declare import ANY_NUMBER, Between
from piggery_engine.game import Refusal
from piggery_engine.memo import memo
from piggery_engine.serialization import write
from piggery_engine.shapes import Choice, Flag, Keyed, ListOf, Object, OneOf, Scalar, Shape, shape_of
from piggery_engine.text import Text, Voice

# The bounds of a text or a list that declares none.
ANY_TEXT = Between(0, 1024)
ANY_LIST = Between(0, 10_000)
MOST_FAULTS = 20
# GraphQL clients add this key to every object that they receive.
TYPENAME = "__typename"

_WORD_BREAKS = re.compile(r"[\s_-]")

MISSPELT = Text("Write this as `{name}`.", "請寫成 `{name}`。")
_WRONG = Text("This value can't be read.", "無法解讀這個值。")
# The message for each of pydantic's error types, and for those that our own validators raise.
_MESSAGES = {
    "missing": Text("This field is required.", "這個欄位是必填的。"),
    "extra_forbidden": Text("There is no such field.", "沒有這個欄位。"),
    "dict_type": Text("This must be an object.", "這裡必須是物件。"),
    "list_type": Text("This must be a list.", "這裡必須是陣列。"),
    "bool_type": Text("This must be true or false.", "這裡必須是 true 或 false。"),
    "int_type": Text("This must be a whole number.", "這裡必須是整數。"),
    "float_type": Text("This must be a number.", "這裡必須是數字。"),
    "string_type": Text("This must be text.", "這裡必須是文字。"),
    "greater_than_equal": Text("This must be at least {ge}.", "這個值不能小於 {ge}。"),
    "less_than_equal": Text("This must be at most {le}.", "這個值不能大於 {le}。"),
    "string_too_short": Text("This must not be empty.", "這裡不能是空的。"),
    "string_too_long": Text("This holds at most {max_length} characters.", "最多只能有 {max_length} 個字。"),
    "too_short": Text("This list needs at least {min_length}.", "這個陣列至少要有 {min_length} 項。"),
    "too_long": Text("This list holds at most {max_length}.", "這個陣列最多只能有 {max_length} 項。"),
    "control": Text("A name must not hold control characters.", "名稱不能含有控制字元。"),
    "invisible": Text("A name needs a character that can be seen.", "名稱至少要有一個看得見的字元。"),
    "choice": Text("This must be one of: {choices}.", "這裡必須是下列其中之一：{choices}。"),
    "flag": Text("This can only be true.", "這裡只能是 true。"),
    "one_key": Text("Give exactly one of: {keys}.", "下列欄位必須剛好給一個：{keys}。"),
}

# The keys and list indexes that lead to a part of a value, such as ("yards", 1, "pigs").
Location: TypeAlias = tuple[int | str, ...]


class InvalidValue(ValueError):
    """A value doesn't fit its declared type. `faults` says where and why, and the message gives the first."""

    def __init__(self, faults: Sequence[tuple[Location, Refusal]]) -> None:
        super().__init__(faults)
        self.faults = faults

    def __str__(self) -> str:
        location, refusal = self.faults[0]
        return f"{'.'.join(map(str, location))}: {refusal.detail(Voice('en'))}"


@dataclass(frozen=True, eq=False)
class Reader:
    """Validates JSON values and builds the declared types from them. A null counts as an absent field."""

    # Also accept what Python programs pass: snake_case keys, tuples, instances and saved GraphQL answers.
    lenient: bool = False
    unknown_fields: Literal["forbid", "ignore"] = "forbid"
    # Runs on the value of each "name" field, before its length is checked.
    clean_name: Callable[[object], object] = lambda name: name

    def read(self, cls: type, data: object, at: Location = ()) -> Any:
        """Return an instance of a declared class, or raise InvalidValue. `at` is where `data` was found."""
        return self.read_shape(_top_level_shape(cls), data, at)

    def read_shape(self, shape: Shape, data: object, at: Location = ()) -> Any:
        try:
            return self._validator(shape).validate_python(data)
        except ValidationError as error:
            faults = error.errors(include_url=False, include_input=False)[:MOST_FAULTS]
            raise InvalidValue([(at + fault["loc"], _explain(shape, fault)) for fault in faults]) from None

    @memo
    def _validator(self, shape: Shape) -> SchemaValidator:
        return SchemaValidator(self._schema(shape))

    def _schema(self, shape: Shape, *, optional: bool = False) -> core.CoreSchema:
        match shape:
            case Scalar("bool"):
                return core.bool_schema(strict=True)
            case Scalar("int"):
                bounds = shape.bounds or ANY_NUMBER
                return _before(_whole_number, core.int_schema(strict=True, ge=bounds.low, le=bounds.high))
            case Scalar("number"):
                bounds = shape.bounds or ANY_NUMBER
                return core.float_schema(strict=True, ge=bounds.low, le=bounds.high)
            case Scalar("json"):
                return core.any_schema()
            case Scalar():
                bounds = shape.bounds or ANY_TEXT
                text = core.str_schema(strict=True, min_length=bounds.low, max_length=bounds.high)
                return _before(self.clean_name, text) if shape.kind == "name" else text
            case Choice():
                return core.no_info_plain_validator_function(partial(_member, shape))
            case Flag():
                return core.no_info_plain_validator_function(partial(_flag, shape))
            case ListOf():
                bounds = shape.bounds or ANY_LIST
                item = self._schema(shape.item)
                item = core.nullable_schema(item) if shape.nullable_items else item
                items = core.list_schema(
                    item, strict=not self.lenient, min_length=bounds.low, max_length=bounds.high
                )
                return core.no_info_after_validator_function(tuple, items)
            case Object():
                names = {field.name: field.attribute for field in shape.fields}
                schema = self._object(
                    shape, lambda given: shape.cls(**{names[k]: v for k, v in given.items()})
                )
                return _before(partial(_as_api_dict, shape), schema) if self.lenient else schema
            case OneOf():
                return self._object(shape, partial(_only_key, shape, optional))

    def _object(self, shape: Object | OneOf, build: Callable[[dict[str, Any]], object]) -> core.CoreSchema:
        fields = {
            field.name: core.typed_dict_field(
                self._schema(field.shape, optional=field.nullable and isinstance(shape, Object)),
                required=field.required,
            )
            for field in shape.fields
        }
        given = core.typed_dict_schema(fields, extra_behavior=self.unknown_fields, strict=True)
        return core.no_info_after_validator_function(build, _before(_without_nulls, given))


# Reads the arguments of the engine's library, and the options and set-up in a record.
LENIENT = Reader(lenient=True)


def loosely(name: str) -> str:
    """Normalize a name, so that `yourTurn`, `your_turn` and `Your-Turn` compare equal."""
    return _WORD_BREAKS.sub("", name).lower()


def _explain(shape: Shape, error: ErrorDetails) -> Refusal:
    if error["type"] == "extra_forbidden" and (meant := _field_meant(shape, error["loc"])):
        return Refusal("INVALID_REQUEST", MISSPELT, name=meant)
    return Refusal("INVALID_REQUEST", _MESSAGES.get(error["type"], _WRONG), **error.get("ctx", {}))


def _field_meant(shape: Shape, path: Location) -> str | None:
    """Return the declared name of the field at this path, if only the path's spelling is wrong."""
    meant = None
    for step in path:
        if isinstance(shape, ListOf):
            shape = shape.item
            continue
        fields = shape.fields if isinstance(shape, Object | OneOf) else ()
        field = next((field for field in fields if loosely(field.name) == loosely(str(step))), None)
        if field is None:
            return None
        shape, meant = field.shape, field.name
    return meant


@memo
def _top_level_shape(cls: type) -> Shape:
    """A class without fields is `true` inside another value, but `{}` when it is read on its own."""
    shape = shape_of(cls)
    return Object(cls.__name__, "", (), cls) if isinstance(shape, Flag) else shape


def _as_api_dict(shape: Object, value: object) -> object:
    """Convert an instance, or a mapping whose keys may be in snake_case, to the dict that the API takes."""
    if isinstance(value, shape.cls):
        value = write(value)
    if value is True and not shape.fields:
        return {}
    if not isinstance(value, Mapping):
        return value
    names = {field.attribute: field.name for field in shape.fields if field.name not in value}
    return {names.get(key, key): item for key, item in value.items() if key != TYPENAME}


def _before(function: Callable[[Any], Any], schema: core.CoreSchema) -> core.CoreSchema:
    return core.no_info_before_validator_function(function, schema)


def _without_nulls(value: object) -> object:
    if type(value) is dict and None in value.values():
        return {key: item for key, item in value.items() if item is not None}
    return value


def _whole_number(value: object) -> object:
    return int(value) if type(value) is float and value.is_integer() else value


def _member(shape: Choice, value: object) -> object:
    # From GraphQL, the value may arrive as an enum member and not as text.
    name = value.name if isinstance(value, Enum) else value
    for member in shape.term:
        if name in (member.name, member.value):
            return member
    raise PydanticCustomError("choice", "", {"choices": ", ".join(shape.term)})


def _flag(shape: Flag, value: object) -> object:
    if value is not True:
        raise PydanticCustomError("flag", "")
    return shape.cls()


def _only_key(shape: OneOf, optional: bool, given: dict[str, Any]) -> Keyed | None:
    if len(given) == 1:
        return Keyed(*given.popitem())
    if optional and not given:
        return None
    raise PydanticCustomError("one_key", "", {"keys": ", ".join(field.name for field in shape.fields)})
