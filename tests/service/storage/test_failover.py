"""The client finds the primary wherever it has gone, and waits for a slot that is on its way."""

import asyncio
from contextlib import suppress

import pytest
import uvloop
from redis import RedisError, ResponseError

from piggery_service.common.refusals import Unavailable
from piggery_service.storage import client as client_module
from piggery_service.storage import failover
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.keys import SLOTS, key
from piggery_service.storage.topology import Topology
from tests.harness.processes import RedisServer, eventually, free_port
from tests.harness.proxy import Proxy
from tests.harness.stores import Cluster, running, soon, with_client

KEY, NEIGHBOUR = key("test", "one"), key("test", "one", "more")
WRITE = Script("for _, key in ipairs(KEYS) do redis.call('SET', key, ARGV[1]) end")


@pytest.fixture
def two(stack, tmp_path, redis):
    (tmp_path / "other").mkdir()
    return redis, stack.enter_context(RedisServer(tmp_path / "other"))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def demote(redis):
    redis.client.execute_command("REPLICAOF", "127.0.0.1", free_port())


def sentinel_for(stack, folder, primary):
    folder.mkdir()
    (config := folder / "sentinel.conf").write_text(f"sentinel monitor farm 127.0.0.1 {primary.port} 1\n")
    return stack.enter_context(RedisServer(folder, "--sentinel", config=config))


@pytest.mark.parametrize("serves_stale_data", ["yes", "no"])
def test_after_a_failover_behind_one_address_the_next_write_succeeds(two, serves_stale_data):
    old, new = two
    old.client.config_set("replica-serve-stale-data", serves_stale_data)

    async def fail_over():
        async with Proxy(old.port) as address:
            client = Redis(Topology(f"redis://127.0.0.1:{address.port}", 10))
            subscription = client.topology.client(client.topology.seeds[0]).pubsub()
            await subscription.ssubscribe(KEY.name)
            await subscription.get_message(timeout=None)
            listening = asyncio.create_task(subscription.get_message(timeout=10))
            await client.run(WRITE, [KEY], "before")

            demote(old)
            address.target = new.port
            await client.run(WRITE, [KEY], "after")
            # A subscriber that stayed on the old node would hear nothing more.
            with pytest.raises(RedisError):
                await listening
            await subscription.aclose()
            await client.close()

    uvloop.run(fail_over())
    assert new.client.get(KEY.name) == b"after"


@pytest.mark.parametrize("rules", ["+@all", "-@dangerous"])
def test_a_sentinel_that_names_a_replica_is_not_believed(stack, tmp_path, two, rules):
    old, new = two
    outdated, informed = (sentinel_for(stack, tmp_path / str(node.port), node) for node in two)
    demote(old)
    for node in two:
        node.client.execute_command("ACL", "SETUSER", "default", rules)

    url = f"redis+sentinel://127.0.0.1:{outdated.port},127.0.0.1:{informed.port}/farm"
    assert {node.port for node in with_client(url, Redis.nodes)} == {new.port}
    with pytest.raises(Unavailable):
        with_client(f"redis+sentinel://127.0.0.1:{outdated.port}/farm", Redis.nodes)


def test_a_failover_that_leaves_the_old_primary_running_is_noticed_without_polling(
    stack, tmp_path, two, monkeypatch
):
    monkeypatch.setattr(failover, "POLL_SECONDS", 3600)
    old, new = two
    old.client.config_set("repl-diskless-sync-delay", 0)
    new.client.execute_command("REPLICAOF", "127.0.0.1", old.port)
    eventually(lambda: new.client.info("replication")["master_link_status"] == "up")
    sentinel = sentinel_for(stack, tmp_path / "sentinel", old)

    def starts_failover():
        # Sentinel refuses until it has heard from the replica.
        with suppress(ResponseError):
            return sentinel.client.execute_command("SENTINEL", "FAILOVER", "farm")

    async def fail_over(client):
        async with running(failover.follow_failovers(client)):
            await soon(client.primaries)
            await soon(starts_failover)
            await soon(lambda: [node.port for node in client.primaries()] == [new.port])

    with_client(f"redis+sentinel://127.0.0.1:{sentinel.port}/farm", fail_over)


def test_a_write_waits_until_its_slot_has_moved_but_not_for_ever(cluster, monkeypatch):
    monkeypatch.setattr(client_module, "_PAUSE_SECONDS", 0.001)
    slot = SLOTS[KEY.shard]
    source, target, _ = sorted(cluster.primaries, key=lambda node: slot not in cluster.slots_of(node))

    def refusals():
        return source.client.info("errorstats").get("errorstat_TRYAGAIN", {}).get("count", 0)

    async def write_meanwhile(client):
        await client.run(WRITE, [KEY], "before")
        with cluster.migrating(slot, source, target):
            with monkeypatch.context() as patch, pytest.raises(Unavailable):
                patch.setattr(client_module, "MIGRATION_SECONDS", 0.005)
                await client.run(WRITE, [KEY, NEIGHBOUR], "never")
            write = asyncio.ensure_future(client.run(WRITE, [KEY, NEIGHBOUR], "after"))
            await soon(lambda: refusals() > 100)
        await write

    with_client(cluster.url, write_meanwhile)
    assert target.client.mget(KEY.name, NEIGHBOUR.name) == [b"after"] * 2


def test_a_cluster_is_recognised_without_info(cluster):
    for node in cluster.primaries:
        node.client.execute_command("ACL", "SETUSER", "pig", "on", ">mud", "~*", "&*", "+@all", "-@dangerous")
    nodes = with_client(cluster.url.replace("//", "//pig:mud@"), Redis.nodes)
    assert {node.port for node in nodes} == {node.port for node in cluster.primaries}
