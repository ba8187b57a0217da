"""Declared types into JSON. A shape, or a selection from it, is compiled once into plain functions."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import orjson

from piggery_engine.memo import memo
from piggery_schema.reusing import reusing
from piggery_schema.shapes import Choice, Field, Flag, ListOf, Object, OneOf, Scalar, Shape, shape_of

# Gives a value for `orjson.dumps`.
Writer: TypeAlias = Callable[[Any], Any]


class Pick(NamedTuple):
    """One field of a GraphQL selection; `within` is None for a leaf."""

    name: str
    within: "Selection | None"


# By the key in the answer.
Selection: TypeAlias = Mapping[str, Pick]


def encode(value: object) -> bytes:
    """A declared dataclass in full, as REST gives it."""
    return orjson.dumps(_whole(type(value))(value))


def write(value: object) -> Any:
    """The same as plain dicts and lists."""
    return orjson.loads(encode(value))


@memo
def _whole(cls: type) -> Writer:
    return writer(shape_of(cls))


def writer(shape: Shape, selection: Selection | None = None) -> Writer:
    """Without a selection, all is written but the keys that a OneOf doesn't have."""
    scope: dict[str, Any] = {}
    if not isinstance(shape, Object | OneOf):
        body = _value(shape, selection, "it", scope)
    elif selection is not None:
        entries = (f"{key!r}: {_picked(shape, pick, scope)}" for key, pick in selection.items())
        body = "{" + ", ".join(entries) + "}"
    elif isinstance(shape, OneOf):
        scope["keys"] = {field.name: writer(field.shape) for field in shape.fields}
        body = "{it.key: keys[it.key](it.value)}"
    else:
        body = "{" + ", ".join(_entry(field, scope) for field in shape.fields) + "}"
    # The source holds only declared attribute names, and keys as quoted literals.
    compiled: Writer = eval(f"lambda it: None if it is None else {body}", scope)
    return reusing(compiled) if _is_frozen(shape) else compiled


def _entry(field: Field, scope: dict[str, Any]) -> str:
    value = _value(field.shape, None, _source(field), scope)
    return f"**({value} or {{}})" if field.inline else f"{field.name!r}: {value}"


def _picked(shape: Object | OneOf, pick: Pick, scope: dict[str, Any]) -> str:
    if pick.name == "__typename":
        return repr(shape.name)
    for field in shape.fields:
        if isinstance(shape, OneOf):
            if field.name == pick.name:
                return _key(field, pick, "it", scope)
        elif field.inline and isinstance(field.shape, OneOf):
            for key in field.shape.fields:
                if key.name == pick.name:
                    return f"({_source(field)} and {_key(key, pick, _source(field), scope)})"
        elif field.name == pick.name:
            return _value(field.shape, pick.within, _source(field), scope)
    raise KeyError(pick.name)


def _key(field: Field, pick: Pick, keyed: str, scope: dict[str, Any]) -> str:
    value = _value(field.shape, pick.within, f"{keyed}.value", scope)
    return f"({value} if {keyed}.key == {field.name!r} else None)"


def _source(field: Field) -> str:
    return f"it.{field.attribute}()" if field.lazy else f"it.{field.attribute}"


def _value(shape: Shape, selection: Selection | None, source: str, scope: dict[str, Any]) -> str:
    if _is_plain(shape):
        return source
    if isinstance(shape, Flag):
        return "True"
    name = f"write{len(scope)}"
    if isinstance(shape, ListOf):
        item = writer(shape.item, selection)

        def each(items: Any) -> Any:
            return None if items is None else [*map(item, items)]

        scope[name] = reusing(each) if _is_frozen(shape.item) else each
    else:
        scope[name] = writer(shape, selection)
    return f"{name}({source})"


def _is_frozen(shape: Shape) -> bool:
    return isinstance(shape, Object) and shape.cls.__dataclass_params__.frozen  # type: ignore[attr-defined]


def _is_plain(shape: Shape) -> bool:
    return _is_plain(shape.item) if isinstance(shape, ListOf) else isinstance(shape, Scalar | Choice)
