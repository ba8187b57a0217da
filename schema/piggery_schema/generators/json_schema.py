"""Shapes as JSON Schema, in the plain style that client generators read best."""

from typing import Any

from piggery_engine import Between
from piggery_engine.declare import ANY_NUMBER
from piggery_engine.shapes import Choice, Field, Flag, ListOf, Object, OneOf, Scalar, Shape, doc, spread
from piggery_engine.validation import ANY_TEXT

Json = dict[str, Any]


class Components:
    """Collects the named schemas. An input is stricter than an output, so it has a name of its own."""

    def __init__(self) -> None:
        self.schemas: dict[str, Json] = {}

    def of(self, shape: Shape, *, sent: bool) -> Json:
        match shape:
            case Scalar("bool"):
                return {"type": "boolean"}
            case Scalar("int"):
                return {"type": "integer"} | _bounds("minimum", "maximum", shape.bounds or ANY_NUMBER, sent)
            case Scalar("number"):
                return {"type": "number"} | _bounds("minimum", "maximum", shape.bounds or ANY_NUMBER, sent)
            case Scalar("json"):
                return {"type": "object"}
            case Scalar("time"):
                return {"type": "string", "format": "date-time"}
            case Scalar("name") if shape.bounds and sent:
                # A name is measured after trimming, so only its description can give the maximum.
                return {"type": "string", "minLength": shape.bounds.low}
            case Scalar():
                return {"type": "string"} | _bounds("minLength", "maxLength", shape.bounds or ANY_TEXT, sent)
            case Flag():
                return {"type": "boolean"}
            case ListOf():
                # A list with no bounds of its own is limited by the size of a request.
                bounds = _bounds("minItems", "maxItems", shape.bounds, sent) if shape.bounds else {}
                item = self.of(shape.item, sent=sent)
                return {"type": "array", "items": _or_null(item) if shape.nullable_items else item} | bounds
            case Choice():
                members = "".join(f"\n- `{member}`: {member.description}" for member in shape.term)
                names = [member.value for member in shape.term]
                schema = {"type": "string", "enum": names, "description": f"{doc(shape.term)}\n{members}"}
                return self._named(shape.name, schema)
            case _:
                return self._named(shape.name + "Input" * sent, self._object(shape, sent))

    def _named(self, name: str, schema: Json) -> Json:
        if self.schemas.setdefault(name, schema) != schema:
            raise TypeError(f"two types are named {name}")
        return {"$ref": f"#/components/schemas/{name}"}

    def _object(self, shape: Object | OneOf, sent: bool) -> Json:
        fields = [field for field, _ in spread(shape)]
        schema: Json = {
            "type": "object",
            "description": shape.description,
            "properties": {field.name: self._property(field, sent) for field in fields},
        }
        if required := [field.name for field in fields if _required(field, sent)]:
            schema["required"] = required
        # Answers stay open, since later releases add fields. In a request null means absent, so an unknown
        # field may be null. Said with `additionalProperties`, that would make generators build maps.
        return schema | ({"unevaluatedProperties": {"type": "null"}} if sent else {})

    def _property(self, field: Field, sent: bool) -> Json:
        schema = self.of(field.shape, sent=sent)
        if (not field.required) if sent else (field.nullable and bool(field.attribute)):
            schema = _or_null(schema)
        if sent and isinstance(field.shape, Scalar) and isinstance(field.default, int | str):
            schema["default"] = field.default
        return schema | {"description": field.description}


def _or_null(schema: Json) -> Json:
    if "$ref" in schema:
        return {"anyOf": [schema, {"type": "null"}]}
    return schema | {"type": [schema["type"], "null"]}


def _required(field: Field, sent: bool) -> bool:
    return field.required if sent else bool(field.attribute)


def _bounds(low: str, high: str, bounds: Between, sent: bool) -> Json:
    return {low: bounds.low, high: bounds.high} if sent else {}
