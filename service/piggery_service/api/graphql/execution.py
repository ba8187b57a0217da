"""Running a plan in place of Strawberry's resolvers, whose answers it must equal."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import orjson
from strawberry.types import ExecutionResult

from piggery_engine import Refusal
from piggery_service.api.dispatch import Stream
from piggery_service.api.graphql import refusals
from piggery_service.api.graphql.context import Context
from piggery_service.api.graphql.documents import Document
from piggery_service.api.graphql.plans import Call, Plan

# Each of these counts as one more operation against the rate limit.
COST_PER_OPERATION = 5000
BYTES_PER_OPERATION = 20_000
# From either of these on, an answer may take so long to write that it is written in a thread.
HEAVY_COST = 5000
HEAVY_ALIASES = 8


@dataclass
class Subscribed(ExecutionResult):
    """The result of executing a subscription: its stream, which is open and must be closed."""

    execution: "Execution" = field(kw_only=True)
    updates: Stream = field(kw_only=True)

    async def results(self) -> AsyncGenerator[ExecutionResult, None]:
        """Yield a result for each update. The last has an error that says why the subscription ended."""
        execution = self.execution
        (call,) = execution.plan.calls
        try:
            async with aclosing(self.updates):
                async for update in self.updates:
                    # Subscribers with the same document have the same Call, so they share the JSON.
                    if execution.is_heavy:
                        text = await execution.render_in_thread(partial(update.rendered, call.render))
                    else:
                        text = update.rendered(call.render)
                    # An idle subscription must not keep the match of its last update in memory.
                    del update
                    yield ExecutionResult({call.key: text}, None)
            execution.context.stopping = True
            raise refusals.stopping()
        except Exception as error:
            yield ExecutionResult(None, [execution.context.error(error)])


class Execution:
    """One run of a plan, with the arguments of each of its calls."""

    def __init__(self, context: Context, document: Document, plan: Plan, arguments: dict[Call, Any]) -> None:
        self.context, self.plan, self._arguments = context, plan, arguments
        self._kind, self._size = document.operation.operation.value, document.size
        # A subscription's lists hold what has just changed, which is seldom much.
        is_costly = self._size.cost >= HEAVY_COST and self._kind != "subscription"
        self.is_heavy = is_costly or self._size.aliases >= HEAVY_ALIASES

    async def run(self) -> ExecutionResult:
        """A Refusal is raised only if no field was run."""
        context, plan = self.context, self.plan
        # The dispatcher counts each call as an operation. This counts the rest.
        operations = self._size.cost // COST_PER_OPERATION if self.is_heavy else 0
        if operations := operations + (self._size.introspects or not plan.calls):
            await context.extra_work.charge(context.caller, operations)
        if self._kind == "subscription":
            ((call, arguments),) = self._arguments.items()
            return Subscribed(
                None, None, execution=self, updates=await context.resolve(call.operation, arguments)
            )
        # Fields run one after another, so that other clients get a turn. Only long polls wait together.
        polls = [call for call in plan.calls[1:] if call.operation.waits and self._kind == "query"]
        started = {call: asyncio.create_task(self._outcome(call)) for call in polls}
        data, errors = dict(plan.data), []
        try:
            for call in plan.calls:
                outcome = await (started.get(call) or self._outcome(call))
                if not isinstance(outcome, Exception):
                    data[call.key] = outcome
                    continue
                errors.append(context.error(outcome, call.node, call.key))
                if not call.operation.nullable:
                    return ExecutionResult(None, errors)
        finally:
            for task in started.values():
                task.cancel()
        return ExecutionResult(data, errors or None)

    async def render_in_thread(self, render: partial[orjson.Fragment]) -> orjson.Fragment:
        """The size of a heavy answer shows only now, so it counts against the requests that follow."""
        extra_work, caller = self.context.extra_work, self.context.caller
        text = await extra_work.in_thread(caller, render)
        if operations := len(orjson.dumps(text)) // BYTES_PER_OPERATION:
            with suppress(Refusal):
                await extra_work.charge(caller, operations)
        return text

    async def _outcome(self, call: Call) -> Any:
        """The field's value, or the exception that took its place."""
        try:
            if not self.is_heavy:
                return await self.context.resolve(call.operation, self._arguments[call], call.write)
            answer = await self.context.resolve(call.operation, self._arguments[call])
            return await self.render_in_thread(partial(call.render, answer))
        except Exception as error:
            return error
