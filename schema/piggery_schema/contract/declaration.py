"""How an operation is declared. Both transports and both schemas are made from the declarations."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any, Literal


class Role(Enum):
    """Who may call an operation."""

    # No token is needed, but a wrong one is refused.
    ANYBODY = auto()
    # For signing up or in. Any token is ignored, so that a stale one can't stop its holder getting a new one.
    NEWCOMER = auto()
    PLAYER = auto()
    OPERATOR = auto()


@dataclass(frozen=True, eq=False)
class Operation:
    """One operation of the API, which becomes both a REST route and a root field in GraphQL."""

    # The field's name in GraphQL, and the `operationId` in OpenAPI.
    name: str
    # The method and the path. `{id:matchId}` is a path parameter `id` that fills the argument `matchId`.
    route: str
    arguments: type
    # The result's type. With None, REST answers 204 and GraphQL answers `true`.
    answer: type | None
    summary: str
    _: KW_ONLY
    tag: str
    role: Role = Role.PLAYER
    status: int = 200
    # The HTTP error statuses that it can give, besides those that every operation can.
    errors: tuple[int, ...] = ()
    # Further REST routes, by their `operationId`.
    other_routes: Mapping[str, str] = field(default_factory=dict)
    # The result is a stream: server-sent events in REST, and a subscription in GraphQL.
    streams: bool = False
    # It is a long poll, so its duration is left out of the latency metrics.
    waits: bool = False
    # It makes up most of the traffic, so the router tries its route first.
    frequent: bool = False
    # In GraphQL, its arguments are wrapped in one `input` object.
    wrapped: bool = False
    # GraphQL gives null where REST says 404.
    nullable: bool = False
    # The answer has an `ETag`.
    etag: bool = False
    # The answer's `Location`, in which `{id}` is the answer's id.
    location: str | None = None
    # OpenAPI links. Each key is a path prefix, and its value is a JSON pointer into the answer. Every route
    # with that prefix gets a link that fills its first path parameter from there.
    links: Mapping[str, str] = field(default_factory=dict)
    # Example request bodies for the OpenAPI document, by their titles.
    examples: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def kind(self) -> Literal["query", "mutation", "subscription"]:
        if self.streams:
            return "subscription"
        return "query" if self.route.startswith("GET ") else "mutation"

    @property
    def needs_token(self) -> bool:
        return self.role in (Role.PLAYER, Role.OPERATOR)


# Most operations are declared with one of these, which fill in what their group has in common.
match_operation = partial(Operation, tag="matches", errors=(404, 409))
player_operation = partial(Operation, tag="players")


def by_name(*operations: Operation) -> dict[str, Operation]:
    """Index operations by their names, or raise ValueError if two have the same name."""
    named: dict[str, Operation] = {}
    for operation in operations:
        if operation.name in named:
            raise ValueError(f"Two operations are named {operation.name}.")
        named[operation.name] = operation
    return named
