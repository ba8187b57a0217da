"""The subscribers of each event: listeners add to its commit, and handlers run afterwards as jobs."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

import orjson

from piggery_engine.snapshot import adapter
from piggery_service.storage.job_queue import Job, Queue

# An entry is a handler's name and the event as JSON, so each handler is retried on its own.
OUTBOX = Queue("outbox", at_once=512)


def entry_for(handler: str, event: object) -> str:
    return f"{handler} {orjson.dumps(event).decode()}"


class Outbox:
    def __init__(self) -> None:
        self._handlers: dict[str, tuple[type, Callable[[Any], Awaitable[int | None]]]] = {}
        self.listeners: defaultdict[type, list[Callable[[Any, Any], None]]] = defaultdict(list)
        self.handler_names: defaultdict[type, list[str]] = defaultdict(list)

    def register(self, event: type, name: str, handler: Callable[[Any], Awaitable[int | None]]) -> None:
        if name in self._handlers:
            raise TypeError(f"two event handlers are named {name}")
        self._handlers[name] = event, handler
        self.handler_names[event].append(name)

    async def handle(self, job: Job) -> int | None:
        name, _, data = job.entry.partition(" ")
        event, handler = self._handlers[name]
        return await handler(adapter(event).validate_json(data))
