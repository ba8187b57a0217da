"""Strawberry's context: one HTTP request or one WebSocket, with what its operations need."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from typing import Any

from graphql import FieldNode, GraphQLError
from strawberry.types.execution import PreExecutionError

from piggery_engine import Refusal, Voice
from piggery_schema.contract.declaration import Operation
from piggery_schema.contract.problems import problem
from piggery_service.api.dispatch import Dispatcher, as_refusal
from piggery_service.api.graphql import refusals
from piggery_service.api.graphql.extra_work import ExtraWork
from piggery_service.common.replies import Reply
from piggery_service.players.caller import Caller

# graphql-core's messages quote names and values from the request, which can be long.
_MOST_MESSAGE_CHARACTERS = 400


def problem_of(error: GraphQLError) -> dict[str, Any]:
    return error.extensions or {}


@dataclass(slots=True)
class Context:
    dispatcher: Dispatcher
    extra_work: ExtraWork
    caller: Caller
    # Held while an operation is prepared, so that those on a socket start in the order of sending.
    preparing: asyncio.Lock = field(default_factory=asyncio.Lock)
    # What has to be closed when the connection ends.
    cleanup: AsyncExitStack = field(default_factory=AsyncExitStack)
    # Whether the last operation was the repeat of an idempotency key.
    replayed: bool = False
    # Whether a subscription has ended because the server is shutting down.
    stopping: bool = False

    async def resolve(
        self, operation: Operation, given: dict[str, Any], write: Callable[[Any], Any] = lambda answer: answer
    ) -> Any:
        """Run the operation of a top-level field, and return its answer after passing it through `write`."""
        if operation.wrapped:
            given = given.pop("input") | given

        def render(reply: Reply) -> Any:
            self.replayed = reply.replayed
            return write(True if operation.answer is None else reply.answer)

        # Operations may run side by side, and each checks the token anew, so each has its own Caller.
        caller = replace(self.caller, player=None)
        try:
            return await self.dispatcher.run("graphql", operation, caller, lambda: given, render)
        except Refusal as refusal:
            if operation.nullable and refusal.code == "NOT_FOUND":
                return None
            raise
        finally:
            self.caller.player = caller.player

    def error(self, cause: Exception, node: FieldNode | None = None, key: str | None = None) -> GraphQLError:
        """Make the error that the client sees, with REST's problem as its extensions."""
        source, positions = None, None
        if isinstance(cause, GraphQLError):
            source, positions = cause.source, list(cause.positions or ())[:2]
            cause = refusals.bad_query(why=cause.message[:_MOST_MESSAGE_CHARACTERS])
        body = problem(as_refusal(cause), Voice(self.caller.language))
        return GraphQLError(body["detail"], node, source, positions, [key] if key else None, extensions=body)

    async def refuse(self, cause: Exception) -> PreExecutionError:
        """The result of a request that could not be run. An invalid one counts against the rate limit."""
        error = self.error(cause)
        if problem_of(error)["code"] in ("INVALID_REQUEST", "PERSISTED_QUERY_NOT_FOUND"):
            try:
                await self.extra_work.charge(self.caller, 1)
            except Refusal as limited:
                error = self.error(limited)
        return PreExecutionError(None, [error])
