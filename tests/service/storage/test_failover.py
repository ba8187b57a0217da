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
from piggery_service.storage.keys import SHARDS, SLOTS, index, key
from piggery_service.storage.pubsub import PubSub
from piggery_service.storage.topology import Topology
from tests.harness.processes import RedisServer, eventually, free_port
from tests.harness.proxy import Proxy
from tests.harness.stores import Cluster, frozen, running, soon, with_client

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


def test_a_planned_failover_is_noticed_without_polling_and_loses_no_write(stack, tmp_path, two, monkeypatch):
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
        pubsub, heard, written = PubSub(client), [], 0
        pubsub.subscribe(KEY, heard.append)
        async with running(failover.follow_failovers(client)), running(pubsub.run()):
            await soon(lambda: heard and sentinel.client.client_list("pubsub"))
            await soon(starts_failover)
            while [node.port for node in client.primaries()] != [new.port]:
                await client.call("HSET", KEY, written, "")
                written += 1
            # The subscriber follows too, though the old primary still runs.
            await soon(lambda: new.client.spublish(KEY.name, "oink") and b"oink" in heard)
        return written

    written = with_client(f"redis+sentinel://127.0.0.1:{sentinel.port}/farm", fail_over)
    assert new.client.hlen(KEY.name) == written > 0


def test_the_primary_stays_usable_while_no_sentinel_answers(stack, tmp_path, redis):
    sentinel = sentinel_for(stack, tmp_path / "sentinel", redis)

    async def reconnect(client):
        await client.call("INCR", KEY)
        sentinel.kill()
        redis.client.client_kill_filter(_type="normal")
        return await client.call("INCR", KEY)

    assert with_client(f"redis+sentinel://127.0.0.1:{sentinel.port}/farm", reconnect) == 2


def test_sentinel_and_the_primary_each_get_their_own_password(stack, tmp_path, redis):
    sentinel = sentinel_for(stack, tmp_path / "sentinel", redis)
    for node, password in (redis, ">mud"), (sentinel, ">straw"):
        node.client.execute_command("ACL", "SETUSER", "default", "resetpass", password)
    url = f"redis+sentinel://:mud@127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/farm/2"
    with_client(f"{url}?sentinel_password=straw", lambda client: client.call("SET", KEY, "oink"))
    assert list(redis.client.info("keyspace")) == ["db2"]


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


def test_a_cluster_node_that_hangs_fails_only_the_commands_for_its_own_shards(cluster):
    keys = [index("scanned", shard) for shard in range(SHARDS)]
    hung = cluster.primaries[1]

    async def write_everywhere(client):
        await asyncio.gather(*(client.call("SET", key, "mud") for key in keys))
        assert {key async for key in client.scan_keys("*:scanned")} == set(keys)
        with frozen(hung.process):
            return await asyncio.gather(*(client.call("GET", key) for key in keys), return_exceptions=True)

    # The first address in the URL is of a node that is down.
    url = cluster.url.replace("//", f"//127.0.0.1:{free_port()},")
    replies = with_client(url, write_everywhere, timeout=1)
    failed = [slot for slot, reply in zip(SLOTS, replies, strict=True) if reply != b"mud"]
    assert failed == cluster.slots_of(hung)
