"""Noticing a running replica of 0.1.0 or 0.2.0, which would go on writing the old formats."""

import asyncio

from piggery_service.storage.client import Redis
from piggery_service.storage.job_queue import Queue
from piggery_service.storage.keys import SHARDS, index, key
from piggery_service.storage.transaction import Transaction

# Both releases kept the timers of format 1 in this queue.
DUE = Queue("due", at_once=0)
# Only 0.2.0 writes this key. It holds the time at which that release first ran on this Redis.
FIRST_START = key("first-start", "service")
# 0.2.0 writes a heartbeat every second, and 0.1.0 reads its queue four times a second.
WATCH_SECONDS = 2.5


async def old_replica_runs(redis: Redis) -> bool:
    """Watch for signs of life. Comparing two readings works even if the machines' clocks differ."""
    # 0.1.0 has no heartbeat, but it deletes any due job that names no match.
    bait = DUE.job("bait")
    await Transaction(redis).write("ZADD", bait.key, 0, bait.entry).commit(when_full=True)
    before = await _heartbeats(redis)
    await asyncio.sleep(WATCH_SECONDS)
    # The current release writes heartbeats too, as when Redis was emptied under running replicas.
    is_beating = await _heartbeats(redis) != before and await redis.call("EXISTS", FIRST_START)
    return not await redis.call("ZREM", bait.key, bait.entry) or bool(is_beating)


async def _heartbeats(redis: Redis) -> list[bytes | None]:
    return [await redis.call("GET", index("heartbeat", shard)) for shard in range(SHARDS)]
