"""Play goes on while replicas are killed, Redis restarts, and answers are lost on both of their ways."""

import asyncio
import random
from contextlib import AsyncExitStack

import pytest
import uvloop

from tests.harness.processes import LONG, RedisServer
from tests.harness.proxy import Proxy
from tests.harness.storm import Storm

# No heartbeat comes to the aid of a stream that has missed its hint.
QUIET = {"heartbeat_seconds": 3600}


@pytest.mark.timeout(3600 if LONG else 300)
def test_nothing_is_lost_repeated_or_stuck(stack, tmp_path, serve):
    redis = stack.enter_context(RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always"))
    chance, rounds = random.Random(5), 25 if LONG else 2

    async def main():
        async with AsyncExitStack() as proxies:
            back = await proxies.enter_async_context(Proxy(redis.port))
            replicas = [serve(redis_url=f"redis://127.0.0.1:{back.port}", wait=False, **QUIET) for _ in "ab"]
            fronts = [await proxies.enter_async_context(Proxy(replica.port)) for replica in replicas]
            for replica in replicas:
                await asyncio.to_thread(replica.wait)

            async def replica_killed():
                replicas.reverse()
                replicas[0].kill()
                await asyncio.to_thread(replicas[0].start)

            async def redis_killed():
                redis.kill()
                await asyncio.to_thread(redis.start)

            async def answer_to_client_lost():
                cuts = [asyncio.create_task(front.lose_answer(b"/commands")) for front in fronts]
                await asyncio.wait(cuts, return_when=asyncio.FIRST_COMPLETED)

            async def answer_from_redis_lost():
                await back.lose_answer(b"XADD")

            async def clients_cut_off():
                for front in fronts:
                    front.sever()

            async def redis_cut_off():
                back.sever()

            faults = [replica_killed, redis_killed, clients_cut_off, redis_cut_off]
            faults += [answer_to_client_lost, answer_from_redis_lost] * 2
            storm = Storm([front.port for front in fronts])
            plan = [fault for _ in range(rounds) for fault in chance.sample(faults, len(faults))]
            await storm.run(plan, tables=20 if LONG else 5, gap=500 if LONG else 50)
            for replica in replicas:
                await asyncio.to_thread(replica.stop)
            return storm.seen

    seen = uvloop.run(main())

    print(*(f"{name}: {count}" for name, count in sorted(seen.items())), sep="\n")
    assert all(seen[name] for name in ("replays", "streams resumed", "moves by bot", "moves by clock"))
    assert not LONG or (seen["moves"] >= 100_000 and seen["faults"] >= 200)


def test_the_same_check_fails_clients_that_retry_without_keys(replicas):
    async def main():
        async with Proxy(int(replicas[0].rpartition(":")[2])) as front:

            async def answer_to_client_lost():
                await front.lose_answer(b"/commands")

            await Storm([front.port], keys=False).run([answer_to_client_lost] * 5, tables=1, gap=1)

    with pytest.raises(ExceptionGroup) as caught:
        uvloop.run(main())
    assert caught.group_contains(AssertionError, match="the record differs from the acknowledged moves")
