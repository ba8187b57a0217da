"""Bare HTTP and WebSocket clients. With httpx or websockets, the driver would cost more than the server."""

import asyncio
import re
import struct

import orjson

_CURSOR = re.compile(rb'"cursor": ?(\d+)')


def cursor_in(message):
    """The cursor of the Update in a message, if it has one. Parsing all of the JSON would slow the driver."""
    found = _CURSOR.search(message)
    return found and int(found[1])


class _Client(asyncio.Protocol):
    _buffer = b""

    @classmethod
    async def open(cls, port, token=None):
        _, client = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        client.token = token
        return client

    def connection_made(self, transport):
        self._transport = transport
        self._answer = asyncio.Future()

    def connection_lost(self, error):
        self._answer.cancel()

    def close(self):
        self._transport.close()

    def _exchange(self, request):
        assert not self._transport.is_closing(), "the server has closed the connection"
        self._answer = asyncio.Future()
        self._transport.write(request)
        return self._answer


class Http(_Client):
    def post(self, path, body, headers=""):
        """The body of a successful answer."""
        body = orjson.dumps(body)
        headers += f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        head = f"POST {path} HTTP/1.1\r\nHost: piggery\r\nContent-Type: application/json\r\n{headers}"
        return self._exchange(b"%bContent-Length: %d\r\n\r\n%b" % (head.encode(), len(body), body))

    async def ask(self, path, body=None):
        return orjson.loads(await self.post(path, body or {}))

    def data_received(self, data):
        self._buffer += data
        head, _, body = self._buffer.partition(b"\r\n\r\n")
        if body and len(body) == int(head.partition(b"content-length: ")[2].partition(b"\r")[0]):
            self._buffer = b""
            if head[9] == ord("2"):
                self._answer.set_result(body)
            else:
                self._answer.set_exception(AssertionError(body))


class Socket(_Client):
    """Speaks graphql-transport-ws, and gives each text message to `hear`."""

    hear = None
    _upgraded = False

    @classmethod
    async def open(cls, port, token):
        socket = await super().open(port, token)
        await socket._exchange(
            b"GET /graphql HTTP/1.1\r\nHost: piggery\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            b"Sec-WebSocket-Protocol: graphql-transport-ws\r\n\r\n"
        )
        ack = await socket.ask({"type": "connection_init", "payload": {"Authorization": f"Bearer {token}"}})
        assert b"connection_ack" in ack, ack
        return socket

    def ask(self, message):
        """The next message after this one."""
        self._answer = answer = asyncio.Future()
        self.hear = lambda heard: answer.done() or answer.set_result(heard)
        self.say(message)
        return answer

    def say(self, message):
        self._frame(1, orjson.dumps(message))

    def _frame(self, opcode, payload):
        # A mask of zeros leaves the payload as it is.
        size = bytes([0x80 | len(payload)]) if len(payload) < 126 else struct.pack("!BH", 0xFE, len(payload))
        self._transport.write(bytes([0x80 | opcode]) + size + bytes(4) + payload)

    def data_received(self, data):
        data = self._buffer + data
        if not self._upgraded:
            assert data.startswith(b"HTTP/1.1 101") and data.endswith(b"\r\n\r\n"), data
            self._upgraded = True
            return self._answer.set_result(None)
        while len(data) >= 2:
            start, size = (2, data[1]) if data[1] < 126 else (4, int.from_bytes(data[2:4]))
            if len(data) < start + size:
                break
            opcode, payload, data = data[0] & 15, data[start : start + size], data[start + size :]
            if opcode == 9:
                self._frame(10, payload)
            elif opcode == 1:
                self.hear(payload)
        self._buffer = data
        return None


class Events(_Client):
    """Reads server-sent events. After the first, it gives whatever arrives to `hear`."""

    @classmethod
    async def open(cls, port, token, path):
        client = await super().open(port, token)
        await client._exchange(
            f"GET {path} HTTP/1.1\r\nHost: piggery\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
        )
        return client

    def hear(self, data):
        pass

    def data_received(self, data):
        if self._answer.done():
            return self.hear(data)
        self._buffer += data
        assert self._buffer.startswith(b"HTTP/1.1 200"), self._buffer
        if re.search(rb"data: .*\n\r?\n", self._buffer):
            self._buffer = b""
            self._answer.set_result(None)
        return None


class Receiver(_Client):
    """The server's side of a connection that brings webhooks. It counts them, and accepts each."""

    count = 0

    def data_received(self, data):
        self._buffer += data
        head, _, body = self._buffer.partition(b"\r\n\r\n")
        if body and len(body) == int(head.lower().partition(b"content-length: ")[2].partition(b"\r")[0]):
            self._buffer = b""
            Receiver.count += 1
            self._transport.write(b"HTTP/1.1 204 No Content\r\n\r\n")
