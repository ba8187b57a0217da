"""Sharded pub/sub, on one connection to each node. A message only says when to read the stored data."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from redis.asyncio.connection import AbstractConnection

from piggery_service.common.refusals import Unavailable
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import Key
from piggery_service.storage.link import pack
from piggery_service.storage.replies import Replies
from piggery_service.storage.topology import FAILURES, Address

_RETRY_SECONDS = 0.25

# It is given None whenever its channel has been subscribed anew, since messages may have been missed.
Listener = Callable[[bytes | None], None]


@dataclass(slots=True)
class _Channel:
    shard: int
    listeners: list[Listener] = field(default_factory=list)
    node: Address | None = None


class PubSub:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._channels: dict[str, _Channel] = {}
        self._to_subscribe: set[str] = set()
        self._has_work = asyncio.Event()
        self._commands: dict[Address, asyncio.Queue[tuple[str, ...]]] = {}

    def subscribe(self, key: Key, listener: Listener) -> None:
        if (channel := self._channels.get(key.name)) is None:
            channel = self._channels[key.name] = _Channel(key.shard)
            self._subscribe_again(key.name, channel)
        channel.listeners.append(listener)

    def unsubscribe(self, key: Key, listener: Listener) -> None:
        channel = self._channels[key.name]
        channel.listeners.remove(listener)
        if not channel.listeners:
            del self._channels[key.name]
            self._to_subscribe.discard(key.name)
            if channel.node:
                self._commands[channel.node].put_nowait(("SUNSUBSCRIBE", key.name))

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                await self._has_work.wait()
                nodes = None
                with suppress(Unavailable):
                    nodes = await self._redis.nodes()
                if not (nodes and self._redis.has_pubsub):
                    await asyncio.sleep(_RETRY_SECONDS)
                    continue
                self._has_work.clear()
                while self._to_subscribe:
                    name = self._to_subscribe.pop()
                    channel = self._channels[name]
                    node = channel.node = nodes[channel.shard]
                    if node not in self._commands:
                        self._commands[node] = asyncio.Queue()
                        tasks.create_task(self._connect(node))
                    self._commands[node].put_nowait(("SSUBSCRIBE", name))

    async def _connect(self, node: Address) -> None:
        connection = self._redis.topology.connection(node)
        try:
            with suppress(*FAILURES):
                await self._use(connection, self._commands[node])
        finally:
            await connection.disconnect(nowait=True)
        await asyncio.sleep(_RETRY_SECONDS)
        await self._redis.relocate()
        del self._commands[node]
        for name, channel in self._channels.items():
            if channel.node == node:
                self._subscribe_again(name, channel)

    def _subscribe_again(self, name: str, channel: _Channel) -> None:
        channel.node = None
        self._to_subscribe.add(name)
        self._has_work.set()

    async def _use(self, connection: AbstractConnection, commands: asyncio.Queue[tuple[str, ...]]) -> None:
        """Send commands and read messages, until the connection fails or falls silent."""
        timeout = self._redis.topology.timeout
        async with asyncio.timeout(timeout):
            await connection.connect()  # type: ignore[no-untyped-call]
        answered = True

        async def send() -> None:
            while True:
                batch = [await commands.get()]
                batch += [commands.get_nowait() for _ in range(commands.qsize())]
                if not connection.is_connected:
                    return
                await connection.send_packed_command(b"".join(map(pack, batch)), check_health=False)

        async def ping() -> None:
            nonlocal answered
            while answered:
                answered = False
                commands.put_nowait(("PING",))
                await asyncio.sleep(timeout)

        async def receive() -> None:
            nonlocal answered
            replies = Replies(connection)
            while True:
                for message in await replies.read():
                    if isinstance(message, Exception):
                        raise message
                    self._deliver(message)
                answered = True

        tasks = [asyncio.create_task(part()) for part in (send, ping, receive)]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _deliver(self, message: bytes | list[bytes]) -> None:
        if isinstance(message, bytes) or not (channel := self._channels.get(name := message[1].decode())):
            return
        if message[0] == b"sunsubscribe":
            # Redis ends a subscription by itself when the slot moves. Subscribing twice does no harm.
            self._subscribe_again(name, channel)
        else:
            for listener in tuple(channel.listeners):
                listener(None if message[0] == b"ssubscribe" else message[2])
