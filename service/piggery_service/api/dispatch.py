"""Runs an operation for REST or GraphQL: checks the token, limits and arguments, then calls its handler."""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Self, TypeVar

from piggery_engine import Refusal
from piggery_schema.codecs.reading import read
from piggery_schema.contract.declaration import Operation, Role
from piggery_service.api.growth import Growth
from piggery_service.api.refusals import controls_for_page
from piggery_service.common import metrics
from piggery_service.common.logs import log
from piggery_service.common.refusals import internal_error
from piggery_service.common.replies import Reply
from piggery_service.operator.keys import OperatorKeys
from piggery_service.operator.refusals import no_operator, not_operator
from piggery_service.players.authentication import Authenticator
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.refusals import no_token
from piggery_service.storage.admission import Admission

T = TypeVar("T")


class Stream:
    """A streaming operation's answers. The first is read in advance, so that a refusal can be a 4xx."""

    __slots__ = ("_first", "_rest")

    def __init__(self, first: Any, rest: AsyncGenerator[Any, None]) -> None:
        self._first = [first]
        self._rest = rest

    def __aiter__(self) -> Self:
        return self

    def __anext__(self) -> Awaitable[Any]:
        return self._take_first() if self._first else anext(self._rest)

    async def _take_first(self) -> Any:
        return self._first.pop()

    async def aclose(self) -> None:
        await self._rest.aclose()


@dataclass
class Dispatcher:
    authenticator: Authenticator
    limits: Limits
    operator_keys: OperatorKeys
    growth: Growth

    def __post_init__(self) -> None:
        self.handlers: dict[Operation, Callable[[Caller, Any], Any]] = {}

    def register(self, operation: Operation, handler: Callable[[Caller, Any], Any]) -> None:
        if operation in self.handlers:
            raise TypeError(f"the operation {operation.name} has two handlers")
        self.handlers[operation] = handler

    async def run(
        self,
        transport: Literal["rest", "graphql"],
        operation: Operation,
        caller: Caller,
        given: Callable[[], object],
        render: Callable[[Reply], T],
    ) -> T:
        """Run the operation, and return `render(reply)`. Any failure is raised as a Refusal.

        `given` supplies the arguments. It is called after the token is checked, so a 401 comes before a 422.
        The answer of a streaming operation is a Stream, which must be closed.
        """
        started, code = time.perf_counter(), "OK"
        try:
            await self._admit(operation, caller)
            return render(await self._call(operation, caller, read(operation.arguments, given())))
        except Exception as error:
            refusal = as_refusal(error)
            code = refusal.code
            raise refusal from None
        finally:
            metrics.series(metrics.REQUESTS, transport, operation.name, code).inc()
            if not (operation.waits or operation.streams):
                metrics.series(metrics.SECONDS, transport).observe(time.perf_counter() - started)

    async def authenticate(self, caller: Caller) -> None:
        """Check the credentials of a WebSocket, which may be a player's token, an operator key or none."""
        if not self.operator_keys.admit(caller):
            await self._find_player(caller)

    async def _find_player(self, caller: Caller) -> None:
        """Set `caller.player` from the token. A wrong or banned token counts against the rate limit too."""
        try:
            await self.authenticator.authenticate(caller)
        except Refusal as refusal:
            if refusal.code == "UNAUTHENTICATED":
                caller.player = None
            if refusal.code in ("UNAUTHENTICATED", "BANNED"):
                await self.limits.request(caller)
            raise

    async def _admit(self, operation: Operation, caller: Caller) -> None:
        if operation.role is Role.OPERATOR:
            if not self.operator_keys.exist:
                raise no_operator()
            if not caller.may_be_operator:
                raise controls_for_page()
            # No rate limit applies, so that strangers at the same address can't shut the operator out.
            if self.operator_keys.admit(caller):
                return
        if operation.role is not Role.NEWCOMER:
            await self._find_player(caller)
        await self.limits.request(caller)
        if operation.needs_token and caller.player is None:
            raise no_token()
        if operation.role is Role.OPERATOR:
            raise not_operator()

    async def _call(self, operation: Operation, caller: Caller, arguments: object) -> Reply:
        called = self.handlers[operation](caller, arguments)
        if operation.streams:
            return Reply(Stream(await anext(called), called))
        with Admission(partial(self.growth.check, operation, caller, arguments)):
            result = await called
        return result if type(result) is Reply else Reply(result)


def as_refusal(error: BaseException) -> Refusal:
    """Turn an exception into a Refusal. An unexpected one is logged, and clients get no details."""
    if isinstance(error, Refusal):
        return error
    log.error("An operation failed", exc_info=error)
    return internal_error()
