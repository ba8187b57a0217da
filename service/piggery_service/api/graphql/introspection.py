"""Answers to `__schema` and `__type`, picked from a description of the schema that is built once."""

from enum import Enum
from typing import Any

from graphql import GraphQLObjectType, get_named_type, get_nullable_type, introspection_types, is_list_type

from piggery_engine import Text
from piggery_engine.memo import memo
from piggery_schema.generators.graphql_types import schema
from piggery_service.api.graphql.language.cost import Limit
from piggery_service.api.graphql.selection_writer import Selection

# It has every field of one introspection type. Records refer to each other, in circles too.
Record = dict[str, Any]

_WHAT = Text("values in the answer to introspection", "內省結果的值數量")


class Introspection:
    """The introspection fields of one operation. Together they may give the whole schema about twice."""

    def __init__(self) -> None:
        self._description = description()
        self._limit = Limit(self._description.size * 3 // 2, _WHAT)
        self.values = 0

    def of_schema(self, selection: Selection) -> Any:
        return self._pick([self._description.root], selection)[0]

    def of_type(self, name: str, selection: Selection) -> Any:
        record = self._description.types.get(name)
        return record and self._pick([record], selection)[0]

    def _pick(self, records: list[Record], selection: Selection) -> list[Record]:
        """Fill in one field at a time for all the records, so that the work is counted before it is done."""
        self.values += len(records) * max(1, len(selection))
        self._limit.check(self.values)
        answers: list[Record] = [{} for _ in records]
        for key, (name, within) in selection.items() if records else ():
            column = [record[name] for record in records]
            if within is not None:
                column = self._pick_within(column, within)
            for answer, value in zip(answers, column, strict=True):
                answer[key] = value
        return answers

    def _pick_within(self, column: list[Any], selection: Selection) -> list[Any]:
        """Each of a column's values is null, a record, or a list of records."""
        records: list[Record] = []
        for value in filter(None, column):
            records += value if type(value) is list else (value,)
        picked = iter(self._pick(records, selection))
        return [
            value and ([next(picked) for _ in value] if type(value) is list else next(picked))
            for value in column
        ]


class Description:
    """The schema as graphql-core's own resolvers describe it. Nothing in it is deprecated."""

    def __init__(self) -> None:
        self.types: dict[str, Record] = {}
        # The number of values, which is a quarter more than the standard introspection query selects.
        self.size = 0
        self.root = self._record(introspection_types["__Schema"], schema())

    def _record(self, kind: Any, source: Any) -> Record:
        record: Record = {"__typename": kind.name}
        if kind.name == "__Type" and hasattr(source, "name"):
            if source.name in self.types:
                return self.types[source.name]
            self.types[source.name] = record
        self.size += len(kind.fields)
        for name, field in kind.fields.items():
            value, inner = field.resolve(source, None), get_named_type(field.type)
            if value is not None and is_list_type(get_nullable_type(field.type)):
                record[name] = [self._value(inner, item) for item in value]
            else:
                record[name] = None if value is None else self._value(inner, value)
        return record

    def _value(self, kind: Any, value: Any) -> Any:
        if isinstance(kind, GraphQLObjectType):
            return self._record(kind, value)
        return value.name if isinstance(value, Enum) else value


@memo
def description() -> Description:
    return Description()
