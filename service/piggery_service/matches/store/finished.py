"""The order in which matches finished, by which the operator pages through every record.

Each shard has a sorted set of its finished matches. Redis scores an entry as it adds it, above all that came
before, so nothing can appear behind a cursor, whatever the replicas' clocks say. The archive keeps the score.
An entry costs about 100 bytes, by `MEMORY USAGE` on Redis 8.8 with 1,000 to 4,200 entries.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from piggery_service.archive.matches import MatchArchive
from piggery_service.matches.signals import GameEnded, MatchRemoved
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.writes import RECORD_IS_ARCHIVED
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.keys import Key, index, shard_of
from piggery_service.storage.unit_of_work import UnitOfWork

# The score is Redis's time in microseconds. Unlike a counter, it rises even if a failover loses writes.
_ADD = Script(
    """
if redis.call('EXISTS', KEYS[2]) == 0 or redis.call('HEXISTS', KEYS[2], ARGV[2]) == 1 then return false end
local time, last = redis.call('TIME'), redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]
local score = math.max(time[1] * 1000000 + time[2], (last or 0) + 1)
redis.call('ZADD', KEYS[1], 'NX', string.format('%.0f', score), ARGV[1])
return redis.call('ZSCORE', KEYS[1], ARGV[1])
""",
    "allow-oom",
)
# The reply is the highest score that can have been given so far, and then the entries above ARGV[1].
_ABOVE = Script(
    """
local time, last = redis.call('TIME'), redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]
local found = redis.call('ZRANGE', KEYS[1], ARGV[1], '+inf', 'BYSCORE', 'LIMIT', 0, ARGV[2], 'WITHSCORES')
return {math.max(time[1] * 1000000 + time[2], tonumber(last or 0)), unpack(found)}
""",
    "no-writes",
)


def _index(shard: int) -> Key:
    return index("finished", shard)


@dataclass
class FinishedMatches:
    redis: Redis
    archive: MatchArchive

    async def add(self, event: GameEnded) -> None:
        """This may run late, or twice, so it skips a match whose score the archive has kept."""
        await self.score_of(event.match_id, unless_field=RECORD_IS_ARCHIVED)

    async def score_of(self, match_id: str, unless_field: str = "") -> int | None:
        """The score of a finished match, which gets one if it has none. None if it is not in Redis."""
        keys = [_index(shard_of(match_id)), MATCH.key(match_id)]
        score = await self.redis.run(_ADD, keys, match_id, unless_field)
        return int(float(score)) if score else None

    def remove(self, work: UnitOfWork, event: MatchRemoved) -> None:
        work.write("ZREM", _index(shard_of(event.match.id)), event.match.id)

    async def above(self, scores: Sequence[int], count: int) -> list[tuple[int, int, str]]:
        """The score, shard and id of the first matches that lie above their shard's score, in order."""
        reads = await asyncio.gather(*(self._above(*one, count) for one in enumerate(scores)))
        highest, in_redis = zip(*reads, strict=True)
        # The archive is read second, so a match that moves there meanwhile is found in one of the two.
        archived = await self.archive.records_above(scores, count)
        # A match that finished after Redis was read is left out, or the cursor might pass an earlier one.
        settled = (row for row in archived if row[0] <= highest[row[1]])
        return sorted({*chain(*in_redis), *settled})[:count]

    async def _above(self, shard: int, score: int, count: int) -> tuple[int, list[tuple[int, int, str]]]:
        highest, *flat = await self.redis.run(_ABOVE, [_index(shard)], f"({score}", count)
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return highest, [(int(float(found)), shard, match_id.decode()) for match_id, found in pairs]
