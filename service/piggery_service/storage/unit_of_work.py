"""One atomic change to any entity: its checks, writes, idempotency receipt, events and jobs."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

from piggery_service.common.clock import SECOND, Clock
from piggery_service.storage import job_queue
from piggery_service.storage.admission import Admission
from piggery_service.storage.client import Redis
from piggery_service.storage.job_queue import LEASE, Job
from piggery_service.storage.job_runner import SLOW_POLL, JobRunner
from piggery_service.storage.outbox import OUTBOX, Outbox, entry_for
from piggery_service.storage.transaction import Transaction

# A job that is due later than this needs no wake-up, since a regular read of its queue finds it in time.
_WAKE_UP_HORIZON = SLOW_POLL + 10 * SECOND


@dataclass
class Storage:
    redis: Redis
    jobs: JobRunner
    outbox: Outbox
    clock: Clock

    def begin(self) -> "UnitOfWork":
        return UnitOfWork(self)


class UnitOfWork(Transaction):
    """All of its keys, and the owners of its events and jobs, must lie in one shard."""

    __slots__ = ("_on_commit", "_started", "_storage")

    def __init__(self, storage: Storage) -> None:
        super().__init__(storage.redis)
        self._storage = storage
        self._on_commit: list[Callable[[], object]] = []
        self._started: list[asyncio.Task[None]] = []

    def emit(self, owner: str, event: object, *, at: int | None = None, once: bool = False) -> Self:
        """Call the event's listeners now, and queue its handlers to run after the commit, or at `at`.

        With `once`, an equal event that is still in the outbox keeps its time.
        """
        outbox = self._storage.outbox
        for listener in outbox.listeners[type(event)]:
            listener(self, event)
        for name in outbox.handler_names[type(event)]:
            job = OUTBOX.job(owner, entry_for(name, event))
            if at is None and not once:
                self.start(job)
            else:
                self.schedule(job, self._storage.clock.now() if at is None else at, once=once)
        return self

    def retract(self, owner: str, event: object) -> Self:
        """Take an event that was emitted for a later time out of the outbox."""
        for name in self._storage.outbox.handler_names[type(event)]:
            self.unschedule(OUTBOX.job(owner, entry_for(name, event)))
        return self

    def schedule(self, job: Job, at: int, *, once: bool = False) -> Self:
        """Queue a job for any worker to run at `at`. With `once`, a job that is queued keeps its time."""
        self.write("ZADD", job.key, *(("NX",) if once else ()), at, job.entry)
        if at < self._storage.clock.now() + _WAKE_UP_HORIZON:
            self._wake_others(job, at)
            self.on_commit(partial(self._storage.jobs.wake, job.queue, job.shard, at))
        return self

    def start(self, job: Job) -> Self:
        """Queue a job already leased to this worker, which runs it straight after the commit."""
        jobs, now = self._storage.jobs, self._storage.clock.now()
        if not jobs.has_room(job.queue):
            return self.schedule(job, now)
        holder = jobs.new_holder()
        self.write("ZADD", job.key, job_queue.lease(now, holder), job.entry)
        self._wake_others(job, now + LEASE)
        if job.queue is not OUTBOX:
            return self.on_commit(partial(jobs.start, job, holder))
        return self.on_commit(lambda: self._started.append(jobs.start(job, holder)))

    def unschedule(self, job: Job) -> Self:
        return self.write("ZREM", job.key, job.entry)

    def _wake_others(self, job: Job, at: int) -> None:
        # If an earlier job is queued, every worker will read the queue for that one, and find this too.
        self.if_zero("ZCOUNT", job.key, 0, f"({at}")
        self.write("SPUBLISH", job_queue.wake_up_channel(job.shard), f"{job.queue.name} {at}")

    def on_commit(self, action: Callable[[], object]) -> Self:
        self._on_commit.append(action)
        return self

    async def commit(self, *, when_full: bool = False) -> bool:
        if stored := await super().commit(when_full=when_full):
            # A job that starts here would otherwise inherit the request's check, and could be refused.
            with Admission(None):
                for action in self._on_commit:
                    action()
        return stored

    async def handled(self) -> None:
        """Wait for the first try of the events' handlers, but not for a webhook or a bot's turn."""
        if self._started:
            await asyncio.wait(self._started)
