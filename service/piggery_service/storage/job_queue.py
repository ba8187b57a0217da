"""Job queues. Each is a sorted set in every shard, scored by the time at which an entry is due.

A worker claims an entry by giving it a lease as its score. If the worker dies, the lease runs out and
the entry is due again. A lease is a time plus a fraction that names its holder, so a worker can tell
whether the entry is still its own, or has been scheduled anew meanwhile.
"""

from collections.abc import Iterable
from itertools import chain
from math import ceil
from typing import NamedTuple

from piggery_service.common.clock import DAY
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.keys import Key, index, shard_of

LEASE = 2000
# A score is a 64-bit float. After a time in milliseconds, it can hold this many different fractions exactly.
HOLDERS = 1024

_CLAIM = Script(
    """
local due = redis.call('ZRANGE', KEYS[1], 0, ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, entry in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], entry) end
return due
""",
    "allow-oom",
)
# ARGV holds triples of an entry, its holder and its new score. An empty score removes the entry.
# KEYS[2], if it is given, is the set of failures, which the entries leave.
_MOVE = Script(
    f"""
for at = 1, #ARGV, 3 do
  if KEYS[2] then redis.call('ZREM', KEYS[2], ARGV[at]) end
  local score = redis.call('ZSCORE', KEYS[1], ARGV[at])
  if score and tonumber(score) % 1 * {HOLDERS} == tonumber(ARGV[at + 1]) then
    if ARGV[at + 2] == '' then redis.call('ZREM', KEYS[1], ARGV[at])
    else redis.call('ZADD', KEYS[1], ARGV[at + 2], ARGV[at]) end
  end
end
""",
    "allow-oom",
)
# Notes that an entry has failed at ARGV[2], and returns the time of its first failure.
_NOTE_FAILURE = Script(
    f"""
redis.call('ZADD', KEYS[1], 'NX', ARGV[2], ARGV[1])
redis.call('PEXPIRE', KEYS[1], {DAY})
return redis.call('ZSCORE', KEYS[1], ARGV[1])
""",
    "allow-oom",
)
_RETRY_FAILED = Script(
    """
for _, entry in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
  redis.call('ZADD', KEYS[2], 'XX', 'LT', ARGV[1], entry)
end
redis.call('DEL', KEYS[1])
""",
    "allow-oom",
)


class Queue(NamedTuple):
    name: str
    # How many of its jobs one worker runs at a time. No queue waits for another.
    at_once: int

    def key(self, shard: int) -> Key:
        return index(self.name, shard)

    def failures(self, shard: int) -> Key:
        """The entries that keep failing, each with the time at which it began to."""
        return index(f"{self.name}-failures", shard)

    def job(self, owner: str, entry: str | None = None) -> "Job":
        """A job in the shard of the id `owner`. Its entry in the queue is that id, unless one is given."""
        return Job(self, shard_of(owner), owner if entry is None else entry)


class Job(NamedTuple):
    queue: Queue
    shard: int
    entry: str

    @property
    def key(self) -> Key:
        return self.queue.key(self.shard)


def wake_up_channel(shard: int) -> Key:
    return index("jobs", shard)


def lease(now: int, holder: int) -> str:
    return repr(now + LEASE + holder / HOLDERS)


async def first_due(redis: Redis, queue: Key) -> int | None:
    first = await redis.call("ZRANGE", queue, 0, "+inf", "BYSCORE", "LIMIT", 0, 1, "WITHSCORES")
    return ceil(float(first[1])) if first else None


async def claim(redis: Redis, queue: Key, now: int, holder: int, most: int) -> list[str]:
    return [entry.decode() for entry in await redis.run(_CLAIM, [queue], now, lease(now, holder), most)]


async def release(redis: Redis, job: Job, holder: int, again: int | None, *, succeeded: bool) -> None:
    """End the holder's lease, and queue the job for the time `again`, or remove it."""
    keys = [job.key, job.queue.failures(job.shard)] if succeeded else [job.key]
    await redis.run(_MOVE, keys, job.entry, holder, "" if again is None else again)


async def failing_since(redis: Redis, job: Job, now: int) -> int:
    """Note that the job has failed, and return when it first did."""
    return int(await redis.run(_NOTE_FAILURE, [job.queue.failures(job.shard)], job.entry, now))


async def retry_failed(redis: Redis, queue: Queue, shard: int, now: int) -> None:
    """Make the jobs that have failed due now, and forget their failures."""
    await redis.run(_RETRY_FAILED, [queue.failures(shard), queue.key(shard)], now)


async def move_held(redis: Redis, queue: Key, moves: Iterable[tuple[str, int, int | str]]) -> None:
    """Give each entry its new score, or remove it, if its holder still has it."""
    await redis.run(_MOVE, [queue], *chain.from_iterable(moves))
