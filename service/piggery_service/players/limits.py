"""Enforcing the rate limits and quotas that `quotas.py` declares."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from piggery_engine import Text
from piggery_schema.contract.problems import Rejection
from piggery_service.common import metrics
from piggery_service.common.settings import Settings
from piggery_service.players import quotas, refusals
from piggery_service.players.caller import Caller
from piggery_service.players.quotas import Quota
from piggery_service.storage.client import Redis
from piggery_service.storage.counters import count
from piggery_service.storage.errors import WritesRefused

# No count reaches this, and Redis's scripts can still compare it exactly.
UNLIMITED = 10**12
_MOST_TRACKED = 100_000


class Limits:
    def __init__(self, redis: Redis, settings: Settings) -> None:
        self._redis = redis
        self._settings = settings
        self._unreported: Counter[tuple[object, str]] = Counter()
        self._streams: Counter[str] = Counter()
        self._all_streams = 0
        self._sockets = 0

    def most(self, quota: Quota) -> int:
        """The quota's limit on this server. Use it with `refusal` where a commit must make the check."""
        most = quota.most(self._settings) if callable(quota.most) else quota.most
        return most if most and (quota.always or self._settings.rate_limit) else UNLIMITED

    def refusal(self, quota: Quota, seconds: int = 0) -> Rejection:
        text = Text(quota.en, quota.zh)
        return Rejection.for_now("RATE_LIMITED", text, seconds or quota.retry_seconds, most=self.most(quota))

    def check(self, quota: Quota, used: int) -> None:
        """Refuse unless there is room for one more."""
        if used >= self.most(quota):
            raise self.refusal(quota)

    async def spend(self, quota: Quota, who: str, amount: int = 1) -> None:
        """Count against a player's or an address's rate, and refuse past it. A negative amount refunds."""
        wait = await self._count(quota, who, amount)
        if wait and amount > 0:
            raise self.refusal(quota, wait)

    async def require_unspent(self, quota: Quota, who: str) -> None:
        """Refuse if a rate is used up, but spend none of it. Call `record` once the work has succeeded."""
        if wait := await self._count(quota, who, 0, room=1):
            raise self.refusal(quota, wait)

    async def record(self, quota: Quota, who: str) -> None:
        await self._count(quota, who, 1)

    async def _count(self, quota: Quota, who: str, amount: int, room: int = 0) -> int:
        """Add to a rate's count. Return 0 if `room` is left, and else the seconds until it starts again."""
        assert quota.counter, "only a rate can be spent"
        (name, seconds), most = quota.counter, self.most(quota)
        return await count(self._redis, name, who, most - room, amount, seconds) if most < UNLIMITED else 0

    async def request(self, caller: Caller, cost: int = 1) -> None:
        """Count a request against the player, or against the address if the caller has no valid token."""
        await self.spend_in_batches(quotas.REQUESTS, caller.id or caller.network, cost)

    async def spend_in_batches(self, quota: Quota, who: str, amount: int) -> None:
        """Like `spend`, but in steps of a thousandth of the limit, so that most calls cost no write."""
        if not self._settings.rate_limit:
            return
        if len(self._unreported) > _MOST_TRACKED:
            self._unreported.clear()
        name, batch = (quota.counter, who), self.most(quota) // 1000
        self._unreported[name] += amount
        if self._unreported[name] < batch:
            return
        try:
            # Games stay readable on a full disk, where nothing can be counted.
            with suppress(WritesRefused):
                await self.spend(quota, who, self._unreported.pop(name))
        except Rejection as refusal:
            if refusal.code == "RATE_LIMITED":
                # From now on each call is reported, and so refused, until the count starts again.
                self._unreported[name] = max(0, batch - 1)
            raise

    async def require_memory(self) -> None:
        """Keep the last of Redis's memory for running games. This holds with the rate limits off too."""
        if await self._redis.is_nearly_full():
            raise refusals.store_full()

    @contextmanager
    def stream(self, caller: Caller) -> Iterator[None]:
        who = caller.id or caller.network
        self.check(quotas.STREAMS_PER_PROCESS, self._all_streams)
        self.check(quotas.STREAMS_PER_PLAYER, self._streams[who])
        self._streams[who] += 1
        self._all_streams += 1
        try:
            with metrics.STREAMS.track_inprogress():
                yield
        finally:
            self._all_streams -= 1
            self._streams[who] -= 1
            if not self._streams[who]:
                del self._streams[who]

    @contextmanager
    def socket(self) -> Iterator[None]:
        self.check(quotas.STREAMS_PER_PROCESS, self._sockets)
        self._sockets += 1
        try:
            yield
        finally:
            self._sockets -= 1
