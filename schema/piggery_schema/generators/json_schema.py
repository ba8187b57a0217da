"""Shapes as JSON Schema, in the plain style that client generators read best."""

from typing import Any

from piggery_engine import Between
from piggery_engine.declare import ANY_NUMBER
from piggery_engine.shapes import Choice, Field, Flag, ListOf, Object, OneOf, Scalar, Shape, doc, spread
from piggery_engine.validation import ANY_TEXT

Json = dict[str, Any]


class Components:
    """Collects OpenAPI's named schemas. A type used in requests gets a stricter one, named `…Input`."""

    def __init__(self) -> None:
        self.schemas: dict[str, Json] = {}

    def of(self, shape: Shape, *, is_input: bool) -> Json:
        match shape:
            case Scalar("bool") | Flag():
                return {"type": "boolean"}
            case Scalar("int"):
                return {"type": "integer"} | _bounds(
                    "minimum", "maximum", shape.bounds or ANY_NUMBER, is_input
                )
            case Scalar("number"):
                return {"type": "number"} | _bounds(
                    "minimum", "maximum", shape.bounds or ANY_NUMBER, is_input
                )
            case Scalar("json"):
                return {"type": "object"}
            case Scalar("time"):
                return {"type": "string", "format": "date-time"}
            case Scalar("name") if shape.bounds and is_input:
                # A name is measured after trimming, so only its description can give the maximum.
                return {"type": "string", "minLength": shape.bounds.low}
            case Scalar():
                return {"type": "string"} | _bounds(
                    "minLength", "maxLength", shape.bounds or ANY_TEXT, is_input
                )
            case ListOf():
                # A list with no bounds of its own is limited by the size of a request.
                bounds = _bounds("minItems", "maxItems", shape.bounds, is_input) if shape.bounds else {}
                item = self.of(shape.item, is_input=is_input)
                return {"type": "array", "items": _or_null(item) if shape.nullable_items else item} | bounds
            case Choice():
                members = "".join(f"\n- `{member}`: {member.description}" for member in shape.term)
                names = [member.value for member in shape.term]
                schema = {"type": "string", "enum": names, "description": f"{doc(shape.term)}\n{members}"}
                return self._named(shape.name, schema)
            case _:
                return self._named(shape.name + "Input" * is_input, self._object(shape, is_input))

    def _named(self, name: str, schema: Json) -> Json:
        if self.schemas.setdefault(name, schema) != schema:
            raise TypeError(f"two types are named {name}")
        return {"$ref": f"#/components/schemas/{name}"}

    def _object(self, shape: Object | OneOf, is_input: bool) -> Json:
        fields = [field for field, _ in spread(shape)]
        schema: Json = {
            "type": "object",
            "description": shape.description,
            "properties": {field.name: self._property(field, is_input) for field in fields},
        }
        if required := [field.name for field in fields if _required(field, is_input)]:
            schema["required"] = required
        # A response may have unknown fields, since later releases add some. A request may have one only if
        # it is null, which means absent. `additionalProperties` would say that too, but client generators
        # would then make the type a map.
        return schema | ({"unevaluatedProperties": {"type": "null"}} if is_input else {})

    def _property(self, field: Field, is_input: bool) -> Json:
        schema = self.of(field.shape, is_input=is_input)
        if (not field.required) if is_input else (field.nullable and bool(field.attribute)):
            schema = _or_null(schema)
        if is_input and isinstance(field.shape, Scalar) and isinstance(field.default, int | str):
            schema["default"] = field.default
        return schema | {"description": field.description}


def _or_null(schema: Json) -> Json:
    if "$ref" in schema:
        return {"anyOf": [schema, {"type": "null"}]}
    return schema | {"type": [schema["type"], "null"]}


def _required(field: Field, is_input: bool) -> bool:
    """A response has every declared field. Only a OneOf's keys, which have no attribute, may be missing."""
    return field.required if is_input else bool(field.attribute)


def _bounds(low: str, high: str, bounds: Between, is_input: bool) -> Json:
    return {low: bounds.low, high: bounds.high} if is_input else {}
