"""Sends the commands that are given in one turn of the event loop as one pipeline, to save CPU."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context, copy_context
from functools import partial
from itertools import groupby, islice
from typing import Any, NamedTuple

from redis.asyncio.client import Pipeline
from redis.exceptions import DataError

Command = tuple[str | bytes | int, ...]
Recovery = Callable[[Exception], Coroutine[Any, Any, Any]]

# While commands are traced, this many requests' pipelines are under way at a time.
_TRACED_AT_ONCE = 16


class _Call(NamedTuple):
    command: Command
    reply: asyncio.Future[Any]
    recover: Recovery | None
    context: Context


class Batcher:
    """One batch is under way at a time, so a request's commands reach their node in order."""

    def __init__(self, execute: Callable[[list[Command]], Awaitable[list[Any]]], timeout: float) -> None:
        self._execute = execute
        self._timeout = timeout
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Call] = []
        self._sender: asyncio.Task[None] | None = None

    def send(self, command: Command, recover: Recovery | None = None) -> asyncio.Future[Any]:
        """The reply. After a failure, it is the outcome of `recover(error)`, or else the error as a value."""
        reply = self._loop.create_future()
        self._waiting.append(_Call(command, reply, recover, copy_context()))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_waiting())
        return reply

    async def drain(self) -> None:
        if self._sender:
            await self._sender

    async def _send_waiting(self) -> None:
        try:
            while self._waiting:
                # Tracing libraries, such as OpenTelemetry's, wrap this method.
                if hasattr(Pipeline.execute, "__wrapped__"):
                    await self._send_by_context()
                else:
                    calls, self._waiting = self._waiting, []
                    await self._send_batch(calls)
        finally:
            self._sender = None

    async def _send_by_context(self) -> None:
        """A pipeline's span can have only one parent, so each request gets a pipeline in its own context."""
        groups = groupby(self._waiting, key=lambda call: call.context)
        batches = [list(calls) for _, calls in islice(groups, _TRACED_AT_ONCE)]
        del self._waiting[: sum(map(len, batches))]
        await asyncio.gather(
            *(asyncio.create_task(self._send_batch(calls), context=calls[0].context) for calls in batches)
        )

    async def _send_batch(self, calls: list[_Call]) -> None:
        try:
            async with asyncio.timeout(self._timeout):
                replies = await self._execute([call.command for call in calls])
        except (DataError, UnicodeError) as error:
            # An argument can't be encoded, so nothing was sent. Only the command that has it may fail.
            if len(calls) > 1:
                for call in calls:
                    await self._send_batch([call])
                return
            replies = [error]
        except Exception as error:
            # The commands that wait behind this batch fail too, or they would wait for a second timeout.
            calls, self._waiting = calls + self._waiting, []
            replies = [error] * len(calls)
        for call, reply in zip(calls, replies, strict=True):
            if call.reply.cancelled():
                continue
            if call.recover and isinstance(reply, Exception):
                _chain(asyncio.create_task(call.recover(reply), context=call.context), call.reply)
            else:
                call.reply.set_result(reply)


def _chain(task: asyncio.Task[Any], future: asyncio.Future[Any]) -> None:
    """Give the future the task's outcome, and cancel the task if the future is cancelled."""
    task.add_done_callback(partial(_copy_outcome, future))
    future.add_done_callback(lambda _: task.cancel())


def _copy_outcome(future: asyncio.Future[Any], task: asyncio.Task[Any]) -> None:
    if task.cancelled():
        future.cancel()
    elif error := task.exception():
        if not future.done():
            future.set_exception(error)
    elif not future.done():
        future.set_result(task.result())
