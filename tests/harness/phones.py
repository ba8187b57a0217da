"""Clients on a bad network, which retry until they are answered. They cost little CPU, unlike httpx."""

import asyncio
import itertools
import secrets
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

# Longer than any fault lasts, even on a busy machine.
PATIENCE = 90
_CUT = (OSError, EOFError, WebSocketException)
_PAUSE = 0.05
_SUBSCRIPTION = """subscription($id: ID!, $at: String) {
    matchUpdates(matchId: $id, after: 0, checkpoint: $at) {
    after cursor checkpoint events { version index type seat at } match { status version } } }"""


class Told(AssertionError):
    """The service has refused what only a lost write could make it refuse."""


class Phone:
    """Keeps one connection, and moves to the next replica when it fails."""

    def __init__(self, ports, seen=None, *, keys=True):
        self._ports = itertools.cycle(ports)
        self._keys = keys
        self._reader = self._writer = None
        self.token = None
        self.seen = Counter() if seen is None else seen

    async def sign_up(self):
        created = await self.ask("POST", "/v1/players", {"name": "Farmer"})
        self.token, self.id = created["token"], created["player"]["id"]
        return self

    async def must(self, method, path, body=None):
        if "code" in (answer := await self.ask(method, path, body)):
            raise Told(answer)
        return answer

    async def ask(self, method, path, body=None):
        """The answer's JSON, which is a Problem if the request was refused."""
        key = f"Idempotency-Key: {secrets.token_hex(8)}\r\n" if self._keys and method == "POST" else ""
        request = self._request(method, path, key, orjson.dumps(body) if body else b"")
        give_up, pause = time.monotonic() + PATIENCE, 0
        while time.monotonic() < give_up:
            with suppress(*_CUT):
                if self._writer is None or self._writer.is_closing():
                    self._reader, self._writer = await self._dial()
                self._writer.write(request)
                head = await self._reader.readuntil(b"\r\n\r\n")
                length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0] or 0)
                answer = orjson.loads(await self._reader.readexactly(length) or b"{}")
                if (status := int(head[9:12])) != 503:
                    assert status < 500, answer
                    self.seen["replays"] += b"idempotent-replayed" in head
                    return answer
                self.seen["503s"] += 1
            self.hang_up()
            self.seen["retries"] += 1
            await asyncio.sleep(pause)
            pause = min(pause + _PAUSE, 5 * _PAUSE)
        raise AssertionError(f"{method} {path} was not answered in {PATIENCE} s")

    def hang_up(self):
        if self._writer:
            self._writer.close()
        self._writer = None

    async def follow(self, way, match_id, cursor):
        """Give each Update to the cursor until the match is over, opening the stream again after each cut."""
        while True:
            with suppress(*_CUT):
                async with way(self, match_id, cursor) as receive:
                    while update := await _in_time(receive()):
                        cursor.take(update)
                        if (update["match"]["status"], update["match"]["version"]) == ("FINISHED", cursor.at):
                            return
            self.seen["streams resumed"] += 1
            await asyncio.sleep(_PAUSE * 4)

    @asynccontextmanager
    async def by_events(self, match_id, cursor):
        async def receive():
            while chunk := await reader.readexactly(int(await reader.readuntil(b"\r\n"), 16) + 2):
                if chunk.startswith(b"id: "):
                    return orjson.loads(chunk.partition(b"data: ")[2])
                if chunk == b"\r\n":
                    break
            return None

        reader, writer = await self._dial()
        try:
            path = f"/v1/matches/{match_id}/stream?checkpoint={cursor.checkpoint}"
            writer.write(self._request("GET", path, f"Last-Event-ID: {cursor.at}\r\n"))
            status = (await reader.readuntil(b"\r\n\r\n"))[9:12]
            if status == b"503":
                raise ConnectionError
            if status != b"200":
                raise Told(status)
            yield receive
        finally:
            writer.close()

    @asynccontextmanager
    async def by_subscription(self, match_id, cursor):
        async def receive():
            message = orjson.loads(await socket.recv())
            if message["type"] == "next":
                return message["payload"]["data"]["matchUpdates"]
            if message["payload"][0]["extensions"]["code"] != "STORE_UNAVAILABLE":
                raise Told(message)
            return None

        url = f"ws://127.0.0.1:{next(self._ports)}/graphql"
        async with connect(url, subprotocols=["graphql-transport-ws"], proxy=None, max_size=None) as socket:
            login = {"Authorization": f"Bearer {self.token}"}
            await socket.send(orjson.dumps({"type": "connection_init", "payload": login}), text=True)
            await socket.recv()
            payload = {"query": _SUBSCRIPTION, "variables": {"id": match_id, "at": cursor.checkpoint}}
            await socket.send(orjson.dumps({"type": "subscribe", "id": "1", "payload": payload}), text=True)
            yield receive

    async def _dial(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", next(self._ports))
        if writer.is_closing():
            raise ConnectionError
        return reader, writer

    def _request(self, method, path, headers, body=b""):
        headers += f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        head = f"{method} {path} HTTP/1.1\r\nHost: piggery\r\n{headers}Content-Length: {len(body)}\r\n\r\n"
        return head.encode() + body


async def _in_time(awaitable):
    try:
        async with asyncio.timeout(PATIENCE):
            return await awaitable
    except TimeoutError:
        raise AssertionError(f"stuck: a stream was silent for {PATIENCE} s") from None
