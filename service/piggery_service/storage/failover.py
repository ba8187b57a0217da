"""Watches for a failover that causes no error: a primary that was replaced may go on taking writes.

In a planned Sentinel failover, redis-py's own client keeps writing to the old primary, and those writes are
lost. So commands are held back from Sentinel's first announcement until the replica is promoted.
"""

import asyncio

from redis.exceptions import ResponseError

from piggery_service.common.logs import log
from piggery_service.storage.client import Redis
from piggery_service.storage.deployments import Cluster, WatchedPrimary
from piggery_service.storage.errors import FAILURES, cause_of
from piggery_service.storage.topology import Address

POLL_SECONDS = 2
# While a Sentinel would announce a failover, polling is only a safeguard.
_SUBSCRIBED_POLL_SECONDS = 30
_CLUSTER_POLL_SECONDS = 5

# Sentinel announces that a failover begins at least 100 ms before it promotes a replica.
_BEGUN = (b"+elected-leader",)
_DONE = (b"+promoted-slave", b"+switch-master")
_ABORTED = (b"-failover-abort-no-good-slave", b"-failover-abort-slave-timeout")


async def follow_failovers(redis: Redis) -> None:
    """Keep the client's map of the shards up to date. Returns if Redis is a single server."""
    while redis.deployment is None:
        await redis.relocate()
        await asyncio.sleep(0 if redis.deployment else POLL_SECONDS)
    if isinstance(redis.deployment, WatchedPrimary):
        await _SentinelWatcher(redis, redis.deployment).run()
    while isinstance(redis.deployment, Cluster):
        await asyncio.sleep(_CLUSTER_POLL_SECONDS)
        await redis.relocate()


class _SentinelWatcher:
    def __init__(self, redis: Redis, primary: WatchedPrimary) -> None:
        self._redis, self._primary = redis, primary
        self._subscribed: set[Address] = set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for sentinel in self._redis.topology.seeds:
                tasks.create_task(self._stay_subscribed(sentinel))
            waited = 0.0
            while True:
                await asyncio.sleep(POLL_SECONDS)
                waited += POLL_SECONDS
                if not self._subscribed or waited >= _SUBSCRIBED_POLL_SECONDS:
                    waited = 0
                    await self._redis.relocate()

    async def _stay_subscribed(self, sentinel: Address) -> None:
        while True:
            try:
                await self._listen(sentinel)
            except ResponseError as error:
                log.warning(
                    "Sentinel at %s refuses SUBSCRIBE, so it is polled: %s", sentinel, cause_of(error)
                )
                return
            except FAILURES:
                self._subscribed.discard(sentinel)
                await asyncio.sleep(POLL_SECONDS)

    async def _listen(self, sentinel: Address) -> None:
        topology = self._redis.topology
        async with topology.client(sentinel).pubsub() as pubsub:
            async with asyncio.timeout(topology.timeout):
                await pubsub.subscribe(*_BEGUN, *_DONE, *_ABORTED)
                await pubsub.get_message(timeout=None)
            self._subscribed.add(sentinel)
            # A failover may have been announced while there was no subscription.
            await self._redis.relocate()
            async for message in pubsub.listen():
                if message["type"] == "message" and self._primary.name.encode() in message["data"].split():
                    await self._hear(sentinel, message["channel"])

    async def _hear(self, sentinel: Address, event: bytes) -> None:
        if event in _BEGUN:
            # In a planned failover the old primary goes on acknowledging writes, and those would be lost.
            self._primary.pause()
        elif event in _ABORTED:
            self._primary.resume()
        else:
            # The other Sentinels may not know of the new primary yet.
            self._primary.sentinels.prefer(sentinel)
            # The first call may only join a lookup that began before the announcement.
            await self._redis.relocate()
            await self._redis.relocate()
