"""Counts within a period, shared by all replicas."""

from piggery_service.storage.client import Redis, Script
from piggery_service.storage.keys import key

# It may run on a full Redis, since otherwise the rate limit would refuse every read.
_COUNT = Script(
    """
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[3], 'NX')
return count > tonumber(ARGV[2]) and math.max(1, redis.call('TTL', KEYS[1])) or 0
""",
    "allow-oom",
)


async def count(redis: Redis, what: str, who: str, most: int, by: int, seconds: int) -> int:
    """Add to a count. Return 0 while it is within `most`, and else the seconds until it starts again."""
    wait: int = await redis.run(_COUNT, [key("count", who, what)], by, most, seconds)
    return wait
