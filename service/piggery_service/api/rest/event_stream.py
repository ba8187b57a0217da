"""Updates as server-sent events."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.background import BackgroundTask
from starlette.responses import Response

from piggery_engine import Refusal
from piggery_schema.codecs.writing import to_json
from piggery_schema.contract.following import Update
from piggery_service.api.dispatch import Stream

_HEARTBEAT = ServerSentEvent(comment="heartbeat", sep="\n")


def event_stream(updates: Stream, heartbeat_seconds: float) -> Response:
    return EventSourceResponse(
        _events(updates),
        ping=heartbeat_seconds,
        ping_message_factory=lambda: _HEARTBEAT,
        # This closes a stream whose events were never asked for, as after a HEAD request.
        background=BackgroundTask(updates.aclose),
    )


async def _events(updates: Stream) -> AsyncIterator[bytes]:
    async with aclosing(updates):
        # A refusal just ends the stream: the client learns why when it connects again.
        with suppress(Refusal, StopAsyncIteration):
            while True:
                yield (await anext(updates)).rendered(_event)


def _event(answer: object) -> bytes:
    event_id = b"id: %d\n" % answer.cursor if isinstance(answer, Update) else b""
    return b"%bdata: %b\n\n" % (event_id, to_json(answer))
