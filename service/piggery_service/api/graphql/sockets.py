"""The WebSocket that Strawberry's protocol handlers talk through. It adds tokens, limits and close codes."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Mapping
from contextlib import suppress
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect
from strawberry.http.async_base_view import AsyncWebSocketAdapter

from piggery_engine import Refusal
from piggery_schema.codecs.reading import parse_json
from piggery_service.api.graphql import refusals
from piggery_service.api.graphql.context import Context
from piggery_service.api.graphql.requests import PersistedQueries, check_request, unchecked_request
from piggery_service.players.caller import language_of
from piggery_service.players.limits import Limits

# A socket with a wrong token stays open this long, so that its client can sign up or in.
SIGN_IN_SECONDS = 5
MOST_OPERATIONS = 200
MOST_REQUEST_BYTES = 2**20
# This bounds the answers that wait to be read on all of one caller's sockets together.
MOST_UNSENT_BYTES = 4 * 2**20
# Even a short answer counts as this much, since its task and its request wait with it.
LEAST_BYTES_PER_ANSWER = 16 * 1024

_SERVICE_RESTART, _TRY_AGAIN_LATER, _BAD_MESSAGE, _FORBIDDEN = 1012, 1013, 4400, 4403
_TOKEN_REFUSED = ("UNAUTHENTICATED", "BANNED")


class Socket(AsyncWebSocketAdapter):
    def __init__(
        self,
        view: Any,
        ws: WebSocket,
        context: Context,
        limits: Limits,
        persisted_queries: PersistedQueries,
        unsent_bytes: defaultdict[str, int],
    ) -> None:
        super().__init__(view)
        self._ws, self._context, self._limits = ws, context, limits
        self._persisted_queries, self._unsent_bytes = persisted_queries, unsent_bytes
        # The player or address that unsent answers count against. It is None before `connection_init`.
        self._owner: str | None = None
        # The size of each running operation's request, by its id.
        self._running: dict[str, int] = {}
        self._waiting_sends = 0
        self._is_legacy = self._is_closing = False
        self._close_frame: tuple[int, str] | None = None
        self._deadline = asyncio.timeout(None)
        self._task = asyncio.current_task()

    async def serve(self, handler: Awaitable[object]) -> None:
        """Run Strawberry's handler. The close frame is sent last, as it may wait long for a slow reader."""
        self._is_legacy = await self.view.pick_websocket_subprotocol(self._ws) == "graphql-ws"
        with suppress(TimeoutError):
            async with self._deadline:
                await handler
        if self._close_frame:
            with suppress(WebSocketDisconnect, RuntimeError):
                await self._ws.close(*self._close_frame)

    async def close(self, code: int, reason: str) -> None:
        if not self._is_closing:
            # A close frame holds 123 bytes of reason, and Strawberry's may quote the client's text.
            self._is_closing, self._close_frame = True, (code, reason.encode()[:120].decode(errors="ignore"))
            if asyncio.current_task() is not self._task and not self._deadline.expired():
                self._deadline.reschedule(0)

    async def iter_json(self, *, ignore_parsing_errors: bool = False) -> AsyncGenerator[object, None]:
        """Yield the client's messages that are well formed and within the limits."""
        start, stop = ("start", "stop") if self._is_legacy else ("subscribe", "complete")
        try:
            self._context.cleanup.enter_context(self._limits.socket())
            while not self._is_closing and (frame := await self._ws.receive())["type"] == "websocket.receive":
                data = frame.get("bytes") or (frame.get("text") or "").encode()
                message = _parse(data)
                kind, name = message.get("type"), message.get("id", "")
                if kind is None or (kind in (start, stop) and not isinstance(message.get("id"), str)):
                    await self.close(_BAD_MESSAGE, "Invalid message")
                    break
                if kind == "connection_init" and self._owner is None:
                    await self._authenticate(message["payload"])
                # In the legacy protocol, a new operation replaces a running one with the same id.
                if kind == stop or (kind == start and self._is_legacy):
                    self._running.pop(name, None)
                    yield {"type": stop, "id": name}
                # The handler itself closes the socket if an operation comes too early, or its id is taken.
                is_new = kind == start and self._owner is not None and name not in self._running
                if kind != stop and (not is_new or await self._admit(name, message, len(data))):
                    yield message
                # Messages that have already arrived are read without waiting, so others need this turn.
                await asyncio.sleep(0)
        except Refusal as refusal:
            await self._turn_away(refusal)
        self._is_closing = True

    async def send_json(self, message: Mapping[str, Any]) -> None:
        """Send one of the handler's messages. A subscription that was refused ends in `error`."""
        kind, name = message["type"], message.get("id")
        if name is None:
            return await self._send(message)
        if name not in self._running:
            return None
        if kind == "complete":
            del self._running[name]
            return await self._send(message)
        payload = message["payload"]
        errors = payload.get("errors") if kind != "error" else [payload] if self._is_legacy else payload
        if not errors:
            return await self._send(message)
        if self._context.stopping:
            return await self.close(_SERVICE_RESTART, "The server is stopping")
        # Only a field's error has a path. Any other ends its operation.
        del self._running[name]
        if "path" in errors[0]:
            await self._send(message)
            await self._send({"type": "complete", "id": name})
        else:
            await self._send_error(name, errors[0])
        # The same codes can be about another token, such as an ID token, so the socket's own is checked.
        if any(error["extensions"]["code"] in _TOKEN_REFUSED for error in errors):
            with suppress(Refusal):
                if refusal := await self._token_refusal():
                    await self._turn_away(refusal)
        return None

    async def _authenticate(self, payload: dict[str, Any]) -> None:
        """Take the caller's headers from `connection_init`. Some clients put them under `headers`."""
        caller, nested = self._context.caller, payload.get("headers")
        fields = (nested if isinstance(nested, dict) else {}) | payload
        given = {
            key.lower(): str(text).strip() for key, text in fields.items() if isinstance(text, str | int)
        }
        caller.authorization = given.get("authorization") or caller.authorization
        if "accept-language" in given:
            caller.language = language_of(given["accept-language"][:200])
        if refusal := await self._token_refusal():
            self._close_frame = _FORBIDDEN, refusal.code
            self._deadline.reschedule(asyncio.get_running_loop().time() + SIGN_IN_SECONDS)
        self._owner = caller.id or caller.network

    async def _token_refusal(self) -> Refusal | None:
        """Return the refusal of a wrong token or a banned player. Any other refusal is raised."""
        try:
            await self._context.dispatcher.authenticate(self._context.caller)
        except Refusal as refusal:
            if refusal.code not in _TOKEN_REFUSED:
                raise
            return refusal
        return None

    async def _admit(self, name: str, message: dict[str, Any], size: int) -> bool:
        """Check a new operation and put it in the form that the handler reads, or send its refusal."""
        request = unchecked_request(message["payload"])
        try:
            if (
                len(self._running) >= MOST_OPERATIONS
                or sum(self._running.values()) + size > MOST_REQUEST_BYTES
            ):
                raise refusals.too_many_operations()
            check_request(request, self._persisted_queries)
        except Refusal as refusal:
            result: Any = await self._context.refuse(refusal)
            await self._send_error(name, result.errors[0].formatted)
            return False
        self._running[name] = size
        message["payload"] |= {"query": request.query, "operationName": request.operation_name}
        return True

    async def _turn_away(self, refusal: Refusal) -> None:
        if self._is_legacy:
            await self._send({"type": "connection_error", "payload": self._context.error(refusal).formatted})
        await self.close(_FORBIDDEN if refusal.code in _TOKEN_REFUSED else _TRY_AGAIN_LATER, refusal.code)

    async def _send_error(self, name: str, error: object) -> None:
        await self._send({"type": "error", "id": name, "payload": error if self._is_legacy else [error]})

    async def _send(self, message: Mapping[str, Any]) -> None:
        if self._is_closing:
            return None
        unsent, owner = self._unsent_bytes, self._owner or ""
        if self._waiting_sends and unsent[owner] > MOST_UNSENT_BYTES:
            return await self.close(_TRY_AGAIN_LATER, "Too much is waiting to be read")
        text = orjson.dumps(message).decode()
        self._waiting_sends += 1
        unsent[owner] += (size := max(len(text), LEAST_BYTES_PER_ANSWER))
        try:
            await self._ws.send_text(text)
        except (WebSocketDisconnect, RuntimeError):
            # The client is gone, which `iter_json` is about to find.
            pass
        finally:
            self._waiting_sends -= 1
            unsent[owner] -= size
            if not unsent[owner]:
                del unsent[owner]
        return None


def _parse(data: bytes) -> dict[str, Any]:
    """Return the message, or an empty dict if it is malformed. A missing or null payload becomes empty."""
    with suppress(Refusal):
        match message := parse_json(data):
            case {"type": str()} if isinstance(message.get("payload"), dict | None):
                return {**message, "payload": message.get("payload") or {}}
    return {}
