"""Generates the options, commands and set-ups that a client could send, from a game's declared types."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from hypothesis import strategies as st

from piggery_engine import Between, Command, codes
from piggery_engine.declare import ANY_NUMBER
from piggery_engine.game import AnyGame
from piggery_engine.shapes import Choice, Field, Flag, ListOf, Object, Scalar, Shape, fields_of
from piggery_engine.validation import ANY_LIST, ANY_TEXT


def all_options(game: AnyGame) -> list[Any]:
    """Every combination of the options; a number is taken at its default and at both of its bounds."""
    fields = fields_of(game.options_type)
    names = [field.attribute for field in fields]
    return [game.options_type(**dict(zip(names, row, strict=True))) for row in product(*map(_values, fields))]


def _values(field: Field) -> Iterable[object]:
    match field.shape:
        case Scalar("bool"):
            return False, True
        case Scalar("int", Between(low, high)):
            return dict.fromkeys((field.default, low, high))
        case Choice(term=term):
            return term
    return (field.default,)


def all_commands(game: AnyGame, numbers: Sequence[int]) -> Iterator[Command]:
    """Every well-formed command whose numbers are among these, or at the bounds of their field."""
    for verb in game.commands:
        for row in product(*(_arguments(verb, name, numbers) for name in codes.parameters(verb))):
            yield verb(*row)


def _arguments(verb: type[Command], name: str, numbers: Sequence[int]) -> Iterable[object]:
    kind = codes.parameters(verb)[name]
    if kind is not int:
        return (False, True) if kind is bool else list(kind)
    bounds = codes.number_bounds(verb)[name]
    return sorted({bounds.low, bounds.high, *(n for n in numbers if bounds.low <= n <= bounds.high)})


def instances(shape: Shape, seats: int) -> st.SearchStrategy[Any]:
    """Well-formed values of a shape.

    Numbers are mostly small, and lists often have one item for each seat, so that a game accepts some.
    """
    match shape:
        case Scalar("bool"):
            return st.booleans()
        case Scalar("int", bounds):
            low, high = (bounds or ANY_NUMBER).low, (bounds or ANY_NUMBER).high
            return st.integers(low, min(high, low + 20)) | st.integers(low, high)
        case Scalar(_, bounds):
            return st.text(min_size=(bounds or ANY_TEXT).low, max_size=(bounds or ANY_TEXT).high)
        case Choice():
            return st.sampled_from(shape.term)
        case ListOf(item, bounds, nullable_items):
            items = instances(item, seats) | st.none() if nullable_items else instances(item, seats)
            low, high = (bounds or ANY_LIST).low, (bounds or ANY_LIST).high
            sizes = (st.just(seats) | st.integers(0, 5)).map(lambda size: min(max(size, low), high))
            return sizes.flatmap(lambda size: st.tuples(*[items] * size))
        case Object():
            required = {f.attribute: instances(f.shape, seats) for f in shape.fields if f.required}
            optional = {f.attribute: instances(f.shape, seats) for f in shape.fields if not f.required}
            return st.fixed_dictionaries(required, optional=optional).map(lambda given: shape.cls(**given))
    assert isinstance(shape, Flag)
    return st.just(shape.cls())
