"""A clock that moves only when it is told to. Jobs and the expiry of Redis keys follow it."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from piggery_service.common.clock import SECOND, Clock, rfc3339
from piggery_service.common.refusals import Unavailable
from piggery_service.players.caller import Caller
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.job_runner import JobRunner
from piggery_service.storage.keys import index
from piggery_service.storage.outages import Outages
from piggery_service.testing import contract, refusals

# This is 2030-01-01T00:00:00Z.
START = 1_893_456_000 * SECOND
# This is 2200-01-01T00:00:00Z. Much later, a job's score would lack the precision for its lease's id.
_LAST = 7_258_118_400 * SECOND
_SHORTEST_PAUSE_SECONDS = 0.25
_PAUSE_PER_SECOND_OF_WORK = 50

# Brings every key's expiry forward by ARGV[1] milliseconds. ARGV[2] is this script's previous result.
# A key whose expiry has not changed since that run is also given back the real time that has passed.
_FOLLOW_CLOCK = Script("""
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last = ARGV[2] == '' and {at = now, expiries = {}} or cmsgpack.unpack(ARGV[2])
local expiries = {}
for _, key in ipairs(redis.call('KEYS', '*')) do
  local expiry = redis.call('PEXPIRETIME', key)
  if expiry > 0 then
    if expiry == last.expiries[key] then expiry = expiry + now - last.at end
    expiries[key] = expiry - ARGV[1]
    redis.call('PEXPIREAT', key, expiries[key])
  end
end
return cmsgpack.pack({at = now, expiries = expiries})
""")


class ManualClock(Clock):
    time = START

    def now(self) -> int:
        return self.time

    def forget_all(self) -> None:
        self.time = START


class NoOutages(Outages):
    """Turns off outage tracking, which would take a jump of the manual clock for an outage."""

    async def between(self, owner: str, since: int, now: int) -> list[tuple[int, int]]:
        return []

    async def keep_beating(self) -> None:
        pass


class Lifetimes:
    """Redis expires keys by real time. This makes them follow the manual clock instead."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._last = b""
        self._lock = asyncio.Lock()

    async def shorten(self, milliseconds: int) -> None:
        async with self._lock:
            self._last = await self._redis.run(_FOLLOW_CLOCK, [index("clock", 0)], milliseconds, self._last)

    async def give_back_real_time(self) -> None:
        pause = _SHORTEST_PAUSE_SECONDS
        while True:
            await asyncio.sleep(pause)
            began = time.monotonic()
            with suppress(Unavailable):
                await self.shorten(0)
            # The script visits every key, so it runs less often as they grow in number.
            pause = min(
                max(_SHORTEST_PAUSE_SECONDS, (time.monotonic() - began) * _PAUSE_PER_SECOND_OF_WORK), 5
            )


@dataclass
class ClockControl:
    clock: ManualClock
    jobs: JobRunner
    lifetimes: Lifetimes

    def __post_init__(self) -> None:
        self._moving = asyncio.Lock()

    async def advance(self, _: Caller, asked: contract.Advance) -> contract.Now:
        """Stop at each job on the way, so that it runs at its own time and can schedule the next."""
        async with self._moving:
            goal = self.clock.time + round(asked.advance_seconds * SECOND)
            if goal > _LAST:
                raise refusals.too_far(last=rfc3339(_LAST))
            await self.jobs.run_due()
            while self.clock.time < goal:
                due = await self.jobs.next_due()
                step = max(0, min(goal, goal if due is None else due) - self.clock.time)
                await self.lifetimes.shorten(step)
                self.clock.time += step
                await self.jobs.run_due()
            return contract.Now(rfc3339(goal))
