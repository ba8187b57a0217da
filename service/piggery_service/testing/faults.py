"""Faults on demand. The dispatcher injects them, so they apply to REST and GraphQL alike."""

import asyncio
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from typing import Any

from piggery_schema.contract.declaration import Operation
from piggery_schema.contract.routes import routes
from piggery_service.api.dispatch import Dispatcher
from piggery_service.common.refusals import Unavailable
from piggery_service.common.replies import Reply
from piggery_service.players.caller import Caller
from piggery_service.testing import refusals
from piggery_service.testing.connections import Connections, current_connection
from piggery_service.testing.contract import FaultKind, NewFault
from piggery_service.testing.ids import RepeatableIds

_USUAL_DELAY_MS = 1000


class Faults:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._waiting: defaultdict[Operation, deque[NewFault]] = defaultdict(deque)

    def forget_all(self) -> None:
        self._waiting.clear()

    async def add(self, _: Caller, fault: NewFault) -> None:
        operations = {route.id: route.operation for route in routes()}
        if (operation := operations.get(fault.operation)) is None:
            raise refusals.no_operation(names=", ".join(sorted(operations)))
        if fault.kind is not FaultKind.CUT_STREAM:
            self._waiting[operation].append(fault)
        elif operation.streams or operation.waits:
            await _delay(fault)
            await self._connections.end({operation})
        else:
            streams = sorted(name for name, one in operations.items() if one.streams or one.waits)
            raise refusals.not_a_stream(names=", ".join(streams))

    def take(self, operation: Operation) -> NewFault | None:
        """Use up and return the operation's next fault, if any. Faults come in the order they were added."""
        if not (waiting := self._waiting[operation]):
            return None
        fault = waiting.popleft()
        if fault.times > 1:
            waiting.appendleft(replace(fault, times=fault.times - 1))
        return fault


async def _delay(fault: NewFault) -> None:
    usual = _USUAL_DELAY_MS if fault.kind is FaultKind.DELAY else 0
    await asyncio.sleep((usual if fault.delay_ms is None else fault.delay_ms) / 1000)


@dataclass
class FaultyDispatcher(Dispatcher):
    faults: Faults
    repeatable_ids: RepeatableIds

    async def run(self, transport: Any, operation: Operation, *rest: Any, **named: Any) -> Any:
        connection = current_connection.get()
        connection.note_call(operation)
        if (fault := self.faults.take(operation)) is None:
            return await super().run(transport, operation, *rest, **named)
        await _delay(fault)
        if fault.kind is FaultKind.UNAVAILABLE:
            raise Unavailable
        if fault.kind is FaultKind.RATE_LIMITED:
            raise refusals.rate_limited()
        try:
            return await super().run(transport, operation, *rest, **named)
        finally:
            if fault.kind is FaultKind.LOST_REPLY:
                connection.cut()

    async def _call(self, operation: Operation, caller: Caller, arguments: object) -> Reply:
        if operation.kind == "mutation":
            self.repeatable_ids.note_change(repr((operation.name, caller.player, arguments)))
        return await super()._call(operation, caller, arguments)
