"""Updates as server-sent events."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, suppress

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.background import BackgroundTask
from starlette.responses import Response

from piggery_engine import Refusal
from piggery_schema.codecs.writing import to_json
from piggery_schema.contract.following import Update
from piggery_service.api.dispatch import Stream

_HEARTBEAT = ServerSentEvent(comment="heartbeat", sep="\n")


def event_stream(updates: Stream, heartbeat_seconds: float, checkpoint_ids: bool) -> Response:
    """A client reconnects with its last event's id, and only a checkpoint there reveals a lost history."""
    return EventSourceResponse(
        _events(updates, _with_checkpoint if checkpoint_ids else _with_cursor),
        ping=heartbeat_seconds,
        ping_message_factory=lambda: _HEARTBEAT,
        # This closes a stream whose events were never asked for, as after a HEAD request.
        background=BackgroundTask(updates.aclose),
    )


async def _events(updates: Stream, render: Callable[[object], bytes]) -> AsyncIterator[bytes]:
    async with aclosing(updates):
        # A refusal just ends the stream: the client learns why when it connects again.
        with suppress(Refusal, StopAsyncIteration):
            while True:
                yield (await anext(updates)).rendered(render)


def _with_checkpoint(answer: object) -> bytes:
    return _event(answer, "checkpoint")


def _with_cursor(answer: object) -> bytes:
    return _event(answer, "cursor")


def _event(answer: object, id_field: str) -> bytes:
    event_id = f"id: {getattr(answer, id_field)}\n" if isinstance(answer, Update) else ""
    return b"%bdata: %b\n\n" % (event_id.encode(), to_json(answer))
