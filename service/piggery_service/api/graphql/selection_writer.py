"""Writes an operation's answer as the JSON that a GraphQL selection asks for.

A selection is compiled once into plain functions, which cost a twentieth of resolving each field.
"""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from typing import Any, NamedTuple, TypeAlias

import orjson

from piggery_engine.shapes import Choice, Field, Flag, ListOf, Object, OneOf, Scalar, Shape

# A writer gives a value for `orjson.dumps`, in which some parts may be JSON text already.
Writer: TypeAlias = Callable[[Any], Any]

MOST_CACHED_LISTS = 1024
MOST_BYTES_IN_CACHED_LIST = 8192
# Each entry holds its tuple, so no other object can come to have that id.
_cached_lists: dict[tuple[Writer, int], tuple[orjson.Fragment, object]] = {}


class Pick(NamedTuple):
    """One selected field. `within` is empty for a leaf."""

    name: str
    within: "Selection"


# A selection maps each key of the answer to the field that is picked for it.
Selection: TypeAlias = Mapping[str, Pick]


def writer(shape: Shape, selection: Selection) -> Writer:
    module = _Module()
    name = module.function(shape, selection)
    scope: dict[str, Any] = {"caching": _caching}
    # The source holds only declared names, and the answer's keys as quoted literals.
    exec("\n".join(module.definitions), scope)
    compiled: Writer = scope[name]
    return compiled


def as_json(value: object) -> orjson.Fragment:
    """Turn a value into JSON text that `orjson.dumps` only has to copy."""
    # The text is copied because orjson's own buffer is several times too large to keep.
    return orjson.Fragment(bytes(memoryview(orjson.dumps(value))))


class _Module:
    """The source code of one writer: a function for each object and each list of objects."""

    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._names: dict[str, str] = {}

    def function(self, shape: Shape, selection: Selection) -> str:
        """Define the function that writes this shape, unless an equal one exists, and give its name."""
        body = self._body(shape, selection)
        if body not in self._names:
            self._names[body] = name = f"write_{len(self.definitions)}"
            decorator = "@caching\n" if isinstance(shape, ListOf) and _is_frozen(shape) else ""
            self.definitions.append(f"{decorator}def {name}(it): return None if it is None else {body}")
        return self._names[body]

    def _body(self, shape: Shape, selection: Selection) -> str:
        if isinstance(shape, ListOf):
            item = self._body(shape.item, selection)
            return f"[{'None if it is None else ' if shape.nullable_items else ''}{item} for it in it]"
        if isinstance(shape, Object | OneOf):
            entries = [f"{key!r}: {self._picked(shape, pick)}" for key, pick in selection.items()]
            return "{" + ", ".join(entries) + "}"
        return self._value(shape, selection, "it")

    def _picked(self, shape: Object | OneOf, pick: Pick) -> str:
        if pick.name == "__typename":
            return repr(shape.name)
        for field in shape.fields:
            attribute = f"it.{field.attribute}()" if field.lazy else f"it.{field.attribute}"
            if field.inline and isinstance(field.shape, OneOf):
                for key in field.shape.fields:
                    if key.name == pick.name:
                        return f"{attribute} and {self._alternative(key, pick, attribute)}"
            elif field.name == pick.name and isinstance(shape, OneOf):
                return self._alternative(field, pick, "it")
            elif field.name == pick.name:
                return self._value(field.shape, pick.within, attribute)
        raise KeyError(pick.name)

    def _alternative(self, field: Field, pick: Pick, keyed: str) -> str:
        """One field of a OneOf, which is null unless it is the one that the value has."""
        value = self._value(field.shape, pick.within, f"{keyed}.value")
        return f"({value} if {keyed}.key == {field.name!r} else None)"

    def _value(self, shape: Shape, selection: Selection, expression: str) -> str:
        if _is_plain(shape):
            return expression
        if isinstance(shape, Flag):
            return f"(None if {expression} is None else True)"
        return f"{self.function(shape, selection)}({expression})"


def _caching(write: Writer) -> Writer:
    """Write each tuple once. Games cache the parts of a view, so an unchanged one is the same object."""

    def write_once(items: Any) -> Any:
        if not items or type(items) is not tuple:
            return write(items)
        if known := _cached_lists.get(key := (write, id(items))):
            return known[0]
        part = as_json(write(items))
        if len(orjson.dumps(part)) <= MOST_BYTES_IN_CACHED_LIST:
            if len(_cached_lists) >= MOST_CACHED_LISTS:
                _cached_lists.clear()
            _cached_lists[key] = part, items
        return part

    return write_once


def _is_plain(shape: Shape) -> bool:
    """Whether orjson writes a value of this shape as it is."""
    return _is_plain(shape.item) if isinstance(shape, ListOf) else isinstance(shape, Scalar | Choice)


def _is_frozen(shape: Shape) -> bool:
    """Whether a value of this shape is made of frozen dataclasses and plain values alone."""
    if isinstance(shape, ListOf):
        return _is_frozen(shape.item)
    if isinstance(shape, Object):
        frozen: bool = is_dataclass(shape.cls) and vars(shape.cls)["__dataclass_params__"].frozen
        return frozen and all(not field.lazy and _is_frozen(field.shape) for field in shape.fields)
    return _is_plain(shape)
