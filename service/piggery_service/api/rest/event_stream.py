"""Updates as server-sent events."""

import asyncio
from collections.abc import Awaitable
from contextlib import aclosing, suppress

from piggery_engine import Refusal
from piggery_schema.codecs.writing import to_json
from piggery_schema.contract.following import Update
from piggery_service.api.dispatch import Stream
from piggery_service.api.exchange import Exchange

_HEADERS = ((b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no"))


async def send_events(exchange: Exchange, updates: Stream, heartbeat: float) -> None:
    def send(data: bytes) -> Awaitable[None]:
        return exchange.send({"type": "http.response.body", "body": data, "more_body": bool(data)})

    async def pump() -> None:
        # A refusal just ends the stream: the client learns why when it connects again.
        with suppress(Refusal, StopAsyncIteration):
            while True:
                await send((await anext(updates)).rendered(_event))

    async with aclosing(updates):
        first = (await anext(updates)).rendered(_event)
        await exchange.start(200, _HEADERS)
        if exchange.scope["method"] != "HEAD":
            await send(first)
            del first
            async with asyncio.TaskGroup() as group:
                tasks = (group.create_task(pump()), group.create_task(exchange.until_gone()))
                while not (await asyncio.wait(tasks, timeout=heartbeat, return_when="FIRST_COMPLETED"))[0]:
                    await send(b": heartbeat\n\n")
                for task in tasks:
                    task.cancel()
        await send(b"")


def _event(answer: object) -> bytes:
    event_id = b"id: %d\n" % answer.cursor if isinstance(answer, Update) else b""
    return b"%bdata: %b\n\n" % (event_id, to_json(answer))
