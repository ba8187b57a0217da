"""How long a match is kept. By default, one that has started is kept for good.

A match lasts for the longest lifetime that has been set since its last change. So raising a lifetime saves
the matches that exist without rewriting them, and lowering it by mistake deletes nothing.
"""

from typing import NamedTuple, Self

import orjson

from piggery_schema.contract.matches import Status
from piggery_service.common.clock import DAY, MINUTE, SECOND
from piggery_service.common.settings import Settings
from piggery_service.matches.model import StoredMatch
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import key
from piggery_service.storage.transaction import Transaction

# The expiry of a match that is kept for good: 9999-01-01T00:00:00Z.
NEVER = 253_370_764_800_000
_USUAL_CANCELLED = 30 * DAY
# A hash from each Lifetimes that has been set, as JSON, to the time at which another replaced it.
_HISTORY = key("lifetimes", "service")


class Lifetimes(NamedTuple):
    """The milliseconds for which a match in each status is kept after its last change."""

    waiting: int
    cancelled: int
    started: int

    @classmethod
    def of(cls, settings: Settings) -> Self:
        started = (settings.match_ttl_seconds or 0) * SECOND or NEVER
        cancelled = (settings.cancelled_ttl_seconds or 0) * SECOND or min(started, _USUAL_CANCELLED)
        return cls(settings.waiting_ttl_seconds * SECOND, cancelled, started)

    def expiry(self, match: StoredMatch) -> int:
        lifetime = {Status.WAITING: self.waiting, Status.CANCELLED: self.cancelled}.get(
            match.status, self.started
        )
        # The margin lets a turn's clock run out first, which is a change and so renews the match.
        return min(max(match.active_at + lifetime, (match.deadline or 0) + MINUTE), NEVER)


class Retention:
    def __init__(self, redis: Redis, settings: Settings) -> None:
        self._redis = redis
        self.current = Lifetimes.of(settings)
        self._history: dict[Lifetimes, int] | None = None

    async def record(self, now: int) -> None:
        """Note that the current lifetimes replace any others. Only a server that starts may call this."""
        work = Transaction(self._redis)
        for lifetimes, until in (await self._read_history()).items():
            if until == NEVER:
                work.write("HSET", _HISTORY, orjson.dumps(tuple(lifetimes)), now)
        await work.write("HSET", _HISTORY, orjson.dumps(tuple(self.current)), NEVER).commit(when_full=True)

    async def extend(self, match: StoredMatch) -> None:
        """Give a match that has just been loaded the expiry that it has earned since it was stored."""
        if 0 < match.expires_at < NEVER:
            self._history = self._history or await self._read_history() | {self.current: NEVER}
            earned = (one.expiry(match) for one, until in self._history.items() if until > match.active_at)
            match.expires_at = max(match.expires_at, *earned)

    async def _read_history(self) -> dict[Lifetimes, int]:
        flat = await self._redis.call("HGETALL", _HISTORY)
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return {Lifetimes(*orjson.loads(lifetimes)): int(until) for lifetimes, until in pairs}
