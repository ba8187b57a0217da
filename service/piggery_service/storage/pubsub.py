"""Sharded pub/sub. Messages may be missed, so they only tell a listener when to read the stored data.

Each node has a redis-py `PubSub` of its own. `ClusterPubSub` would poll the nodes in turn, which is slower.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from redis.asyncio.client import PubSub as Subscriber

from piggery_service.common.refusals import Unavailable
from piggery_service.storage.client import Redis
from piggery_service.storage.errors import FAILURES
from piggery_service.storage.keys import Key
from piggery_service.storage.topology import Address

_RETRY_SECONDS = 0.25

# A listener is given None whenever its channel has been subscribed anew, since messages may have been missed.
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
        # For each connected node, the channels that it has yet to subscribe to or unsubscribe from.
        self._changes: dict[Address, asyncio.Queue[str]] = {}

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
                self._changes[channel.node].put_nowait(key.name)

    async def run(self) -> None:
        """Hand each channel that needs subscribing to its shard's node, and connect to that if need be."""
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
                    if node not in self._changes:
                        self._changes[node] = asyncio.Queue()
                        tasks.create_task(self._serve(node))
                    self._changes[node].put_nowait(name)

    async def _serve(self, node: Address) -> None:
        """Use a connection until it fails, and then have all its channels subscribed anew."""
        try:
            async with self._redis.topology.client(node).pubsub() as subscriber:
                async with asyncio.timeout(self._redis.topology.timeout):
                    await subscriber.connect()  # type: ignore[no-untyped-call]
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send_changes(node, subscriber))
                    tasks.create_task(self._receive(subscriber))
        except* FAILURES:
            pass
        await asyncio.sleep(_RETRY_SECONDS)
        await self._redis.relocate()
        del self._changes[node]
        for name, channel in self._channels.items():
            if channel.node == node:
                self._subscribe_again(name, channel)

    def _subscribe_again(self, name: str, channel: _Channel) -> None:
        channel.node = None
        self._to_subscribe.add(name)
        self._has_work.set()

    async def _send_changes(self, node: Address, subscriber: Subscriber) -> None:
        while True:
            name = await self._changes[node].get()
            if name in self._channels and self._channels[name].node == node:
                await subscriber.ssubscribe(name)
            else:
                await subscriber.sunsubscribe(name)

    async def _receive(self, subscriber: Subscriber) -> None:
        timeout = self._redis.topology.timeout
        while True:
            try:
                async with asyncio.timeout(timeout):
                    message = await subscriber.get_message(timeout=None)
            except TimeoutError:
                # A connection can die silently, so a quiet one must answer a PING.
                async with asyncio.timeout(timeout):
                    await subscriber.ping()
                    message = await subscriber.get_message(timeout=None)
            if message and message["channel"]:
                self._deliver(message["type"], message["channel"].decode(), message["data"])

    def _deliver(self, kind: str, name: str, data: bytes) -> None:
        if not (channel := self._channels.get(name)):
            return
        if kind == "sunsubscribe":
            # Redis ends a subscription by itself when the slot migrates. Subscribing twice does no harm.
            self._subscribe_again(name, channel)
        else:
            for listener in tuple(channel.listeners):
                listener(None if kind == "ssubscribe" else data)
