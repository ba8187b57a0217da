"""Runs the jobs that are due. A worker sleeps until its next job, and pub/sub wakes it for earlier ones."""

import asyncio
import random
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from piggery_engine import Refusal
from piggery_service.common import metrics
from piggery_service.common.clock import HOUR, SECOND, Clock
from piggery_service.common.logs import log, warn_seldom
from piggery_service.common.refusals import Unavailable
from piggery_service.storage import job_queue
from piggery_service.storage.client import Redis
from piggery_service.storage.job_queue import HOLDERS, LEASE, Job, Queue, wake_up_channel
from piggery_service.storage.keys import SHARDS, Key
from piggery_service.storage.pubsub import PubSub
from piggery_service.storage.topology import Address

# Each queue is read at least this often, so a job that is further off needs no wake-up.
SLOW_POLL = 90 * SECOND
FAST_POLL = 250
# The least time between two reads of a queue that other workers' wake-ups cause.
_READ_GAP = 100
_POOL_FULL_PAUSE = 25
# A queue starts at most this many jobs for each round trip to Redis. Requests and the heartbeat share those
# round trips, so however long a backlog is, they wait for only a few of its jobs.
_CLAIMED_AT_ONCE = 16
_SHORTEST_BACK_OFF = 10 * SECOND
_LONGEST_BACK_OFF = 6 * HOUR
_WARN_WHEN_LATE = 10 * SECOND

Handler = Callable[[Job], Awaitable[int | None]]


@dataclass(slots=True)
class _Watch:
    """What this worker knows of one queue in one shard."""

    queue: Queue
    shard: int
    # When the queue is to be read next.
    read_at: int = 0
    last_read: int = 0
    first_due: int | None = None
    reading: bool = False
    has_retried_failed: bool = False


@dataclass(slots=True)
class _Run:
    """A job that this worker is running, and the number that marks its lease as this run's."""

    holder: int
    since: int
    task: asyncio.Task[None]


class JobRunner:
    def __init__(self, redis: Redis, pubsub: PubSub, clock: Clock) -> None:
        self._redis, self._pubsub, self._clock = redis, pubsub, clock
        self._handlers: dict[Queue, Handler] = {}
        self._watches: dict[tuple[str, int], _Watch] = {}
        self._running: dict[Job, _Run] = {}
        self._busy: Counter[Queue] = Counter()
        self._claiming: defaultdict[tuple[Queue, Address], asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: set[asyncio.Task[None]] = set()
        self._holders = cycle(random.sample(range(1, HOLDERS), HOLDERS - 1))
        self._woken = asyncio.Event()
        self._wake_at = 0

    def register(self, queue: Queue, handler: Handler) -> None:
        if queue in self._handlers:
            raise TypeError(f"the queue {queue.name} has two handlers")
        self._handlers[queue] = handler
        # Prometheus sees the first failure as an increase only if the count was 0 before it.
        metrics.series(metrics.FAILED_JOBS, queue.name).inc(0)
        self._watches |= {(queue.name, shard): _Watch(queue, shard) for shard in range(SHARDS)}

    def new_holder(self) -> int:
        return next(self._holders)

    def has_room(self, queue: Queue) -> bool:
        return queue in self._handlers and self._busy[queue] < queue.at_once

    def start(self, job: Job, holder: int) -> asyncio.Task[None]:
        """Run a job whose lease this worker holds. If it is running already, it runs once more after that."""
        if run := self._running.get(job):
            run.holder = holder
        else:
            run = self._running[job] = _Run(holder, self._clock.now(), self._spawn(self._run(job)))
            self._busy[job.queue] += 1
        return run.task

    def wake(self, queue: Queue, shard: int, at: int) -> None:
        """Read the queue at this time, or sooner."""
        if (watch := self._watches.get((queue.name, shard))) and at < watch.read_at:
            watch.read_at = at
            if at < self._wake_at:
                self._woken.set()

    def wake_all(self, shard: int) -> None:
        for queue in self._handlers:
            self.wake(queue, shard, 0)

    async def next_due(self) -> int | None:
        """When the first job of any queue is due."""
        times = await asyncio.gather(
            *(job_queue.first_due(self._redis, w.queue.key(w.shard)) for w in self._watches.values())
        )
        return min((time for time in times if time is not None), default=None)

    async def run_due(self) -> None:
        """Return once no job is due or running."""
        while True:
            await asyncio.gather(*map(self._claim_due, self._watches.values()))
            if not self._tasks:
                return
            while self._tasks:
                await asyncio.wait(self._tasks)

    async def cancel_running(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)
        # A task that is cancelled before its first step never gets to its clean-up.
        self._running.clear()
        self._busy.clear()
        for watch in self._watches.values():
            watch.reading = False

    async def run(self) -> None:
        for shard in range(SHARDS):
            self._pubsub.subscribe(wake_up_channel(shard), partial(self._on_wake_up, shard))
        try:
            while True:
                now = self._clock.now()
                idle = [watch for watch in self._watches.values() if not watch.reading]
                for watch in idle:
                    if watch.read_at <= now:
                        watch.reading, watch.read_at = True, self._next_poll(watch, now)
                        self._spawn(self._read(watch))
                # The loop wakes at least once a second, since the system's clock may be set meanwhile.
                self._wake_at = min([now + SECOND, *(watch.read_at for watch in idle)])
                self._woken.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout((self._wake_at - now) / SECOND):
                        await self._woken.wait()
        finally:
            await self.cancel_running()

    async def renew_leases(self) -> None:
        while True:
            await asyncio.sleep(LEASE / 4 / SECOND)
            now = self._clock.now()
            held: defaultdict[Key, list[tuple[str, int, str]]] = defaultdict(list)
            for job, run in self._running.items():
                held[job.key].append((job.entry, run.holder, job_queue.lease(now, run.holder)))
            for queue, moves in held.items():
                self._spawn(self._renew(queue, moves))
            self._report_lateness(now)

    async def _renew(self, queue: Key, moves: list[tuple[str, int, str]]) -> None:
        with suppress(Unavailable):
            await job_queue.move_held(self._redis, queue, moves)

    def _report_lateness(self, now: int) -> None:
        oldest = dict.fromkeys(self._handlers, now)
        waiting = ((watch.queue, watch.first_due or now) for watch in self._watches.values())
        for queue, since in (*waiting, *((job.queue, run.since) for job, run in self._running.items())):
            oldest[queue] = min(oldest[queue], since)
        for queue, since in oldest.items():
            metrics.series(metrics.OVERDUE, queue.name).set((now - since) / SECOND)
            if now - since > _WARN_WHEN_LATE:
                warn_seldom(queue.name, "A job in %s is %d s overdue", queue.name, (now - since) // SECOND)

    def _on_wake_up(self, shard: int, message: bytes | None) -> None:
        """A message has a queue's name and the time of its new first job. None means some were missed."""
        if message is None:
            self.wake_all(shard)
            return
        name, _, at = message.decode(errors="replace").partition(" ")
        if (watch := self._watches.get((name, shard))) and at.isdecimal():
            self.wake(watch.queue, shard, max(int(at), watch.last_read + _READ_GAP))

    def _next_poll(self, watch: _Watch, now: int) -> int:
        if not self._redis.has_pubsub:
            return now + FAST_POLL
        # Each shard has its own moment in the period, so that an idle worker's reads are spread evenly.
        return now + SLOW_POLL - (now + watch.shard * SLOW_POLL // SHARDS) % SLOW_POLL

    async def _read(self, watch: _Watch) -> None:
        again: int | None = self._clock.now() + FAST_POLL
        try:
            with suppress(Unavailable):
                if not watch.has_retried_failed:
                    # This new worker may have what the jobs lacked, such as a game that is installed again.
                    await job_queue.retry_failed(self._redis, watch.queue, watch.shard, self._clock.now())
                    watch.has_retried_failed = True
                again = await self._claim_due(watch)
        finally:
            watch.reading = False
            watch.read_at = watch.read_at if again is None else min(watch.read_at, again)
            self._woken.set()

    async def _claim_due(self, watch: _Watch) -> int | None:
        """Start the jobs that are due, and give the time at which to read the queue again."""
        queue, key = watch.queue, watch.queue.key(watch.shard)
        now = watch.last_read = self._clock.now()
        if self.has_room(queue) or (watch.first_due or now) >= now:
            watch.first_due = await job_queue.first_due(self._redis, key)
        if watch.first_due is None or watch.first_due > now:
            return watch.first_due
        # Each node has a lock of its own, so that one that hangs delays no other.
        async with self._claiming[queue, (await self._redis.nodes())[watch.shard]]:
            if not self.has_room(queue):
                return now + _POOL_FULL_PAUSE
            holder, most = self.new_holder(), min(_CLAIMED_AT_ONCE, queue.at_once - self._busy[queue])
            # The jobs count as running during the claim, or claims on several nodes could pass the limit.
            self._busy[queue] += most
            try:
                entries = await job_queue.claim(self._redis, key, self._clock.now(), holder, most)
            finally:
                self._busy[queue] -= most
            for entry in entries:
                self.start(Job(queue, watch.shard, entry), holder)
        if len(entries) == most:
            return now
        watch.first_due = None
        return now + _READ_GAP

    async def _run(self, job: Job) -> None:
        run, holder = self._running[job], None
        try:
            while holder != run.holder:
                holder, run.since = run.holder, self._clock.now()
                # While a store is down, the lease runs out and the job is due again.
                again: int | None = run.since + LEASE
                with suppress(Unavailable):
                    result, succeeded = await self._attempt(job)
                    if holder == run.holder:
                        await job_queue.release(self._redis, job, holder, result, succeeded=succeeded)
                    again = result
                if again is not None:
                    self.wake(job.queue, job.shard, again)
        finally:
            del self._running[job]
            self._busy[job.queue] -= 1

    async def _attempt(self, job: Job) -> tuple[int | None, bool]:
        """Return when to run the job again, and whether it succeeded. Each failure doubles the wait."""
        try:
            return await self._handlers[job.queue](job), True
        except Unavailable:
            raise
        except Refusal as refusal:
            warn_seldom(refusal.code, "A job in %s is put off: %s", job.queue.name, refusal.code)
        except Exception:
            log.exception("A job failed", extra={"fields": {"queue": job.queue.name}})
        metrics.series(metrics.FAILED_JOBS, job.queue.name).inc()
        now = self._clock.now()
        failing_for = now - await job_queue.failing_since(self._redis, job, now)
        return now + min(_SHORTEST_BACK_OFF + failing_for, _LONGEST_BACK_OFF), False

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
