"""Compiling a document: a call and a writer for each top-level field, and the answers to introspection."""

from dataclasses import dataclass, replace
from functools import partial
from operator import length_hint
from typing import Any

import graphql
import orjson
from graphql import FieldNode, GraphQLIncludeDirective, GraphQLSkipDirective, get_directive_values
from graphql.execution import VariableValues

from piggery_engine import Text
from piggery_engine.shapes import shape_of
from piggery_schema.contract.operations import OPERATIONS, Operation
from piggery_service.api.graphql.documents import Document, core_schema
from piggery_service.api.graphql.limits import Limit, collect_fields
from piggery_service.api.graphql.selection_writer import Pick, Selection, Writer, as_json, writer

# This is over twice as many as the standard introspection query gives.
INTROSPECTED = Limit(30_000, Text("values in the answer to introspection", "內省結果的值數量"))


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """A top-level field that runs one of the service's operations."""

    key: str
    node: FieldNode
    field: graphql.GraphQLField
    operation: Operation
    write: Writer

    def render(self, answer: object) -> orjson.Fragment:
        return as_json(self.write(answer))


@dataclass(frozen=True, slots=True)
class Plan:
    """What a request has to do, once it is known which of its document's fields are included."""

    # The answer's top-level keys in order. `__typename` and introspection already have their values.
    data: dict[str, Any]
    calls: tuple[Call, ...]
    # The memory that the plan and its document hold, in tokens.
    weight: int


def make_plan(document: Document, variables: VariableValues) -> Plan:
    def is_included(node: Any) -> bool:
        skip = get_directive_values(GraphQLSkipDirective, node, variables) or {"if": False}
        include = get_directive_values(GraphQLIncludeDirective, node, variables) or {"if": True}
        return bool(include["if"] and not skip["if"])

    def selection(same: list[FieldNode]) -> Selection:
        fields = collect(node.selection_set for node in same)
        return {key: Pick(nodes[0].name.value, selection(nodes)) for key, nodes in fields.items()}

    collect = partial(collect_fields, fragments=document.fragments, include=is_included)
    root: Any = core_schema().get_root_type(document.operation.operation)
    data: dict[str, Any] = {}
    calls, introspection = [], []
    for key, same in collect([document.operation.selection_set]).items():
        name, data[key] = same[0].name.value, None
        if name == "__typename":
            data[key] = root.name
        elif operation := OPERATIONS.get(name):
            write = writer(shape_of(operation.answer or bool), selection(same))
            calls.append(Call(key, same[0], root.fields[name], operation, write))
        else:
            introspection += same
    answers, values = _introspect(document, introspection, variables) if introspection else ({}, 0)
    weight = document.weight + document.size.selections + values // 10
    return Plan(data | answers, tuple(calls), weight)


class _TooManyValues(BaseException):
    """This is no Exception, since the executor would catch one and go on with the next field."""


def _introspect(document: Document, fields: list[FieldNode], variables: VariableValues) -> tuple[Any, int]:
    """Have graphql-core execute these fields alone. Return their answers and the number of values."""
    values = 0

    def count(resolve: Any, *arguments: Any, **named: Any) -> Any:
        nonlocal values
        value = resolve(*arguments, **named)
        values += 1 if isinstance(value, str) else 1 + length_hint(value)
        if values > INTROSPECTED.most:
            raise _TooManyValues
        return value

    # Only the switches are declared, so that other variables are not converted a second time.
    declared = document.operation.variable_definitions or ()
    operation = replace(
        document.operation,
        selection_set=graphql.SelectionSetNode(selections=(*fields,)),
        variable_definitions=tuple(one for one in declared if one.variable.name.value in document.switches),
    )
    alone = graphql.DocumentNode(definitions=(operation, *document.fragments.values()))
    try:
        result = graphql.execute_sync(core_schema(), alone, None, None, variables.coerced, middleware=[count])
    except _TooManyValues:
        raise INTROSPECTED.refusal() from None
    if result.errors:
        raise graphql.GraphQLError(result.errors[0].message, result.errors[0].nodes)
    return {key: as_json(answer) for key, answer in (result.data or {}).items()}, values
