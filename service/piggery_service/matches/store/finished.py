"""The order in which matches finished, by which the operator pages through every record.

Each shard has a sorted set of its finished matches. Redis scores an entry as it adds it, above all that came
before, so nothing can appear behind a cursor, whatever the replicas' clocks say. The archive keeps the score.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from piggery_service.archive.matches import MatchArchive
from piggery_service.matches.signals import GameEnded, MatchRemoved
from piggery_service.matches.store.codec import MATCH
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.keys import Key, index, shard_of
from piggery_service.storage.unit_of_work import UnitOfWork

# The score is Redis's time in microseconds. Unlike a counter, it rises even if a failover loses writes.
_ADD = Script(
    """
if redis.call('EXISTS', KEYS[2]) == 0 then return false end
local time, last = redis.call('TIME'), redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]
local score = math.max(time[1] * 1000000 + time[2], (last or 0) + 1)
redis.call('ZADD', KEYS[1], 'NX', string.format('%.0f', score), ARGV[1])
return redis.call('ZSCORE', KEYS[1], ARGV[1])
""",
    "allow-oom",
)


def _index(shard: int) -> Key:
    return index("finished", shard)


@dataclass
class FinishedMatches:
    redis: Redis
    archive: MatchArchive

    async def add(self, event: GameEnded) -> None:
        await self.score_of(event.match_id)

    async def score_of(self, match_id: str) -> int | None:
        """The score of a finished match, which gets one if it has none. None if it is not in Redis."""
        score = await self.redis.run(_ADD, [_index(shard_of(match_id)), MATCH.key(match_id)], match_id)
        return int(float(score)) if score else None

    def remove(self, work: UnitOfWork, event: MatchRemoved) -> None:
        work.write("ZREM", _index(shard_of(event.match.id)), event.match.id)

    async def above(self, scores: Sequence[int], count: int) -> list[tuple[int, int, str]]:
        """The score, shard and id of the first matches that lie above their shard's score, in order."""
        in_redis = await asyncio.gather(*(self._above(*one, count) for one in enumerate(scores)))
        # The archive is read second, so a match that moves there meanwhile is found in one of the two.
        return sorted({*chain(*in_redis), *await self.archive.records_above(scores, count)})[:count]

    async def _above(self, shard: int, score: int, count: int) -> list[tuple[int, int, str]]:
        span = (f"({score}", "+inf", "BYSCORE", "LIMIT", 0, count, "WITHSCORES")
        flat = await self.redis.call("ZRANGE", _index(shard), *span)
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return [(int(float(found)), shard, match_id.decode()) for match_id, found in pairs]
