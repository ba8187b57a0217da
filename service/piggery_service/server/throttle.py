"""Back pressure for a client's connection, so that a flood from one client can't delay the others.

uvicorn parses all that a socket holds in one go, which can be tens of thousands of tiny requests or
WebSocket frames. It also answers every ping, even if the client reads none of the answers.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any, ClassVar

_HTTP_READ_BYTES = 4096
# WebSocket frames can be as short as six bytes, and are parsed in Python.
_WEBSOCKET_READ_BYTES = 1024
_SLOW_PARSE_SECONDS = 0.001
# No read takes longer to parse. More time than this went to garbage collection or to another process.
_LONGEST_PARSE_SECONDS = 0.01
# Together, all the connections that flood get one part in this many of the worker's time for parsing.
_PAUSE_FACTOR = 4
_MOST_FRAGMENTS = 4096


class Throttle(asyncio.BufferedProtocol):
    """Sits between a socket and uvicorn: it is the socket's protocol, and uvicorn's transport.

    It reads a little at a time, and not at all while anybody has given a reason to pause.
    """

    _waiting_for_a_turn: ClassVar[set["Throttle"]] = set()

    def __init__(self, make_protocol: Callable[..., asyncio.Protocol], **arguments: Any) -> None:
        self._protocol = make_protocol(**arguments)
        self._read_bytes = _HTTP_READ_BYTES
        self._pause_reasons: set[str] = set()

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        self.write, self.close, self.abort = transport.write, transport.close, transport.abort
        self.is_closing, self.get_extra_info = transport.is_closing, transport.get_extra_info
        self._protocol.connection_made(self)  # type: ignore[arg-type]

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.connection_lost(exc)
        # The two refer to each other, and would otherwise wait for the garbage collector.
        del self._protocol

    def set_protocol(self, protocol: asyncio.Protocol) -> None:
        """uvicorn calls this when the connection becomes a WebSocket."""
        self._protocol, self._read_bytes = protocol, _WEBSOCKET_READ_BYTES

    def get_buffer(self, sizehint: int) -> bytearray:
        self._buffer = bytearray(self._read_bytes)
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        data, started = bytes(self._buffer[:nbytes]), time.perf_counter()
        del self._buffer
        self._protocol.data_received(data)
        seconds = min(time.perf_counter() - started, _LONGEST_PARSE_SECONDS)
        # The size limit of a WebSocket message doesn't bound its fragments, since they may be empty.
        if len(getattr(self._protocol, "frames", ())) > _MOST_FRAGMENTS:
            self.abort()
        elif nbytes == self._read_bytes or seconds > _SLOW_PARSE_SECONDS:
            self.pause_reading("turn")
            self._waiting_for_a_turn.add(self)
            pause = seconds * _PAUSE_FACTOR * len(self._waiting_for_a_turn)
            asyncio.get_running_loop().call_later(pause, self._take_turn)

    def _take_turn(self) -> None:
        self._waiting_for_a_turn.discard(self)
        self.resume_reading("turn")

    def pause_writing(self) -> None:
        self.pause_reading("unread output")
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self.resume_reading("unread output")
        self._protocol.resume_writing()

    def pause_reading(self, reason: str = "uvicorn") -> None:
        self._pause_reasons.add(reason)
        if not self.is_closing():
            self._transport.pause_reading()

    def resume_reading(self, reason: str = "uvicorn") -> None:
        self._pause_reasons.discard(reason)
        if not self._pause_reasons and not self.is_closing():
            self._transport.resume_reading()
