"""uvicorn's HTTP protocol, with limits on the size and the duration of a request.

The stock protocol takes headers of any length, waits for a request forever and queues any number of
pipelined requests. It also drops the body of a request that offers HTTP/2, as Java's client does.
"""

import asyncio
from http import HTTPStatus
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from websockets.http11 import Request
from websockets.server import ServerProtocol

from piggery_engine import Refusal
from piggery_service.api import refusals
from piggery_service.api.middleware import new_request_id, usual_headers
from piggery_service.api.requests import MOST_BYTES
from piggery_service.api.responses import problem_response

# The time for a new connection to begin a request, and for any request to arrive whole.
REQUEST_SECONDS = 30
_MOST_PIPELINED = 16


class HttpProtocol(HttpToolsProtocol):
    """Its transport is a `Throttle`, which hands it at most 4 KiB at a time."""

    transport: Any
    _header_bytes = 0
    _is_mid_request = _is_mid_body = _is_done_parsing = False
    _deadline_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._unanswered: list[RequestResponseCycle] = []
        # ASGI has no message that drops a connection, and test mode needs one.
        self.app_state = {**self.app_state, "abort": transport.abort}
        self._start_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_deadline()
        # uvicorn tells only its `cycle`, the newest request. The one that is running is the oldest.
        if self._unanswered:
            self.cycle = self._unanswered[0]
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._header_bytes += len(data)
        while data and not self._is_done_parsing:
            try:
                self.parser.feed_data(data)
                break
            except httptools.HttpParserError:
                self._refuse(refusals.not_http())
            except httptools.HttpParserUpgrade as offer:
                data = self._answer_upgrade() + data[offer.args[0] :]
        if self._is_done_parsing:
            return
        if self._header_bytes > MOST_BYTES:
            self._refuse(refusals.head_too_large())
        elif self._is_mid_request and not self._deadline_timer:
            self._start_deadline()

    def on_message_begin(self) -> None:
        self._cancel_deadline()
        self._is_mid_request, self._header_bytes = True, 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            self._is_mid_body = True
            self._unanswered.append(self.cycle)
            if len(self._unanswered) > _MOST_PIPELINED:
                self.transport.pause_reading("pipeline")

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self._is_mid_body:
            self._is_mid_request = self._is_mid_body = False
            self._cancel_deadline()
            super().on_message_complete()

    def on_response_complete(self) -> None:
        del self._unanswered[0]
        if len(self._unanswered) == _MOST_PIPELINED:
            self.transport.resume_reading("pipeline")
        super().on_response_complete()

    def timeout_keep_alive_handler(self) -> None:
        """The timer runs from the last answer, so it closes only a connection that has been idle since."""
        if not (self._is_mid_request or self._unanswered or self._is_done_parsing):
            super().timeout_keep_alive_handler()

    def _answer_upgrade(self) -> bytes:
        """Open a WebSocket, or return the request's head without its offer, to be parsed again."""
        method = self.parser.get_method()
        if method == b"CONNECT":
            self._refuse(refusals.not_http())
        elif dict(self.headers).get(b"upgrade", b"").lower() != b"websocket":
            # After `Connection: close`, the old parser would take nothing more.
            self.parser = httptools.HttpRequestParser(self)
            return _head(method, self.url, [header for header in self.headers if header[0] != b"upgrade"])
        elif self._unanswered or not _is_valid_handshake(_head(method, self.url, self.headers)):
            self._refuse(refusals.bad_handshake())
        else:
            self._cancel_deadline()
            self._is_done_parsing = True
            self.scope["method"] = method.decode()
            self.handle_websocket_upgrade()
        return b""

    def _start_deadline(self) -> None:
        self._deadline_timer = self.loop.call_later(REQUEST_SECONDS, self._time_out)

    def _cancel_deadline(self) -> None:
        if self._deadline_timer:
            self._deadline_timer.cancel()
            self._deadline_timer = None

    def _time_out(self) -> None:
        if self._is_mid_request:
            self._refuse(refusals.too_slow(seconds=REQUEST_SECONDS))
        else:
            self.transport.close()

    def _refuse(self, refusal: Refusal) -> None:
        """Close the connection. The refusal is sent only if it can't be mistaken for another's answer."""
        self._is_done_parsing = True
        self._cancel_deadline()
        if self._unanswered and not self._is_mid_body:
            # This closes the connection once the earlier requests have been answered.
            self.shutdown()
            return
        if not self._is_mid_body or (len(self._unanswered) == 1 and not self.cycle.response_started):
            response = problem_response(refusal, "en", {"connection": "close"})
            status = HTTPStatus(response.status_code)
            headers = _lines([*response.raw_headers, *usual_headers(new_request_id())])
            self.transport.write(b"HTTP/1.1 %d %b\r\n%b" % (status, status.phrase.encode(), headers))
            self.transport.write(response.body)
        self.transport.close()


def _lines(headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"".join(b"%b: %b\r\n" % header for header in headers) + b"\r\n"


def _head(method: bytes, url: bytes, headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"%b %b HTTP/1.1\r\n%b" % (method, url, _lines(headers))


def _is_valid_handshake(head: bytes) -> bool:
    """uvicorn would refuse an invalid one too, but in plain text."""
    trial = ServerProtocol()
    trial.receive_data(head)
    requests = [event for event in trial.events_received() if isinstance(event, Request)]
    return any(trial.accept(request).status_code == HTTPStatus.SWITCHING_PROTOCOLS for request in requests)
