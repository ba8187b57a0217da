"""What the service says of a Redis that lacks something, at start and while it runs."""

import asyncio

import pytest
import uvloop

from piggery_service.common.settings import Settings, StartupError
from piggery_service.server.preparing import prepare_stores
from piggery_service.storage import checks
from piggery_service.storage.topology import Topology
from tests.harness.processes import RedisServer
from tests.harness.stores import running, soon, valkey, with_client


@pytest.fixture
def warnings(caplog, monkeypatch):
    monkeypatch.setattr(checks, "_logged_at", {})
    return lambda: [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]


def check(redis):
    uvloop.run(checks.check(Topology(redis.url, 10)))


def allow(redis, rules):
    redis.client.execute_command("ACL", "SETUSER", "default", *rules.split())


@pytest.mark.parametrize("start", [RedisServer, valkey])
def test_each_denied_command_is_named(stack, tmp_path, warnings, start):
    redis = stack.enter_context(start(tmp_path))
    allow(redis, "resetkeys resetchannels ~piggery:* &piggery:*")
    check(redis)
    assert warnings() == []

    for command in (*checks.DATA_COMMANDS, *checks.PUBSUB_COMMANDS, "INFO"):
        allow(redis, f"+@all -{command}")
        check(redis)
        assert command in warnings()[-1].replace("(", " ").replace(")", " ").replace(",", " ").split()


def test_commands_that_the_server_lacks_are_named(stack, tmp_path, warnings):
    gone = [word for command in ("SSUBSCRIBE", "XADD", "INFO") for word in ("--rename-command", command, "")]
    check(stack.enter_context(RedisServer(tmp_path, *gone)))

    info, data, pubsub = warnings()
    assert "lacks or denies INFO" in info and "XADD" in data and "sharded pub/sub (SSUBSCRIBE)" in pubsub


def test_a_user_with_no_channels_is_told(redis, warnings):
    allow(redis, "resetchannels")
    check(redis)
    [warning] = warnings()
    assert "(SPUBLISH, SSUBSCRIBE) on the channels piggery:*" in warning


@pytest.mark.parametrize("rules", ["-@scripting", "-eval", "-evalsha", "resetkeys ~other:*"])
def test_it_does_not_start_without_scripts(redis, rules):
    allow(redis, rules)
    with pytest.raises(StartupError, match=r"must run #!lua scripts.* but says: .*permissions"):
        check(redis)


@pytest.mark.parametrize("state", ["maxmemory 1", "min-replicas-to-write 1"])
def test_it_starts_on_a_redis_that_takes_no_writes_just_now(redis, warnings, state):
    redis.client.config_set(*state.split())
    check(redis)
    assert warnings() == []


def test_changes_while_it_runs_are_noticed_and_logged_once(redis, warnings, monkeypatch):
    monkeypatch.setattr(checks, "CHECK_SECONDS", 0.01)

    async def change_things(client):
        async with running(checks.keep_checking(client)):
            redis.client.config_set("maxmemory-policy", "volatile-lru")
            await soon(warnings)
            for command in ("SSUBSCRIBE", "SPUBLISH"):
                allow(redis, f"-{command}")
                await soon(lambda: not client.has_pubsub)
                allow(redis, f"+{command}")
                await soon(lambda: client.has_pubsub)

    with_client(redis.url, change_things)
    policy, subscribing, publishing = warnings()
    assert policy.endswith("has maxmemory-policy volatile-lru; set it to noeviction")
    assert "(SSUBSCRIBE)" in subscribing and "(SPUBLISH)" in publishing


def test_the_checks_go_on_after_redis_was_down(redis, warnings, monkeypatch):
    monkeypatch.setattr(checks, "CHECK_SECONDS", 0.01)
    redis.kill()

    async def bring_back(client):
        async with running(checks.keep_checking(client)):
            await soon(warnings)
            await asyncio.to_thread(redis.start)
            allow(redis, "-spublish")
            await soon(lambda: not client.has_pubsub)

    with_client(redis.url, bring_back)
    assert "SPUBLISH" in warnings()[-1]


@pytest.mark.parametrize(("appendonly", "lines"), [("no", 1), ("yes", 0)])
def test_a_redis_with_no_append_only_file_is_named_at_start(stack, tmp_path, warnings, appendonly, lines):
    redis = stack.enter_context(RedisServer(tmp_path, "--appendonly", appendonly))
    uvloop.run(prepare_stores(Settings(redis_url=redis.url), redis.url))
    assert [f":{redis.port} has no append-only file" in line for line in warnings()] == [True] * lines
