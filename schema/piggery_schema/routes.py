"""An operation's arguments, as REST spreads them over the path, the query, a header and the body."""

from dataclasses import dataclass

from piggery_engine.memo import memo
from piggery_schema.operations import OPERATIONS, Operation
from piggery_schema.shapes import Field, fields_of

KEY = "idempotencyKey"


@dataclass(frozen=True, eq=False)
class Route:
    operation: Operation
    method: str
    path: str
    in_path: tuple[Field, ...]
    in_query: tuple[Field, ...]
    in_body: tuple[Field, ...]
    key: Field | None
    outside_body: frozenset[str]


@memo
def routes() -> tuple[Route, ...]:
    return tuple(_route(operation, line) for operation in OPERATIONS.values() for line in operation.routes)


def _route(operation: Operation, line: str) -> Route:
    method, path = line.split()
    fields = fields_of(operation.arguments)
    in_path = tuple(field for field in fields if f"{{{field.name}}}" in path)
    rest = tuple(
        field
        for field in fields
        if field.name != KEY and not any(f"{{{field.name}}}" in other for other in operation.routes)
    )
    key = next((field for field in fields if field.name == KEY), None)
    in_query, in_body = (rest, ()) if method in ("GET", "DELETE") else ((), rest)
    outside_body = frozenset(field.name for field in fields if field not in in_body)
    return Route(operation, method, path, in_path, in_query, in_body, key, outside_body)
