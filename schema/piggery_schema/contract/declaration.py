"""How an operation is declared. Both transports and both schemas are made from the declarations."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import Any, Literal

MATCH_ERRORS = (404, 409)


class Role(Enum):
    """Who may call an operation."""

    # No token is needed, but a wrong one is refused.
    ANYBODY = auto()
    # Any token is ignored, so that a stale one can't stop somebody from getting a new one.
    NEWCOMER = auto()
    PLAYER = auto()
    OPERATOR = auto()


@dataclass(frozen=True, eq=False)
class Operation:
    # The field in GraphQL, and the `operationId` in OpenAPI.
    name: str
    # In the path, `{id:matchId}` is the parameter `id`, which gives the argument `matchId`.
    route: str
    arguments: type
    # None is 204 in REST, and `true` in GraphQL.
    answer: type | None
    summary: str
    _: KW_ONLY
    tag: str
    role: Role = Role.PLAYER
    status: int = 200
    # The statuses that it can refuse with, beyond those that any operation can.
    errors: tuple[int, ...] = ()
    # Further REST routes, by their `operationId`.
    other_routes: Mapping[str, str] = field(default_factory=dict)
    # It answers again and again: by server-sent events, or as a subscription.
    streams: bool = False
    # It may wait for news, so its duration says nothing about the service's speed.
    waits: bool = False
    # Most requests are of this kind, so its route is tried first.
    frequent: bool = False
    # GraphQL takes the arguments as one `input`.
    wrapped: bool = False
    # GraphQL gives null where REST says 404.
    nullable: bool = False
    # The answer has an `ETag`.
    etag: bool = False
    # The answer's `Location`, in which `{id}` is the answer's id.
    location: str | None = None
    # What can follow the answer: from the start of a path to the JSON pointer that fills its parameter.
    links: Mapping[str, str] = field(default_factory=dict)
    # Request bodies, by their titles.
    examples: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def kind(self) -> Literal["query", "mutation", "subscription"]:
        if self.streams:
            return "subscription"
        return "query" if self.route.startswith("GET ") else "mutation"

    @property
    def needs_token(self) -> bool:
        return self.role in (Role.PLAYER, Role.OPERATOR)


def by_name(*operations: Operation) -> dict[str, Operation]:
    """Index operations by their names, or raise ValueError if two have the same name."""
    named: dict[str, Operation] = {}
    for operation in operations:
        if operation.name in named:
            raise ValueError(f"Two operations are named {operation.name}.")
        named[operation.name] = operation
    return named
