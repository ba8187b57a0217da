"""The client on one real Redis: which errors are whose, and how full the memory is."""

import asyncio
from contextvars import ContextVar
from functools import wraps

import pytest
from redis.asyncio.client import Pipeline

from piggery_service.common.logs import JsonLines, log
from piggery_service.common.refusals import Unavailable
from piggery_service.storage import memory
from piggery_service.storage.client import Script
from piggery_service.storage.errors import CommandError
from piggery_service.storage.keys import key
from tests.harness.stores import with_client

KEY = key("test", "one")
WRITE = Script("return redis.call('SET', KEYS[1], 'mud')")


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda client: client.call("HGET", KEY, "field"), "HGET: WRONGTYPE"),
        (lambda client: client.call("INCR", KEY), "not an integer"),
        (lambda client: client.call("GET", KEY, "more"), "wrong number of arguments"),
        (lambda client: client.run(Script("return redis.call('HLEN', KEYS[1])"), [KEY]), "WRONGTYPE"),
        (lambda client: client.run(Script("return nil + 1"), [KEY]), "arithmetic"),
        (lambda client: client.run(Script("end"), [KEY]), "compiling"),
    ],
)
def test_a_wrong_command_is_our_fault_and_its_cause_is_logged(redis, caplog, attempt, cause):
    redis.client.set(KEY.name, "mud")
    with pytest.raises(CommandError) as raised:
        with_client(redis.url, attempt)
    log.error("It failed", exc_info=raised.value)
    assert cause in JsonLines().format(caplog.records[-1])


@pytest.mark.parametrize(
    "state",
    [
        "CONFIG SET maxmemory 1",
        "CONFIG SET min-replicas-to-write 1",
        "ACL SETUSER default -set",
        "ACL SETUSER default -@scripting -set",
        "ACL SETUSER default resetkeys",
        "ACL SETUSER default resetpass >truffle",
    ],
)
@pytest.mark.parametrize(
    "attempt", [lambda client: client.call("SET", KEY, "mud"), lambda client: client.run(WRITE, [KEY])]
)
def test_a_state_of_redis_is_unavailable(redis, state, attempt):
    redis.client.execute_command(*state.split())
    with pytest.raises(Unavailable):
        with_client(redis.url, attempt)


@pytest.mark.parametrize("argument", [None, "\ud800"])
def test_an_argument_that_cannot_be_sent_fails_no_other_command_of_its_batch(redis, argument):
    async def send_together(client):
        await client.nodes()
        calls = client.call("INCR", KEY), client.call("SET", KEY, argument), client.call("INCR", KEY)
        return await asyncio.gather(*calls, return_exceptions=True)

    first, failure, last = with_client(redis.url, send_together)
    assert (first, type(failure), last) == (1, CommandError, 2)


@pytest.mark.parametrize(("is_traced", "expected"), [(False, [("ada", 4)]), (True, [("ada", 2), ("bob", 2)])])
def test_requests_share_a_pipeline_unless_it_is_traced(redis, monkeypatch, is_traced, expected):
    request, pipelines, execute = ContextVar("request"), [], Pipeline.execute

    async def record(pipeline, **options):
        # Servers that other tests share run in this process too, and their pipelines are not counted.
        if name := request.get(None):
            pipelines.append((name, len(pipeline)))
        return await execute(pipeline, **options)

    monkeypatch.setattr(Pipeline, "execute", wraps(execute)(record) if is_traced else record)

    async def two_requests(client):
        async def handle(name):
            request.set(name)
            return await asyncio.gather(client.call("EXISTS", KEY), client.call("GET", KEY))

        await client.nodes()
        return await asyncio.gather(handle("ada"), handle("bob"))

    assert with_client(redis.url, two_requests) == [[0, None]] * 2
    assert pipelines == expected


def test_redis_is_nearly_full_from_nine_tenths_of_its_limit(redis, monkeypatch):
    monkeypatch.setattr(memory, "CACHE_SECONDS", 0)
    redis.client.setrange("ballast", 20_000_000, "x")
    used = redis.client.info("memory")["used_memory"]

    async def is_nearly_full_at(client):
        answers = []
        for limit in (0, used / 0.88, used / 0.92, 1):
            redis.client.config_set("maxmemory", int(limit))
            answers.append(await client.is_nearly_full())
        redis.client.execute_command("ACL", "SETUSER", "default", "-info")
        answers.append(await client.is_nearly_full())
        redis.kill()
        return [*answers, await client.is_nearly_full()]

    assert with_client(redis.url, is_nearly_full_at) == [False, False, True, True, False, False]


def test_all_requests_share_one_question_about_memory(redis, monkeypatch):
    monkeypatch.setattr(memory, "CACHE_SECONDS", 3600)

    async def ask_often(client):
        await client.nodes()
        redis.client.config_resetstat()
        for _ in range(2):
            await asyncio.gather(*(client.is_nearly_full() for _ in range(32)))

    with_client(redis.url, ask_often)
    assert redis.client.info("commandstats")["cmdstat_info"]["calls"] == 1
