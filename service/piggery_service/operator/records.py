"""The list of all finished matches' records, from which a backend can copy every one.

Each shard has a sorted set of its finished matches. Redis scores an entry as it adds it, above all that came
before, so nothing can appear behind a cursor, whatever the replicas' clocks say. A cursor is one score for
each shard.
"""

import asyncio
import heapq
import struct
from base64 import b64decode, urlsafe_b64encode
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from piggery_schema.contract import operator as contract
from piggery_schema.contract.common import Page
from piggery_service.common import paging
from piggery_service.matches.operations.reads import Reads
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import GameEnded, MatchRemoved
from piggery_service.players.caller import Caller
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.keys import SHARDS, Key, index, shard_of
from piggery_service.storage.unit_of_work import UnitOfWork

# The score is Redis's time in microseconds. Unlike a counter, it rises even if a failover loses writes,
# and it needs no key that would outlast the matches.
_ADD = Script(
    """
local time, last = redis.call('TIME'), redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]
local score = math.max(time[1] * 1000000 + time[2], (last or 0) + 1)
redis.call('ZADD', KEYS[1], 'NX', string.format('%.0f', score), ARGV[1])
""",
    "allow-oom",
)
_CURSOR = struct.Struct(f">{SHARDS}Q")


class _Entry(NamedTuple):
    score: int
    shard: int
    match_id: str


def _index(shard: int) -> Key:
    return index("finished", shard)


@dataclass
class RecordList:
    redis: Redis
    matches: MatchRepository
    reads: Reads

    async def add(self, event: GameEnded) -> None:
        finished = _index(shard_of(event.match_id))
        await self.redis.run(_ADD, [finished], event.match_id)
        # A match that was removed before its entry was added would leave the entry there for good.
        if not await self.matches.commit_id(event.match_id):
            await self.redis.call("ZREM", finished, event.match_id)

    def remove(self, work: UnitOfWork, event: MatchRemoved) -> None:
        work.write("ZREM", _index(shard_of(event.match.id)), event.match.id)

    async def page(self, _: Caller, page: Page) -> contract.RecordPage:
        scores = _scores_in(cursor) if (cursor := paging.cursor_of(page, _scores_in)) else [0] * SHARDS
        shards = await asyncio.gather(*(self._above(*one, page.limit + 1) for one in enumerate(scores)))
        entries = list(islice(heapq.merge(*shards), page.limit + 1))
        records = []
        for entry in entries[: page.limit]:
            scores[entry.shard] = entry.score
            # A match that this replica can't read refuses the page, since skipping it would lose its record.
            match = await self.matches.load(entry.match_id)
            # A match whose `expires_at` is 0 is being removed.
            if match and match.expires_at:
                records.append(await self.reads.record_of(match))
        cursor = urlsafe_b64encode(_CURSOR.pack(*scores)).decode().rstrip("=")
        return contract.RecordPage(records, cursor if len(entries) > page.limit else None, cursor)

    async def _above(self, shard: int, score: int, count: int) -> list[_Entry]:
        span = (f"({score}", "+inf", "BYSCORE", "LIMIT", 0, count, "WITHSCORES")
        flat = await self.redis.call("ZRANGE", _index(shard), *span)
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return [_Entry(int(float(found)), shard, match_id.decode()) for match_id, found in pairs]


def _scores_in(cursor: str) -> list[int]:
    """The cursor's score for each shard, or an empty list if it is malformed."""
    try:
        return list(_CURSOR.unpack(b64decode(cursor + "=" * (-len(cursor) % 4), "-_", validate=True)))
    except (ValueError, struct.error):
        return []
