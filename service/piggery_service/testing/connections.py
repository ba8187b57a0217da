"""The requests and sockets that are open now, so that a reset or a fault can end them."""

import asyncio
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from piggery_schema.contract.declaration import Operation
from piggery_service.api.middleware import RequestMiddleware
from piggery_service.api.requests import caller_of
from piggery_service.api.responses import problem_response
from piggery_service.common.refusals import Unavailable

_SERVICE_RESTART = 1012


class Connection:
    """One HTTP request, or one WebSocket."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope, self._receive, self._send = scope, receive, send
        self._has_begun_answer = False
        self._limit = asyncio.timeout(None)
        self._calls: dict[asyncio.Task[Any], Operation] = {}
        self.closed = asyncio.Event()

    @property
    def operations(self) -> set[Operation]:
        """The operations that this connection is running now."""
        return set(self._calls.values())

    def note_call(self, operation: Operation) -> None:
        if task := asyncio.current_task():
            self._calls[task] = operation
            task.add_done_callback(lambda done: self._calls.pop(done, None))

    def end(self) -> None:
        """Cancel the connection's work, and close it as a server that shuts down would."""
        if not self._limit.expired():
            self._limit.reschedule(0)

    def cut(self) -> None:
        """Drop the TCP connection, with the function that the server puts in the scope for this."""
        self._scope["state"]["abort"]()

    async def serve(self, app: ASGIApp) -> None:
        try:
            async with self._limit:
                await app(self._scope, self._receive, self._watched_send)
        except TimeoutError:
            # uvicorn raises one of these if the answer was already complete, or the client is gone.
            with suppress(OSError, RuntimeError):
                await self._send_last_message()

    async def _watched_send(self, message: Message) -> None:
        self._has_begun_answer = True
        await self._send(message)

    async def _send_last_message(self) -> None:
        if self._scope["type"] == "websocket":
            await self._send({"type": "websocket.close", "code": _SERVICE_RESTART, "reason": "Test mode"})
        elif self._has_begun_answer:
            await self._send({"type": "http.response.body", "body": b""})
        else:
            response = problem_response(Unavailable(), caller_of(HTTPConnection(self._scope)).language)
            await RequestMiddleware(response)(self._scope, self._receive, self._send)


current_connection: ContextVar[Connection] = ContextVar("current_connection")


class Connections:
    def __init__(self) -> None:
        self._open: set[Connection] = set()

    def watching(self, app: ASGIApp) -> ASGIApp:
        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "lifespan":
                return await app(scope, receive, send)
            connection = Connection(scope, receive, send)
            current_connection.set(connection)
            self._open.add(connection)
            try:
                return await connection.serve(app)
            finally:
                self._open.remove(connection)
                connection.closed.set()

        return watched

    async def end(self, operations: set[Operation]) -> None:
        """End each connection that is running one of these, and wait until it has closed."""
        ending = [connection for connection in self._open if connection.operations & operations]
        for connection in ending:
            connection.end()
        # A client that has stopped reading would keep its connection from closing.
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                for connection in ending:
                    await connection.closed.wait()
