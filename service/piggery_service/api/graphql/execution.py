"""Running a plan, whether the request came over HTTP or a WebSocket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import orjson

from piggery_engine import Refusal, Voice
from piggery_schema.contract.problems import problem
from piggery_service.api.dispatch import Dispatcher, Stream, as_refusal
from piggery_service.api.graphql import refusals
from piggery_service.api.graphql.extra_work import ExtraWork
from piggery_service.api.graphql.language.tokens import InvalidQuery
from piggery_service.api.graphql.language.values import Values, fill
from piggery_service.api.graphql.queries import Call, Json, Plan
from piggery_service.api.graphql.selection_writer import Writer
from piggery_service.common.pushing import Push, SendNow
from piggery_service.common.replies import Reply
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.players.caller import Caller

# What counts as one more operation against the rate limit.
COST_PER_OPERATION = 5000
BYTES_PER_OPERATION = 20_000
# A message quotes names and values from the query, which can be long.
_MOST_MESSAGE_CHARACTERS = 400


@dataclass(slots=True)
class Execution:
    """One run of a plan."""

    dispatcher: Dispatcher
    extra_work: ExtraWork
    caller: Caller
    plan: Plan
    values: Values
    # Whether the last operation was the repeat of an idempotency key.
    replayed: bool = False

    async def result(self) -> Json:
        """A query's or a mutation's. A Refusal is raised only if nothing was run."""
        plan = self.plan
        if plan.heavy or plan.introspects or not plan.calls:
            await self._count_cost()
        data, errors = dict(plan.data), []
        # Fields run one after another, so other clients get a turn in between. Only long polls wait together.
        started = {}
        for call in plan.calls[1:]:
            if call.operation.waits and plan.kind == "query":
                started[call.key] = asyncio.create_task(self._outcome(call))
        try:
            for call in plan.calls:
                outcome = await (started.get(call.key) or self._outcome(call))
                if not isinstance(outcome, Exception):
                    data[call.key] = outcome
                    continue
                errors.append(
                    {"locations": call.locations, "path": [call.key]} | as_error(self.caller, outcome)
                )
                if not call.operation.nullable:
                    return {"data": None, "errors": errors}
        finally:
            for task in started.values():
                task.cancel()
        return {"data": data, "errors": errors} if errors else {"data": data}

    async def subscribe(self, send_now: SendNow, before: bytes, after: bytes) -> "Subscription":
        """While the subscription waits, results may go straight to `send_now`, between these bytes."""
        (call,) = self.plan.calls
        push: Push | None = None
        if self.plan.heavy:
            await self._count_cost()
        else:
            push = partial(
                _push, send_now, b'%b{"data":{"%b":' % (before, call.key.encode()), call.write, b"}}" + after
            )
        return Subscription(self, call, await self._run(call, _as_it_is, push))

    async def write_heavy(self, call: Call, answer: object) -> orjson.Fragment:
        """The size of such an answer shows only now, so it counts against the requests that follow."""
        written = await self.extra_work.in_thread(self.caller, lambda: orjson.dumps(call.write(answer)))
        if operations := len(written) // BYTES_PER_OPERATION:
            with suppress(Refusal):
                await self.extra_work.count(self.caller, operations)
        return orjson.Fragment(written)

    async def _count_cost(self) -> None:
        """Each call counts as an operation by itself. This counts the rest."""
        plan = self.plan
        if operations := plan.cost // COST_PER_OPERATION + (plan.introspects or not plan.calls):
            await self.extra_work.identify(self.caller)
            await self.extra_work.count(self.caller, operations)

    async def _outcome(self, call: Call) -> Any:
        """The field's value, or the exception that took its place."""
        try:
            if self.plan.heavy:
                return await self.write_heavy(call, await self._run(call, _as_it_is))
            return await self._run(call, call.write)
        except Exception as error:
            missing = isinstance(error, Refusal) and error.code == "NOT_FOUND"
            return None if missing and call.operation.nullable else error

    async def _run(self, call: Call, write: Callable[[Any], Any], push: Push | None = None) -> Any:
        operation, given = call.operation, fill(call.arguments, self.values)
        if operation.wrapped:
            given = (given.pop("input") or {}) | given

        def render(reply: Reply) -> Any:
            self.replayed = reply.replayed
            return write(True if operation.answer is None else reply.answer)

        # The caller is shared by a socket's operations and a query's fields, and each checks the token anew.
        shared = self.caller
        caller = Caller(shared.authorization, shared.language, shared.address, shared.until_gone)
        caller.push = push
        try:
            return await self.dispatcher.run("graphql", operation, caller, lambda: given, render)
        finally:
            shared.player = caller.player


@dataclass(slots=True)
class Subscription:
    """A subscription's results. The refusal that ends it is raised. It must be closed."""

    execution: Execution
    call: Call
    updates: Stream

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Json:
        call, update = self.call, (await anext(self.updates)).answer
        if self.execution.plan.heavy:
            return {"data": {call.key: await self.execution.write_heavy(call, update)}}
        return {"data": {call.key: call.write(update)}}

    async def aclose(self) -> None:
        await self.updates.aclose()


def as_error(caller: Caller, error: Exception) -> Json:
    """A GraphQL error, with a Problem as its extensions. A fault of the service is only logged."""
    place = {}
    if isinstance(error, InvalidQuery):
        place = {"locations": error.locations} if error.locations else {}
        error = refusals.bad_query(why=error.message[:_MOST_MESSAGE_CHARACTERS])
    extensions = problem(as_refusal(error), Voice(caller.language))
    return {"message": extensions["detail"], **place, "extensions": extensions}


def _push(send_now: SendNow, before: bytes, write: Writer, after: bytes, shared: SharedAnswer) -> bool:
    return send_now(b"".join((before, orjson.dumps(write(shared.answer)), after)))


def _as_it_is(answer: object) -> object:
    return answer
