"""The GraphQL schema: a Strawberry type for each shape, and a root field for each operation.

Strawberry's Pydantic integration doesn't take the contract's dataclasses, and games must not have to
import Strawberry, so the types are derived here.
"""

import dataclasses
import inspect
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from enum import Enum
from typing import Annotated, Any, Optional

import strawberry
from strawberry.schema.config import StrawberryConfig

from piggery_engine.memo import memo
from piggery_engine.shapes import (
    REQUIRED,
    Choice,
    Field,
    Flag,
    ListOf,
    Object,
    OneOf,
    Scalar,
    Shape,
    doc,
    fields_of,
    shape_of,
    spread,
)
from piggery_schema.contract.operations import OPERATIONS, Operation
from piggery_schema.contract.routes import KEY

_SCALARS = {"bool": bool, "int": int, "number": float, "id": strawberry.ID}
_ROOTS = {
    "query": "What can be read.",
    "mutation": "What can be changed.",
    "subscription": "What can be followed, over a WebSocket or as a streamed response.",
}


@memo
def schema_arguments() -> dict[str, Any]:
    """The root types and the configuration, as `strawberry.Schema` takes them."""
    arguments: dict[str, Any] = {"config": StrawberryConfig(auto_camel_case=False)}
    for kind, description in _ROOTS.items():
        fields = {op.name: _root_field(op) for op in OPERATIONS.values() if op.kind == kind}
        arguments[kind] = strawberry.type(type(kind.title(), (), fields), description=description)
    return arguments


@memo
def schema() -> strawberry.Schema:
    """The schema with no extensions. Its resolvers call `info.context.resolve(operation, arguments)`."""
    return strawberry.Schema(**schema_arguments())


def as_text() -> str:
    return schema().as_str() + "\n"


def _root_field(operation: Operation) -> Any:
    async def resolve(info: strawberry.Info, **given: Any) -> Any:
        return await info.context.resolve(operation, _as_json(given))

    async def subscribe(info: strawberry.Info, **given: Any) -> AsyncGenerator[Any, None]:
        async with aclosing(await resolve(info, **given)) as updates:
            async for update in updates:
                yield update.answer

    # Strawberry reads a field's arguments from the signature of its resolver.
    resolver: Any = subscribe if operation.streams else resolve
    kind = inspect.Parameter.KEYWORD_ONLY
    parameters = [inspect.Parameter("info", kind, annotation=strawberry.Info)]
    for field in _arguments(operation):
        hint = Annotated[_input_hint(field), strawberry.argument(description=field.description)]  # type: ignore[valid-type]
        default = inspect.Parameter.empty if field.required else _default(field)
        parameters.append(inspect.Parameter(field.name, kind, annotation=hint, default=default))
    resolver.__signature__ = inspect.Signature(parameters)
    resolver.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    answer = _hint(shape_of(operation.answer), _output_type) if operation.answer else bool
    declare: Any = strawberry.subscription if operation.streams else strawberry.field
    return declare(resolver, graphql_type=_maybe(answer, operation.nullable), description=operation.summary)


def _arguments(operation: Operation) -> Sequence[Field]:
    cls, fields = operation.arguments, fields_of(operation.arguments)
    if not operation.wrapped:
        return fields
    inside = Object(cls.__name__, doc(cls), tuple(field for field in fields if field.name != KEY), cls)
    beside = [field for field in fields if field.name == KEY]
    return [Field("input", inside, doc(cls), default=REQUIRED), *beside]


def _as_json(value: Any) -> Any:
    """Turn Strawberry's input objects back into dicts, for the validator that REST uses too."""
    if isinstance(value, strawberry.Some):
        return _as_json(value.value)
    if dataclasses.is_dataclass(value):
        return _as_json(vars(value))
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items() if item is not strawberry.UNSET}
    return [_as_json(item) for item in value] if isinstance(value, list) else value


def _maybe(hint: Any, nullable: bool) -> Any:
    return Optional[hint] if nullable else hint  # noqa: UP045 - `|` is not defined for every hint


def _hint(shape: Shape, object_type: Callable[[Object | OneOf], type]) -> Any:
    match shape:
        case Scalar():
            return _SCALARS.get(shape.kind, str)
        case Flag():
            return bool
        case Choice():
            return _enum(shape)
        case ListOf():
            return list[_maybe(_hint(shape.item, object_type), shape.nullable_items)]  # type: ignore[misc]
        case _:
            return object_type(shape)


@memo
def _enum(shape: Choice) -> Any:
    members = {m.name: strawberry.enum_value(m.value, description=m.description) for m in shape.term}
    make: Any = Enum
    return strawberry.enum(make(shape.name, members), description=doc(shape.term))


@memo
def _output_type(shape: Object | OneOf) -> type:
    fields = {
        f"field_{field.name}": strawberry.field(
            _resolver(field.shape, get),
            name=field.name,
            graphql_type=_maybe(_hint(field.shape, _output_type), field.nullable),
            description=field.description,
        )
        for field, get in spread(shape)
    }
    return strawberry.type(type(shape.name, (), fields), description=shape.description)


def _resolver(shape: Shape, get: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda root: _flags_as_true(shape, get(root))


def _flags_as_true(shape: Shape, value: Any) -> Any:
    if value is not None and isinstance(shape, ListOf):
        return [_flags_as_true(shape.item, item) for item in value]
    return True if value is not None and isinstance(shape, Flag) else value


def _input_hint(field: Field) -> Any:
    return _maybe(_hint(field.shape, _input_type), not field.required)


def _default(field: Field) -> Any:
    if isinstance(field.shape, Choice) and field.default is not None:
        return _enum(field.shape)[field.default.name]
    return field.default if isinstance(field.default, int | str) else strawberry.UNSET


@memo
def _input_type(shape: Object | OneOf) -> type:
    one_of = isinstance(shape, OneOf)
    hints: dict[str, Any] = {}
    body: dict[str, Any] = {"__annotations__": hints}
    for field in shape.fields:
        maybe: Any = strawberry.Maybe
        hints[field.name] = maybe[_hint(field.shape, _input_type)] if one_of else _input_hint(field)
        default = dataclasses.MISSING if field.required else _default(field)
        body[field.name] = strawberry.field(description=field.description, default=default)
    cls = type(f"{shape.name}Input", (), body)
    return strawberry.input(cls, description=shape.description, one_of=one_of)
