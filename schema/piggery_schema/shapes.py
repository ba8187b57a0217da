"""The shapes of declared types. They are defined in the engine, whose library needs them too."""

from piggery_engine.shapes import (
    INLINE,
    REQUIRED,
    Choice,
    Field,
    Flag,
    Keyed,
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

__all__ = [
    "INLINE",
    "REQUIRED",
    "Choice",
    "Field",
    "Flag",
    "Keyed",
    "ListOf",
    "Object",
    "OneOf",
    "Scalar",
    "Shape",
    "doc",
    "fields_of",
    "shape_of",
    "spread",
]
