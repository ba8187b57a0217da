"""The REST routes of the operations, and where in a request each argument is sent."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from piggery_engine.memo import memo
from piggery_engine.shapes import Field, fields_of
from piggery_schema.contract.operations import OPERATIONS, Operation

KEY = "idempotencyKey"
KEY_HEADER = "Idempotency-Key"
# A parameter that may be given more than once, and the argument that then holds its values.
_PLURALS = {"status": "statuses"}
_PARAMETER = re.compile(r"{(\w+):?(\w*)}")


@dataclass(frozen=True, eq=False)
class Route:
    """One method and path of an operation, with its arguments grouped by where they are sent."""

    operation: Operation
    # OpenAPI's `operationId`.
    id: str
    method: str
    path: str
    in_path: Mapping[str, Field]
    in_query: tuple[Field, ...]
    in_body: tuple[Field, ...]
    # The idempotency key, which is sent as a header.
    key: Field | None
    arguments: tuple[Field, ...]
    # Maps each query parameter that may be repeated to the list argument that collects its values.
    repeated: Mapping[str, Field]

    @property
    def resumes(self) -> bool:
        """Whether it is a stream with a cursor, which `Last-Event-ID` sets."""
        return self.operation.streams and any(field.name == "after" for field in self.in_query)


@memo
def routes() -> tuple[Route, ...]:
    return routes_of(OPERATIONS.values())


def routes_of(operations: Iterable[Operation]) -> tuple[Route, ...]:
    return tuple(
        _route(operation, name, line)
        for operation in operations
        for name, line in _methods_and_paths(operation).items()
    )


def _methods_and_paths(operation: Operation) -> dict[str, str]:
    return {operation.name: operation.route, **operation.other_routes}


def _route(operation: Operation, route_id: str, line: str) -> Route:
    method, path = line.split()
    fields = fields_of(operation.arguments)
    named = {field.name: field for field in fields}
    in_path = {name: named[argument or name] for name, argument in _PARAMETER.findall(path)}
    in_any_path = {
        argument or name
        for name, argument in _PARAMETER.findall(" ".join(_methods_and_paths(operation).values()))
    }
    rest = tuple(field for field in fields if field.name not in (KEY, *in_any_path))
    in_query, in_body = (rest, ()) if method in ("GET", "DELETE") else ((), rest)
    repeated = {
        field.name: named[plural] for field in in_query if (plural := _PLURALS.get(field.name, "")) in named
    }
    return Route(
        operation=operation,
        id=route_id,
        method=method,
        path=_PARAMETER.sub(r"{\1}", path),
        in_path=in_path,
        in_query=tuple(field for field in in_query if field not in repeated.values()),
        in_body=in_body,
        key=named.get(KEY),
        arguments=fields,
        repeated=repeated,
    )
