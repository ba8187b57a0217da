"""The queue of undelivered webhooks. Each is queued in the same commit as the change that it reports."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import orjson

from piggery_service.common import metrics
from piggery_service.common.clock import DAY, rfc3339
from piggery_service.common.logs import warn_seldom
from piggery_service.common.refusals import Unavailable
from piggery_service.common.settings import Settings
from piggery_service.storage.client import Redis
from piggery_service.storage.job_queue import Queue
from piggery_service.storage.keys import SHARDS, index
from piggery_service.storage.unit_of_work import UnitOfWork

# An entry is a message's id, its time and its body, with a space between them.
WEBHOOKS = Queue("webhooks", at_once=64)
# A message that is still undelivered after this long is dropped.
MESSAGE_LIFETIME = 3 * DAY
_OVERFLOW = "webhook-overflow"
_OVERFLOW_CHECK_SECONDS = 1


@dataclass
class WebhookQueue:
    redis: Redis
    settings: Settings

    def __post_init__(self) -> None:
        self._shards_added_to: set[int] = set()

    def wants(self, kind: str) -> bool:
        return self.settings.webhook_url is not None and kind in self.settings.webhook_events

    def add(self, work: UnitOfWork, owner: str, message_id: str, kind: str, at: int, data: object) -> None:
        body = orjson.dumps({"type": kind, "timestamp": rfc3339(at), "data": data}).decode()
        job = WEBHOOKS.job(owner, f"{message_id} {at} {body}")
        work.start(job).write("PEXPIRE", job.key, MESSAGE_LIFETIME)
        # If the queue is over its limit, trim the message that is due last. The INCR runs only if one went.
        work.unless_zero("ZREMRANGEBYRANK", job.key, max(1, self.settings.webhook_backlog // SHARDS), -1)
        work.write("INCR", index(_OVERFLOW, job.shard))
        work.on_commit(partial(self._shards_added_to.add, job.shard))

    async def report_overflow(self) -> None:
        """A background task that logs and counts the messages that a full queue has dropped."""
        while True:
            await asyncio.sleep(_OVERFLOW_CHECK_SECONDS)
            with suppress(Unavailable):
                for shard in list(self._shards_added_to):
                    self._shards_added_to.remove(shard)
                    if dropped := await self.redis.call("GETDEL", index(_OVERFLOW, shard)):
                        metrics.series(metrics.WEBHOOKS, "overflowed").inc(int(dropped))
                        warn_seldom("backlog", "Webhooks are being dropped: PIGGERY_WEBHOOK_BACKLOG is full")

    async def backlog(self) -> int:
        return sum(await asyncio.gather(*(self.redis.call("ZCARD", WEBHOOKS.key(n)) for n in range(SHARDS))))
