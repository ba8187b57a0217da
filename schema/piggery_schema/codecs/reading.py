"""Reads a request's JSON into declared types, and reports what is wrong with it as a Rejection."""

import json
from typing import Any, TypeVar

import orjson

from piggery_engine import Text
from piggery_engine.shapes import Shape
from piggery_engine.validation import MISSPELT, InvalidValue, Reader, loosely
from piggery_schema.codecs.names import clean_name
from piggery_schema.contract.problems import Rejection

__all__ = ["MISSPELT", "loosely", "parse_json", "read", "read_shape"]

T = TypeVar("T")

_NOT_JSON = Text("This is not JSON: {why}.", "這不是有效的 JSON：{why}。")
_READER = Reader(clean_name=clean_name)


def parse_json(data: bytes) -> Any:
    """Parse JSON as tools save and send it: in UTF-8 or UTF-16, with or without a BOM."""
    try:
        return orjson.loads(data.decode(json.detect_encoding(data)))
    except ValueError as error:
        raise Rejection("MALFORMED_JSON", _NOT_JSON, why=str(error)) from None


def read(cls: type[T], data: object) -> T:
    """Return an instance of a declared dataclass, or raise a Rejection that says where the data is wrong."""
    try:
        value: T = _READER.read(cls, data)
    except InvalidValue as error:
        raise _rejection(error) from None
    return value


def read_shape(shape: Shape, data: object) -> Any:
    try:
        return _READER.read_shape(shape, data)
    except InvalidValue as error:
        raise _rejection(error) from None


def _rejection(error: InvalidValue) -> Rejection:
    rejection = Rejection.at(*((".".join(map(str, location)), why) for location, why in error.faults))
    match error.faults[0][0]:
        case ("commands", int(index), *_):
            rejection.command_index = index
    return rejection
