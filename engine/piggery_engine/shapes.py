"""A shape describes a declared type. Validation, serialization and both schemas are built from shapes."""

import collections.abc
import dataclasses
import inspect
from collections.abc import Callable, Iterator
from dataclasses import MISSING, dataclass
from operator import attrgetter
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin, get_type_hints

from piggery_engine.declare import Between, Event, Term, camel
from piggery_engine.memo import memo

# The `default` of a field that has none.
REQUIRED = object()
# Put this in a OneOf field's annotation to set `Field.inline`.
INLINE = object()


class Keyed(NamedTuple):
    """The value of a OneOf: `{"drecksau": …}` is `Keyed("drecksau", …)`."""

    key: str
    value: Any


@dataclass(frozen=True)
class Scalar:
    # A "name" is text that people read: trimmed, visible, and free of control characters.
    # A "number" may have a fraction, and "json" is any value. A game uses neither.
    kind: Literal["bool", "int", "str", "id", "time", "name", "number", "json"]
    bounds: Between | None = None


@dataclass(frozen=True)
class Choice:
    name: str
    term: type[Term]


@dataclass(frozen=True)
class Flag:
    """A class without fields, which is `true` on the wire."""

    cls: type


@dataclass(frozen=True)
class ListOf:
    item: "Shape"
    bounds: Between | None = None
    nullable_items: bool = False


@dataclass(frozen=True)
class Field:
    name: str
    shape: "Shape"
    description: str
    attribute: str = ""
    nullable: bool = False
    default: Any = dataclasses.field(default_factory=lambda: MISSING)
    # The attribute holds a function, so that the value is only built when it is asked for.
    lazy: bool = False
    # The field is a OneOf whose key is written directly into the parent object, without the field's name.
    inline: bool = False

    @property
    def required(self) -> bool:
        return self.default is REQUIRED


@dataclass(frozen=True, eq=False)
class Object:
    name: str
    description: str
    fields: tuple[Field, ...]
    cls: type


@dataclass(frozen=True, eq=False)
class OneOf:
    """An object that has one of its fields. REST leaves the others out; in GraphQL they are null."""

    name: str
    description: str
    fields: tuple[Field, ...]


Shape: TypeAlias = Scalar | Choice | Flag | ListOf | Object | OneOf

_PLAIN = {bool: Scalar("bool"), int: Scalar("int"), str: Scalar("str")}


def doc(owner: type) -> str:
    return " ".join((inspect.getdoc(owner) or "").split())


@memo
def shape_of(kind: Any, prefix: str = "") -> Shape:
    """The shape of a plain type, a Term or a dataclass. A game's type names get its prefix."""
    if kind in _PLAIN:
        return _PLAIN[kind]
    if isinstance(kind, type) and issubclass(kind, Term):
        return Choice(prefix + kind.__name__, kind)
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
        raise TypeError(f"{kind!r} can't go on the wire: use bool, int, str, a Term, a dataclass or a tuple")
    fields = fields_of(kind, prefix)
    return Object(prefix + kind.__name__, doc(kind), fields, kind) if fields else Flag(kind)


def fields_of(cls: type, prefix: str = "") -> tuple[Field, ...]:
    hints = get_type_hints(cls, include_extras=True)
    fields = []
    for declared in dataclasses.fields(cls):
        # An event's seat is sent outside its details, and its private fields are never sent.
        if issubclass(cls, Event) and (declared.name == "seat" or declared.name.startswith("_")):
            continue
        hint, notes, nullable, lazy = _unwrap(hints[declared.name])
        descriptions = [note for note in notes if isinstance(note, str)]
        if not descriptions:
            raise TypeError(f'{cls.__name__}.{declared.name} needs a description: Annotated[…, "…"]')
        default = declared.default if declared.default_factory is MISSING else declared.default_factory()
        default = REQUIRED if default is MISSING else default
        try:
            shape = _shape(hint, notes, prefix)
        except TypeError as error:
            raise TypeError(f"{cls.__name__}.{declared.name}: {error}") from None
        name = camel(declared.name)
        fields.append(
            Field(name, shape, descriptions[0], declared.name, nullable, default, lazy, INLINE in notes)
        )
    return tuple(fields)


def _unwrap(hint: Any) -> tuple[Any, list[Any], bool, bool]:
    """Return a hint's bare type, its `Annotated` notes, and whether it is nullable and whether it is lazy."""
    notes: list[Any] = []
    nullable = lazy = False
    while True:
        origin, args = get_origin(hint), get_args(hint)
        if origin is Annotated:
            hint, notes = args[0], notes + list(reversed(args[1:]))
        elif origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
            hint, nullable = args[args[0] is NoneType], True
        elif origin is collections.abc.Callable:
            hint, lazy = args[1], True
        else:
            return hint, notes, nullable, lazy


def _shape(hint: Any, notes: list[Any], prefix: str) -> Shape:
    bounds = next((note for note in notes if isinstance(note, Between)), None)
    if get_origin(hint) in (tuple, list, collections.abc.Sequence):
        kinds = [kind for kind in get_args(hint) if kind is not ...]
        if not kinds or any(kind != kinds[0] for kind in kinds):
            raise TypeError(f"{hint!r} can't go on the wire: a list's items have one type")
        item, item_notes, nullable, _ = _unwrap(kinds[0])
        return ListOf(_shape(item, item_notes, prefix), bounds, nullable)
    # A note may give the shape itself, or a function that builds it from the installed games.
    given = next((note for note in notes if isinstance(note, Scalar) or callable(note)), None)
    shape = given() if callable(given) else given or shape_of(hint, prefix)
    return dataclasses.replace(shape, bounds=bounds) if bounds and isinstance(shape, Scalar) else shape


def spread(shape: Object | OneOf) -> Iterator[tuple[Field, Callable[[Any], Any]]]:
    """Yield each field that a client sees, with its getter. An inline OneOf gives one field for each key."""
    for field in shape.fields:
        if isinstance(shape, OneOf):
            yield field, _pick(field.name, lambda keyed: keyed)
        elif field.inline and isinstance(field.shape, OneOf):
            yield from ((key, _pick(key.name, attrgetter(field.attribute))) for key in field.shape.fields)
        elif field.lazy:
            yield field, _call(attrgetter(field.attribute))
        else:
            yield field, attrgetter(field.attribute)


def _pick(key: str, get: Callable[[Any], Keyed | None]) -> Callable[[Any], Any]:
    return lambda parent: keyed.value if (keyed := get(parent)) and keyed.key == key else None


def _call(get: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda parent: get(parent)()
