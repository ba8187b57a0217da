"""How long an outage is found to be, in this process and on a real Redis."""

import asyncio

from piggery_service.storage.client import Redis
from piggery_service.storage.job_queue import Queue
from piggery_service.storage.outages import Outages
from piggery_service.storage.topology import Topology
from tests.harness.processes import eventually
from tests.service.storage.test_jobs import SetClock


def test_an_outage_lasts_until_redis_answers_and_not_only_until_it_was_asked(redis):
    clock = SetClock()
    began = clock.time

    def answer_two_seconds_later():
        eventually(lambda: redis.client.info("clients")["blocked_clients"])
        clock.time += 2000
        redis.client.client_unpause()

    async def story():
        client = Redis(Topology(redis.url, 30))
        outages = Outages(client, clock)
        assert await outages.between("pig", 0, clock.time) == []
        clock.time += 5000
        redis.client.client_pause(30_000, all=False)
        asking = outages.between("pig", 0, clock.time)
        found, _ = await asyncio.gather(asking, asyncio.to_thread(answer_two_seconds_later))
        await client.close()
        return found

    assert asyncio.run(story()) == [(began, began + 7000)]


def test_an_outage_queues_the_near_timers_apart_and_nearest_first(redis):
    clock, timers, rechecks = SetClock(), Queue("timers", 1), Queue("rechecks", 1)
    due = {"passed": 1000, "soon": 30_000, "later": 600_000, "tomorrow": 86_400_000}
    scores = {name.encode(): clock.time + wait for name, wait in due.items()}
    redis.client.zadd(timers.key(5).name, scores)

    async def story():
        client = Redis(Topology(redis.url, 30))
        outages = Outages(client, clock)
        outages.recheck(timers, rechecks)
        await outages.between("pig", 0, clock.time)
        clock.time += 6000
        found = await asyncio.gather(*(outages.between("pig", 0, clock.time) for _ in range(20)))
        await client.close()
        return found

    assert asyncio.run(story()) == [[(clock.time - 6000, clock.time)]] * 20
    assert redis.client.zrange(rechecks.key(5).name, 0, -1) == [b"soon", b"later"]
    assert dict(redis.client.zrange(timers.key(5).name, 0, -1, withscores=True)) == scores
