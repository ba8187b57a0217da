"""Finds the periods in which no replica could write, so that turn clocks can give that time back.

Every worker writes the time to each primary once a second. A worker that finds a gap records an outage.
"""

import asyncio
from contextlib import suppress

from piggery_service.common.clock import DAY, HOUR, SECOND, Clock
from piggery_service.common.refusals import Unavailable
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.job_queue import Queue, wake_up_channel
from piggery_service.storage.keys import SHARDS, index, shard_of
from piggery_service.storage.topology import Address

HEARTBEAT = SECOND
# A shorter gap may only be a late heartbeat.
SHORTEST_OUTAGE = 2500
# An outage is remembered for longer than any turn can last.
_KEPT_FOR = 15 * DAY
# Deadlines that are this near are extended at once after an outage. Later ones are extended when reached.
_RECHECKED = HOUR

# This script counts as a write, so it waits or fails for as long as Redis takes none.
_PROBE = Script("return 1")
# Writes the heartbeat, and records an outage if the last one is too old. Returns 1 if it was.
# ARGV: now, the last heartbeat that this worker knows of, the shortest outage, and how long one is kept.
_BEAT_AFTER_GAP = Script("""
local now, last = tonumber(ARGV[1]), math.max(tonumber(redis.call('GET', KEYS[1]) or 0), tonumber(ARGV[2]))
redis.call('SET', KEYS[1], math.max(now, last))
if last == 0 or now - last < tonumber(ARGV[3]) then return 0 end
redis.call('ZADD', KEYS[2], now, string.format('%d', last))
redis.call('ZREMRANGEBYSCORE', KEYS[2], 0, now - ARGV[4])
redis.call('PEXPIRE', KEYS[2], ARGV[4])
return 1
""")
# Queues in KEYS[2] each entry of KEYS[1] that is due between ARGV[1] and ARGV[2]. The earliest comes first.
_COPY_NEAR = Script("""
for rank, entry in ipairs(redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], ARGV[2], 'BYSCORE')) do
  redis.call('ZADD', KEYS[2], ARGV[1] + rank, entry)
end
redis.pcall('SPUBLISH', KEYS[3], ARGV[3] .. ' ' .. ARGV[1])
""")


class Outages:
    def __init__(self, redis: Redis, clock: Clock) -> None:
        self._redis, self._clock = redis, clock
        self._rechecks: list[tuple[Queue, Queue]] = []
        # For each shard, when this worker last wrote to the primary that held it.
        self._last_beat = [0] * SHARDS
        # A heartbeat that timed out may still be written later, and hide part of the outage. So these nodes
        # get no further one until they answer.
        self._unanswered: set[Address] = set()

    def recheck(self, timers: Queue, rechecks: Queue) -> None:
        """After an outage, give each near timer a job in `rechecks`, where it delays no timer that is due."""
        self._rechecks.append((timers, rechecks))

    async def between(self, owner: str, since: int, now: int) -> list[tuple[int, int]]:
        """When each outage of the owner's shard began and ended, in order. The last may end after `now`."""
        nodes, shard = await self._redis.nodes(), shard_of(owner)
        if now - self._last_beat[shard] >= SHORTEST_OUTAGE:
            # An outage may have just ended, and not be recorded yet.
            await self._beat(nodes[shard])
        record = index("outages", nodes.index(nodes[shard]))
        rows = await self._redis.call("ZRANGE", record, f"({since}", "+inf", "BYSCORE", "WITHSCORES")
        found = []
        for began, ended in zip(map(int, rows[::2]), map(int, rows[1::2]), strict=True):
            # Two workers may have recorded outages that overlap.
            if (start := max(began, since)) < min(ended, now):
                found.append((start, since := ended))
        return found

    async def keep_beating(self) -> None:
        beating: dict[Address, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                with suppress(Unavailable):
                    # Each node has a task of its own, so that one that hangs delays no other.
                    for node in set(await self._redis.nodes()):
                        if node not in beating or beating[node].done():
                            beating[node] = tasks.create_task(self._try_beat(node))
                await asyncio.sleep(HEARTBEAT / SECOND)

    async def _try_beat(self, node: Address) -> None:
        with suppress(Unavailable):
            await self._beat(node)

    async def _beat(self, node: Address) -> None:
        """A node's heartbeat and outages are kept in the first of its shards."""
        shards = [shard for shard, holder in enumerate(await self._redis.nodes()) if holder == node]
        if not shards:
            return
        first, now, redis = shards[0], self._clock.now(), self._redis
        last, found = self._last_beat[first], False
        if now - last < SHORTEST_OUTAGE and node not in self._unanswered:
            self._unanswered.add(node)
            await redis.call("SET", index("heartbeat", first), now)
        else:
            keys = [index("heartbeat", first), index("outages", first)]
            # The outage ends when Redis answers, which may be seconds after it was asked.
            await redis.run(_PROBE, keys)
            now = self._clock.now()
            found = await redis.run(_BEAT_AFTER_GAP, keys, now, last, SHORTEST_OUTAGE, _KEPT_FOR)
        self._unanswered.discard(node)
        for shard in shards:
            self._last_beat[shard] = max(self._last_beat[shard], now)
        for timers, rechecks in self._rechecks if found else ():
            # All shards share a round trip, since the node gets no heartbeat until this returns.
            each = [[timers.key(shard), rechecks.key(shard), wake_up_channel(shard)] for shard in shards]
            near = now, now + _RECHECKED, rechecks.name
            await asyncio.gather(*(redis.run(_COPY_NEAR, keys, *near) for keys in each))
