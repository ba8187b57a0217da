"""Delivering webhooks to the operator's URL, as Standard Webhooks says: at least once, with back-off."""

import random
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from piggery_service.common import metrics
from piggery_service.common.clock import DAY, MINUTE, SECOND, Clock
from piggery_service.common.logs import warn_seldom
from piggery_service.storage.job_queue import Job
from piggery_service.webhooks.queue import MESSAGE_LIFETIME
from piggery_service.webhooks.sender import NoAnswer, Sender

_SHORTEST_WAIT = SECOND
_LONGEST_WAIT = 10 * MINUTE
_SHORTEST_PAUSE = 10 * SECOND
_LONGEST_RETRY_AFTER = DAY
# A wait is lengthened by up to this share, so that messages which failed together don't come back together.
_JITTER = 0.25


@dataclass
class Delivery:
    sender: Sender
    clock: Clock

    def __post_init__(self) -> None:
        self._paused_until = 0
        self._gone_since: int | None = None

    async def deliver(self, job: Job) -> int | None:
        """Try to send one queued message. Return when to try again, or None if it is delivered or dropped."""
        message_id, queued_at, body = job.entry.split(" ", 2)
        now = self.clock.now()
        if now - int(queued_at) > MESSAGE_LIFETIME:
            metrics.series(metrics.WEBHOOKS, "dropped").inc()
            warn_seldom("expired webhooks", "A webhook is dropped, since it was not delivered in 3 days")
            return None
        if now >= self._paused_until and await self._post(message_id, body):
            return None
        now = self.clock.now()
        wait = max(_back_off(now - int(queued_at), _SHORTEST_WAIT), self._paused_until - now)
        return now + int(wait * random.uniform(1, 1 + _JITTER))

    async def _post(self, message_id: str, body: str) -> bool:
        """Return whether the receiver took the message. `Retry-After` or 410 pauses this worker's posts."""
        try:
            status, retry_after = await self.sender.post(message_id, body)
        except NoAnswer as error:
            return _record_failure(str(error))
        if 200 <= status < 300:
            self._gone_since = None
            metrics.series(metrics.WEBHOOKS, "delivered").inc()
            return True
        now = self.clock.now()
        pause = min(_retry_after(retry_after, now), _LONGEST_RETRY_AFTER)
        if status == HTTPStatus.GONE:
            self._gone_since = self._gone_since or now
            pause = max(pause, _back_off(now - self._gone_since, _SHORTEST_PAUSE))
            warn_seldom("webhooks gone", "Webhooks are paused, and kept: the receiver answered 410 Gone")
        self._paused_until = max(self._paused_until, now + pause)
        return _record_failure(f"the receiver answered {status}")


def _record_failure(why: str) -> bool:
    metrics.series(metrics.WEBHOOKS, "failed").inc()
    warn_seldom("webhooks", "A webhook failed, and will be sent again: %s", why)
    return False


def _back_off(age: int, shortest: int) -> int:
    """Wait for half of the time that has passed. This backs off exponentially without counting attempts."""
    return min(max(age // 2, shortest), _LONGEST_WAIT)


def _retry_after(header: str, now: int) -> int:
    """The wait in milliseconds that a `Retry-After` of seconds or a date asks for, or 0 if it is neither."""
    with suppress(ValueError):
        return int(header) * SECOND
    with suppress(ValueError, OverflowError):
        return int(parsedate_to_datetime(header).timestamp() * SECOND) - now
    return 0
