"""The unit of work, the outbox and leases, in this process and on a real Redis."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import pairwise

import pytest
from prometheus_client import REGISTRY

from piggery_service.common.clock import DAY, HOUR, Clock
from piggery_service.common.refusals import Unavailable, UnknownFormat
from piggery_service.storage.client import Redis
from piggery_service.storage.job_queue import LEASE, Queue
from piggery_service.storage.job_runner import JobRunner
from piggery_service.storage.keys import SHARDS, key
from piggery_service.storage.outbox import OUTBOX, Outbox
from piggery_service.storage.pubsub import PubSub
from piggery_service.storage.topology import Topology
from piggery_service.storage.unit_of_work import Storage

CHORES = Queue("chores", at_once=2)
JOB = CHORES.job("pig")


@dataclass(frozen=True)
class Fed:
    pig: str


class SetClock(Clock):
    time = 1_000_000

    def now(self):
        return self.time


@pytest.fixture
def clock():
    return SetClock()


@pytest.fixture
def worker(redis, clock):
    @asynccontextmanager
    async def start(chore=None):
        client = Redis(Topology(redis.url, 10))
        pubsub, outbox = PubSub(client), Outbox()
        jobs = JobRunner(client, pubsub, clock)
        jobs.register(OUTBOX, outbox.handle)
        if chore:
            jobs.register(CHORES, chore)
        try:
            yield Storage(client, jobs, outbox, clock)
        finally:
            await jobs.cancel_running()
            await client.close()

    return start


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 - it polls Redis
            await asyncio.sleep(0.01)


def test_a_failed_check_writes_nothing_and_emits_nothing(worker, redis):
    handled = []

    async def handler(event):
        handled.append(event)

    async def story():
        async with worker() as storage:
            storage.outbox.register(Fed, "count", handler)
            pen = key("pen", "pig")
            for expected, stored in ("full", False), ("", True):
                work = storage.begin().expect_text(pen, expected).write("SET", pen, "fed")
                assert await work.emit("pig", Fed("pig")).commit() is stored
                await work.handled()
                assert (list(redis.contents()), handled) == (
                    ([pen.name], [Fed("pig")]) if stored else ([], [])
                )

    asyncio.run(story())


def test_each_handler_is_retried_on_its_own(worker, redis, clock):
    calls = []

    def handler(name, failures):
        async def handle(event):
            calls.append(name)
            if calls.count(name) <= failures:
                raise Unavailable

        return handle

    async def story():
        async with worker() as storage:
            storage.outbox.register(Fed, "steady", handler("steady", 0))
            storage.outbox.register(Fed, "shaky", handler("shaky", 1))
            await storage.begin().emit("pig", Fed("pig")).commit()
            await storage.jobs.run_due()
            clock.time += LEASE + 1
            await storage.jobs.run_due()
            assert sorted(calls) == ["shaky", "shaky", "steady"]
            assert redis.contents() == {}

    asyncio.run(story())


@pytest.mark.parametrize("error", [UnknownFormat, KeyError])
def test_a_job_that_cannot_succeed_backs_off_and_a_new_worker_runs_it_at_once(worker, redis, clock, error):
    tries, done = [], []

    async def hopeless(job):
        tries.append(clock.time)
        raise error

    async def mended(job):
        done.append(job)

    def failures():
        return REGISTRY.get_sample_value("piggery_job_failures_total", {"queue": JOB.queue.name})

    async def story():
        async with worker(hopeless) as storage:
            before = failures()
            await storage.begin().schedule(JOB, clock.time).commit()
            while not tries or clock.time < tries[0] + DAY:
                clock.time = await storage.jobs.next_due()
                await storage.jobs.run_due()
        assert [later - earlier for earlier, later in pairwise(tries)][:3] == [10_000, 20_000, 40_000]
        assert failures() - before == len(tries) < 20
        assert redis.client.zscore(JOB.key.name, JOB.entry) == clock.time + 6 * HOUR
        async with worker(mended) as storage:
            running = asyncio.create_task(storage.jobs.run())
            await until(lambda: not redis.client.keys())
            running.cancel()
        assert done == [JOB]

    asyncio.run(story())


def test_a_success_ends_the_back_off(worker, clock):
    outcomes, waits = iter([False, False, True, False]), []

    async def shaky(job):
        if not next(outcomes):
            raise UnknownFormat
        return clock.time + HOUR

    async def story():
        async with worker(shaky) as storage:
            await storage.begin().schedule(JOB, clock.time).commit()
            for _ in range(4):
                await storage.jobs.run_due()
                waits.append(await storage.jobs.next_due() - clock.time)
                clock.time += waits[-1]

    asyncio.run(story())
    assert waits == [10_000, 20_000, HOUR, 10_000]


def test_a_request_waits_for_only_a_few_jobs_of_a_backlog(worker, redis, clock):
    backlog, started, waited_for = Queue("backlog", at_once=20_000), [], []
    for shard in range(SHARDS):
        redis.client.zadd(backlog.key(shard).name, {f"pig {n}": clock.time for n in range(100)})

    async def chore(job):
        started.append(job)

    async def story():
        async with worker() as storage:
            storage.jobs.register(backlog, chore)
            working = asyncio.create_task(storage.jobs.run_due())
            while not working.done():
                before = len(started)
                await storage.redis.call("GET", key("pen", "pig"))
                waited_for.append(len(started) - before)

    asyncio.run(story())
    assert len(set(started)) == len(started) == 100 * SHARDS
    assert max(waited_for) <= 32


def test_a_long_job_keeps_its_lease_until_its_worker_dies(worker, redis, clock):
    runs = []

    async def endless(job):
        runs.append("first")
        await asyncio.Event().wait()

    async def quick(job):
        runs.append("second")

    async def story():
        async with worker(quick) as second:
            async with worker(endless) as first:
                renewing = asyncio.create_task(first.jobs.renew_leases())
                await first.begin().start(JOB).commit()
                clock.time += 10 * LEASE
                await until(lambda: redis.client.zscore(JOB.key.name, JOB.entry) > clock.time)
                await second.jobs.run_due()
                assert runs == ["first"]
                renewing.cancel()
            clock.time += LEASE + 1
            await second.jobs.run_due()
            assert (runs, redis.contents()) == (["first", "second"], {})

    asyncio.run(story())


def test_a_job_that_is_scheduled_anew_while_it_runs_is_not_lost(worker, redis, clock):
    async def story():
        async def chore(job):
            await storage.begin().schedule(job, clock.time + 5).commit()

        async with worker(chore) as storage:
            await storage.begin().start(JOB).commit()
            await storage.jobs.run_due()
            assert await storage.jobs.next_due() == clock.time + 5

    asyncio.run(story())


def test_a_worker_runs_only_so_many_jobs_of_a_queue_at_once(worker, clock):
    running, most, done = set(), [], []

    async def story():
        async def chore(job):
            running.add(job)
            most.append(len(running))
            await storage.redis.call("EXISTS", job.key)
            running.remove(job)
            done.append(job.entry)

        async with worker(chore) as storage:
            for pig in map(str, range(20)):
                await storage.begin().schedule(CHORES.job(pig), clock.time).commit()
            await storage.jobs.run_due()

    asyncio.run(story())
    assert (max(most), sorted(done, key=int)) == (2, list(map(str, range(20))))
