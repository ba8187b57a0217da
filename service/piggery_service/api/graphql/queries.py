"""A query's text made ready to run: parsed, measured, validated and compiled."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import orjson

from piggery_schema.contract.operations import OPERATIONS, Operation
from piggery_schema.shapes import shape_of
from piggery_service.api.graphql.introspection import Introspection
from piggery_service.api.graphql.language.cost import Size, measure
from piggery_service.api.graphql.language.syntax import Definition, Field, Selections, parse
from piggery_service.api.graphql.language.tokens import InvalidQuery, locate
from piggery_service.api.graphql.language.validation import Declared, validate
from piggery_service.api.graphql.language.values import Values, fill, from_variable
from piggery_service.api.graphql.selection_writer import Pick, Selection, Writer, writer

Json = dict[str, Any]

# From either of these, an answer may take so long to write that it is written in a thread.
_HEAVY_COST = 5000
_HEAVY_ALIASES = 8


@dataclass(frozen=True, slots=True)
class Call:
    """A top-level field that runs one of the service's operations."""

    key: str
    operation: Operation
    # With a Placeholder for each variable.
    arguments: Json
    write: Writer
    locations: list[dict[str, int]]


@dataclass(frozen=True, slots=True)
class Plan:
    """All that is needed to answer a query, once it is known which of its fields are included."""

    kind: str
    # The answer's top-level keys in order. `__typename` and introspection already have their values.
    data: Json
    calls: tuple[Call, ...]
    cost: int
    heavy: bool
    introspects: bool
    # A measure of the work that made it and the memory that it holds, comparable to a query's `size`.
    size: int


@dataclass(frozen=True, slots=True, eq=False)
class Query:
    """One valid operation."""

    text: str
    operation: Definition
    fragments: dict[str, Definition]
    variables: dict[str, Declared]
    arguments: dict[int, Json]
    # The variables that decide what is selected. There is a plan for each set of their values.
    switches: tuple[str, ...]
    measured: Size

    def values(self, given: Json) -> Values:
        """The variables, checked and converted. Those that are missing or null are None."""
        values = {}
        for name, (at, kind, default) in self.variables.items():
            try:
                use_default = default is not None and name not in given
                values[name] = default if use_default else from_variable(given.get(name), kind)
            except InvalidQuery as error:
                with _located(self.text):
                    raise InvalidQuery(f"${name}: {error.message}", at) from None
        return values


def size_of(text: str) -> int:
    """About the number of tokens that a text of this length has."""
    return len(text) // 4 + 10


def read_query(text: str, operation_name: str | None) -> Query:
    with _located(text):
        document = parse(text)
        sizes = measure(document)
        valid = validate(document)
    if operation_name is None and len(document.operations) == 1:
        operation_name = next(iter(document.operations))
    if (operation := document.operations.get(operation_name)) is None:
        raise InvalidQuery("operationName must name one of the query's operations.")
    variables, switches = valid.variables[operation_name], valid.switches[operation_name]
    return Query(
        text, operation, document.fragments, variables, valid.arguments, switches, sizes[operation_name]
    )


def make_plan(query: Query, values: Values) -> Plan:
    with _located(query.text):
        return _Planner(query, values).plan()


@contextmanager
def _located(text: str) -> Iterator[None]:
    try:
        yield
    except InvalidQuery as error:
        error.locations = [] if error.at is None else locate(text, [error.at])
        raise


class _Planner:
    def __init__(self, query: Query, values: Values) -> None:
        self._query, self._values = query, values

    def plan(self) -> Plan:
        query, introspection = self._query, Introspection()
        data: Json = {}
        calls = []
        for key, same in self._collect([query.operation.selections]).items():
            name, arguments = same[0].name, query.arguments.get(same[0].at, {})
            selection = self._selection(same)
            if name == "__typename":
                data[key] = query.operation.on
            elif name == "__schema":
                data[key] = as_written(introspection.of_schema(selection or {}))
            elif name == "__type":
                wanted = _not_null(fill(arguments["name"], self._values), same[0].at)
                data[key] = as_written(introspection.of_type(wanted, selection or {}))
            else:
                operation, data[key] = OPERATIONS[name], None
                write = writer(shape_of(operation.answer or bool), selection)
                locations = locate(query.text, [field.at for field in same])
                calls.append(Call(key, operation, arguments, write, locations))
        cost, aliases = query.measured.cost, query.measured.aliases
        # A subscription's lists hold what has just changed, which is seldom much.
        costly = cost >= _HEAVY_COST and query.operation.kind != "subscription"
        heavy = bool(calls) and (costly or aliases >= _HEAVY_ALIASES)
        size = 10 + 2 * query.measured.selections + introspection.values // 20
        return Plan(query.operation.kind, data, tuple(calls), cost, heavy, introspection.values > 0, size)

    def _selection(self, same: list[Field]) -> Selection | None:
        if same[0].selections is None:
            return None
        merged = self._collect([field.selections or [] for field in same])
        return {key: Pick(fields[0].name, self._selection(fields)) for key, fields in merged.items()}

    def _collect(self, sets: list[Selections]) -> dict[str, list[Field]]:
        """The included fields of selections that merge into one object, by their keys."""
        merged: dict[str, list[Field]] = {}
        seen: set[str] = set()

        def add(selections: Selections) -> None:
            for node in selections:
                if node.directives and not self._is_included(node.directives, node.at):
                    continue
                if isinstance(node, Field):
                    merged.setdefault(node.key, []).append(node)
                elif node.name is None:
                    add(node.selections)
                elif node.name not in seen:
                    seen.add(node.name)
                    add(self._query.fragments[node.name].selections)

        for selections in sets:
            add(selections)
        return merged

    def _is_included(self, directives: Any, at: int) -> bool:
        for name, arguments in directives.items():
            token = arguments["if"]
            holds = _not_null(self._values[token[1:]], at) if token[0] == "$" else token == "true"
            if holds == (name == "skip"):
                return False
        return True


def as_written(value: Any) -> orjson.Fragment:
    """A value as JSON text, which `orjson.dumps` only copies."""
    return orjson.Fragment(orjson.dumps(value))


def _not_null(value: Any, at: int) -> Any:
    if value is None:
        raise InvalidQuery("A variable that is used here must not be null.", at)
    return value
