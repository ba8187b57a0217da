"""Matches move to the archive and back, while replicas and the database are killed and frozen."""

import asyncio
import os
import random
import signal
import sqlite3
from contextlib import closing

import pytest
import redis
import uvloop

from piggery_service.matches.store.codec import MATCH
from tests.harness.archive_storm import OPERATOR_KEY, ArchiveStorm
from tests.harness.postgres import Postgres
from tests.harness.processes import LONG, RedisServer
from tests.harness.stores import Cluster, frozen

ROUNDS = int(os.environ.get("PIGGERY_ARCHIVE_STORM", 30 if LONG else 1))
# A freeze outlasts the database's time-out. A long storm's also outlasts a job's lease.
TIMEOUT, FREEZE = (1, 2.5) if LONG else (0.5, 0.6)
only_long = pytest.mark.skipif(not LONG, reason="needs PIGGERY_LONG_TESTS")
pytestmark = pytest.mark.timeout(7200 if LONG else 300)


def postgres_with_faults(stack, _):
    postgres = stack.enter_context(Postgres())

    async def database_killed(meanwhile):
        await asyncio.to_thread(postgres.kill)
        await meanwhile()
        await asyncio.to_thread(postgres.start)

    async def database_frozen(meanwhile):
        postgres.send_signal(signal.SIGSTOP)
        await asyncio.gather(meanwhile(), asyncio.sleep(FREEZE))
        postgres.send_signal(signal.SIGCONT)

    return postgres.new_database(), [database_killed, database_frozen]


def sqlite_with_faults(_, folder):
    """SQLite runs inside the replicas, so it is killed and frozen with them."""
    path = folder / "archive.sqlite3"

    async def database_locked(meanwhile):
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            await asyncio.gather(meanwhile(), asyncio.sleep(FREEZE))

    return f"sqlite:///{path}", [database_locked]


@pytest.mark.parametrize(
    ("store", "database"),
    [
        (RedisServer, postgres_with_faults),
        pytest.param(RedisServer, sqlite_with_faults, marks=only_long),
        pytest.param(Cluster, postgres_with_faults, marks=only_long),
    ],
)
def test_each_match_stays_whole_and_in_every_list_once(stack, tmp_path, serve, store, database):
    redis_url = stack.enter_context(store(tmp_path)).url
    client = stack.enter_context(
        (redis.RedisCluster if store is Cluster else redis.Redis).from_url(redis_url)
    )
    database_url, database_faults = database(stack, tmp_path)
    settings = {
        "archive_after_seconds": 1,
        "database_timeout_seconds": TIMEOUT,
        "operator_keys": OPERATOR_KEY,
    }
    servers = [serve(redis_url=redis_url, database_url=database_url, wait=False, **settings) for _ in "ab"]
    for server in servers:
        server.wait()
    storm = ArchiveStorm([one.port for one in servers], lambda id: client.exists(MATCH.key(id).name))

    async def replica_killed():
        servers.reverse()
        servers[0].kill()
        await asyncio.to_thread(servers[0].start)

    async def replica_frozen():
        with frozen(servers[0].process):
            await asyncio.sleep(FREEZE)

    def while_a_newcomer_plays(fault):
        async def strike():
            await fault(storm.newcomer_plays)

        strike.__name__ = fault.__name__
        return strike

    faults = [replica_killed, replica_frozen, *map(while_a_newcomer_plays, database_faults)]
    chance = random.Random(5)
    plan = [fault for _ in range(ROUNDS) for fault in chance.sample(faults, len(faults))]
    uvloop.run(storm.run(plan, tables=8 if LONG else 4, gap=150 if LONG else 30))

    seen = storm.seen
    print(*(f"{name}: {count}" for name, count in sorted(seen.items())), sep="\n")
    archived = [seen[f"{step} archived"] for step in ("play", "finish", "emote", "delete")]
    assert all(archived) if LONG else any(archived)
    assert seen["503s"] and seen["records verified"] and seen["lists checked"]
