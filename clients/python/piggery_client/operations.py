"""The API's operations under their Python names. They are read from the contract, so none can be missing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

if TYPE_CHECKING:
    from piggery_schema.contract.routes import Route

Json = dict[str, Any]


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: Json | None = None
    body: Json | None = None
    idempotency_key: str | None = None


@dataclass(frozen=True)
class Operation:
    route: "Route"
    name: str
    for_operator: bool
    # The names of the answer's fields.
    answer_fields: frozenset[str]

    @property
    def signs_in(self) -> bool:
        return {"player", "token"} <= self.answer_fields and not self.for_operator

    @property
    def description(self) -> str:
        lines = [f"{field.attribute}: {field.description}" for field in self.route.arguments]
        return "\n\n".join([self.route.operation.summary, *lines])

    def request(self, positional: Sequence[object], named: Mapping[str, object]) -> Request:
        """Sort a call's arguments into the parts of a request. A None counts as not given."""
        route = self.route
        if len(positional) > len(route.in_path):
            raise TypeError(f"{self.name}() takes only the parameters of {route.path} by position.")
        given = self._by_api_name(named)
        for field, value in zip(route.in_path.values(), positional, strict=False):
            if given.setdefault(field.name, value) is not value:
                raise TypeError(f"{self.name}() got two values for {field.attribute}.")
        if missing := [field.attribute for field in route.in_path.values() if given.get(field.name) is None]:
            raise TypeError(f"{self.name}() needs a value for {missing[0]}.")
        segments = {name: _segment(given.pop(field.name)) for name, field in route.in_path.items()}
        path = route.path.format_map(segments)
        key = given.pop(route.key.name, None) if route.key else None
        if route.method not in ("GET", "DELETE"):
            return Request(route.method, path, body=given, idempotency_key=key)
        for name, field in route.repeated.items():
            if field.name in given:
                given[name] = [*filter(None, [given.get(name)]), *given.pop(field.name)]
        return Request(route.method, path, query=given, idempotency_key=key)

    def _by_api_name(self, named: Mapping[str, object]) -> Json:
        fields = self.route.arguments
        known = {spelling: field for field in fields for spelling in (field.attribute, field.name)}
        known |= self.route.in_path
        if unknown := [name for name in named if name not in known]:
            allowed = ", ".join(field.attribute for field in fields) or "none"
            raise TypeError(f"{self.name}() has no argument {unknown[0]}. It takes: {allowed}.")
        return {
            known[name].name: value.astimezone().isoformat() if isinstance(value, datetime) else value
            for name, value in named.items()
            if value is not None
        }


def _segment(value: object) -> str:
    # An empty segment, or one of dots, would lead to another route. With a space it is just an unknown id.
    return quote(f"{value} " if value in ("", ".", "..") else str(value), safe="")


@cache
def operations() -> dict[str, Operation]:
    # These are imported at the first call, so that importing the client stays quick.
    from pydantic.alias_generators import to_snake

    from piggery_engine.shapes import fields_of
    from piggery_schema.contract.declaration import Role
    from piggery_schema.contract.routes import routes

    found = {}
    for route in routes():
        name, answer = to_snake(route.id), route.operation.answer
        answer_fields = frozenset(field.name for field in fields_of(answer)) if answer else frozenset()
        found[name] = Operation(route, name, route.operation.role is Role.OPERATOR, answer_fields)
    return found
