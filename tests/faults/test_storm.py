"""Play goes on while replicas are killed, Redis restarts or fails over, and answers are lost on both ways.

Clients retry with their idempotency keys. Each record must hold exactly the acknowledged moves, each poll and
stream must get every event once, and stats and ratings must count each match once. Nothing nudges a bot or a
clock, so one that is stuck fails the test.
"""

import asyncio
import os
import random
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
import uvloop

from piggery_service.storage.checks import DATA_COMMANDS
from tests.harness.processes import LONG, RedisServer, eventually
from tests.harness.proxy import Proxy
from tests.harness.stores import Cluster, Sentinel
from tests.harness.storm import Storm

# With so rare a heartbeat, a stream that misses a wake-up stays stuck, and the test notices.
QUIET = {"heartbeat_seconds": 3600}
MOVES, FAULTS = map(int, os.environ.get("PIGGERY_STORM", "300000 500" if LONG else "90 3").split())
pytestmark = pytest.mark.timeout(7200 if LONG else 300)


class Replicas(AsyncExitStack):
    """Two replicas, each behind a proxy, with an archive, and the faults that can strike them."""

    async def start(self, serve, redis_url, folder):
        self._archive = folder / "archive.sqlite3"
        archive = {"database_url": f"sqlite:///{self._archive}", "archive_after_seconds": 1}
        self._servers = [serve(redis_url=redis_url, wait=False, **archive, **QUIET) for _ in "ab"]
        self._fronts = [await self.enter_async_context(Proxy(server.port)) for server in self._servers]
        self.ports = [front.port for front in self._fronts]
        for server in self._servers:
            await asyncio.to_thread(server.wait)
            self.push_async_callback(asyncio.to_thread, server.stop)

    async def replica_killed(self):
        self._servers.reverse()
        self._servers[0].kill()
        await asyncio.to_thread(self._servers[0].start)

    async def answer_to_client_lost(self):
        cuts = [asyncio.create_task(front.lose_answer(b"POST /v1/")) for front in self._fronts]
        await asyncio.wait(cuts, return_when=asyncio.FIRST_COMPLETED)

    async def clients_cut_off(self):
        for front in self._fronts:
            front.sever()

    def faults(self):
        return [self.replica_killed, self.clients_cut_off, *[self.answer_to_client_lost] * 2]

    async def weather(self, faults, tables):
        chance, rounds = random.Random(5), -(-FAULTS // len(faults))
        plan = [fault for _ in range(rounds) for fault in chance.sample(faults, len(faults))]
        storm = Storm(self.ports)
        await storm.run(plan, tables=20 if LONG else tables, gap=MOVES // FAULTS)
        storm.seen["matches archived"] = await asyncio.to_thread(eventually, self._archived)
        return storm.seen

    def _archived(self):
        with closing(sqlite3.connect(self._archive)) as sql:
            return sql.execute("SELECT count(*) FROM matches").fetchone()[0]


def check(seen):
    print(*(f"{name}: {count}" for name, count in sorted(seen.items())), sep="\n")
    rare = (
        "replays",
        "streams resumed",
        "moves by bot",
        "moves by clock",
        "undos",
        "emotes",
        "results counted",
    )
    assert all(seen[name] for name in rare)
    assert seen["moves"] >= MOVES and seen["faults"] >= FAULTS


def test_nothing_is_lost_repeated_or_stuck(stack, tmp_path, serve):
    redis = stack.enter_context(RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always"))

    async def main():
        async with Proxy(redis.port) as back, Replicas() as replicas:

            async def redis_killed():
                redis.kill()
                await asyncio.to_thread(redis.start)

            async def answer_from_redis_lost():
                await back.lose_answer(b"XADD")

            async def redis_cut_off():
                back.sever()

            await replicas.start(serve, f"redis://127.0.0.1:{back.port}", tmp_path)
            faults = [*replicas.faults(), redis_killed, redis_cut_off, *[answer_from_redis_lost] * 2]
            return await replicas.weather(faults, tables=5)

    check(uvloop.run(main()))


@pytest.mark.parametrize("kind", [Cluster, Sentinel])
def test_the_same_with_failovers(stack, tmp_path, serve, kind):
    store = stack.enter_context(kind(tmp_path, standby=True))

    async def primary_killed():
        await asyncio.to_thread(store.swap_primary)

    async def planned_failover():
        await asyncio.to_thread(store.planned_failover)

    async def redis_cut_off():
        store.cut_off_clients()

    async def main():
        async with Replicas() as replicas:
            await replicas.start(serve, store.url, tmp_path)
            faults = [primary_killed, redis_cut_off, planned_failover if kind is Sentinel else redis_cut_off]
            # The short storm on one server has the other faults already.
            return await replicas.weather(faults + (replicas.faults() if LONG else []), tables=2)

    seen = uvloop.run(main())
    assert seen["matches"] and seen["events followed"] and seen["results counted"]
    if LONG:
        check(seen)

    # The start-up checks must know of every command that the service has used on its keys.
    # PEXPIREAT is the form in which this node, as a standby, was sent every expiry.
    redis = store.primaries[0].client
    on_keys = {name for category in ("read", "write") for name in redis.acl_cat(category)}
    used = {name.removeprefix("cmdstat_") for name in redis.info("commandstats")}
    assert {name.upper() for name in used & on_keys} <= {*DATA_COMMANDS, "PEXPIREAT"}


@pytest.mark.skipif(not LONG, reason="needs PIGGERY_LONG_TESTS")
def test_after_a_failover_that_loses_writes_every_client_is_told(stack, tmp_path, serve):
    def node(name):
        (tmp_path / name).mkdir()
        return stack.enter_context(RedisServer(tmp_path / name, "--repl-diskless-sync-delay", "0"))

    nodes = [node("one"), node("two")]

    def replicate():
        nodes[1].client.replicaof("127.0.0.1", nodes[0].port)
        eventually(lambda: nodes[1].client.info("replication").get("master_link_status") == "up")

    async def main():
        async with Proxy(nodes[0].port) as address, Replicas() as replicas:

            async def failover_loses_writes():
                await asyncio.to_thread(replicate)
                nodes[1].client.replicaof("NO", "ONE")
                await storm.moves(storm.seen["moves"] + 20)
                nodes.reverse()
                address.target = nodes[0].port
                address.sever()

            await replicas.start(serve, f"redis://127.0.0.1:{address.port}", tmp_path)
            storm = Storm(replicas.ports, lossy=True)
            await storm.run([failover_loses_writes] * 30, tables=10, gap=100)
            return storm.seen

    seen = uvloop.run(main())
    print(*(f"{name}: {count}" for name, count in sorted(seen.items())), sep="\n")
    assert seen["checkpoints refused"] and seen["matches left after a loss"] and seen["events followed"]


def test_the_same_check_fails_clients_that_retry_without_keys(replicas):
    async def main():
        async with Proxy(int(replicas[0].rpartition(":")[2])) as front:

            async def answer_to_client_lost():
                await front.lose_answer(b"/commands")

            await Storm([front.port], keys=False).run([answer_to_client_lost] * 5, tables=1, gap=1)

    with pytest.raises(ExceptionGroup) as caught:
        uvloop.run(main())
    assert caught.group_contains(AssertionError, match="the record differs from the acknowledged moves")
