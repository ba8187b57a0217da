"""Writes declared types as the API's JSON, with pydantic-core serializers built from their shapes.

A value of the wrong type is an error. By default pydantic-core would warn and write all that the value holds,
which could include a game's secrets.
"""

from collections.abc import Callable
from operator import call
from typing import Any

from pydantic_core import PydanticSerializationError, SchemaSerializer
from pydantic_core import core_schema as core

from piggery_engine.memo import memo
from piggery_engine.shapes import Choice, Field, Flag, ListOf, Object, OneOf, Scalar, Shape, shape_of, spread


def write(value: object) -> Any:
    """Convert a declared dataclass to the dicts and lists that the API sends for it."""
    return write_shape(shape_of(type(value)), value)


def write_shape(shape: Shape, value: object) -> Any:
    return _serializer(shape).to_python(value, mode="json", by_alias=True, warnings="error")


def to_json(value: object) -> bytes:
    """Convert a declared dataclass to the JSON text that the API sends for it."""
    serializer = _serializer(shape_of(type(value)))
    try:
        return serializer.to_json(value, by_alias=True, warnings="error")
    except PydanticSerializationError:
        # `to_json` drops the traceback of an error in a lazy field. `write` raises it again, with its cause.
        write(value)
        raise


@memo
def _serializer(shape: Shape) -> SchemaSerializer:
    return SchemaSerializer(_schema(shape))


def _schema(shape: Shape) -> core.CoreSchema:
    match shape:
        case Scalar() | ListOf(Scalar()):
            return core.any_schema()
        case Choice():
            return core.nullable_schema(core.str_schema())
        case Flag():
            return _converted(lambda _: True, core.bool_schema())
        case ListOf():
            items = core.tuple_schema([_schema(shape.item)], variadic_item_index=0)
            return _converted(tuple, items)
        case OneOf():
            return _converted(lambda keyed: {keyed.key: keyed.value}, _dict_schema(shape))
        case Object() if any(field.inline for field in shape.fields):
            return _converted(_attribute_reader(shape), _dict_schema(shape))
        case Object():
            return _dataclass_schema(shape)


def _field_schema(field: Field) -> core.CoreSchema:
    """A lazy field holds a function, whose result is written."""
    return _converted(call, _schema(field.shape)) if field.lazy else _schema(field.shape)


def _converted(convert: Callable[[Any], Any], result: core.CoreSchema) -> core.CoreSchema:
    """A schema that passes a value through `convert`, unless it is None, and then writes it as `result`."""
    step = core.plain_serializer_function_ser_schema(convert, return_schema=result, when_used="unless-none")
    return core.any_schema(serialization=step)


def _dataclass_schema(shape: Object) -> core.CoreSchema:
    """pydantic-core reads a real dataclass without calling Python code, so this is the fastest form."""
    fields = [
        core.dataclass_field(field.attribute, _field_schema(field), serialization_alias=field.name)
        for field in shape.fields
    ]
    attributes = [field.attribute for field in shape.fields]
    schema = core.dataclass_schema(shape.cls, core.dataclass_args_schema(shape.name, fields), attributes)
    return core.nullable_schema(schema)


def _dict_schema(shape: Object | OneOf) -> core.CoreSchema:
    return core.typed_dict_schema(
        {
            field.name: core.typed_dict_field(_field_schema(field), required=False)
            for field, _ in spread(shape)
        }
    )


def _attribute_reader(shape: Object) -> Callable[[Any], dict[str, Any]]:
    """Returns a function that copies an object's fields into a dict, with an inline one under its key."""

    def read_attributes(parent: object) -> dict[str, Any]:
        values = {}
        for field in shape.fields:
            value = getattr(parent, field.attribute)
            if not field.inline:
                values[field.name] = value
            elif value is not None:
                values[value.key] = value.value
        return values

    return read_attributes
