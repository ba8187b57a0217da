"""Checks that Redis offers all that the service needs: at start, and again while it runs."""

import asyncio
import time
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from redis.exceptions import NoScriptError, ResponseError

from piggery_service.common.logs import log
from piggery_service.common.refusals import Unavailable
from piggery_service.common.settings import StartupError
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.errors import FAILURES, cause_of, is_refusal
from piggery_service.storage.failover import follow_failovers
from piggery_service.storage.keys import index
from piggery_service.storage.topology import Address, Topology

CHECK_SECONDS = 15
# Trying a real subscription takes a connection of its own, so only every fourth check does it.
_TRIAL_EVERY = 4
_REMIND_SECONDS = 600

PUBSUB_COMMANDS = ("SPUBLISH", "SSUBSCRIBE", "SUNSUBSCRIBE")
# fmt: off
DATA_COMMANDS = (
    "DEL", "EXISTS", "EXPIRE", "GET", "GETDEL", "HDEL", "HEXISTS", "HGET", "HGETALL", "HINCRBY", "HLEN",
    "HMGET", "HSET", "HSETNX", "INCR", "INCRBY", "PERSIST", "PEXPIRE", "PTTL", "SCAN", "SET", "TIME", "TTL",
    "UNLINK", "XADD", "XRANGE", "XREVRANGE", "ZADD", "ZCARD", "ZCOUNT", "ZLEXCOUNT", "ZRANGE", "ZREM",
    "ZREMRANGEBYRANK", "ZREMRANGEBYSCORE", "ZSCAN", "ZSCORE",
)
# fmt: on

# Returns those of the commands in ARGV that are denied or unknown, without running any.
# A server that only imitates Redis may lack `acl_check_cmd`, and then the list is empty.
_FIND_MISSING = Script(
    """
local function is_missing(command)
  local words = {command}
  -- Redis may insist on the right number of arguments.
  for _ = 1, 5 do
    if command ~= 'TIME' then table.insert(words, KEYS[1]) end
    local ran, answer = pcall(redis.acl_check_cmd, unpack(words))
    if ran then return not answer end
    if string.find(type(answer) == 'table' and answer.err or answer, 'Invalid command') then return true end
  end
  return false
end

local missing = {}
for _, command in ipairs(ARGV) do
  if is_missing(command) then table.insert(missing, command) end
end
return missing
""",
    "no-writes",
)

# When this process last logged each problem that still lasts.
_logged_at: dict[str, float] = {}


class Problem(NamedTuple):
    text: str
    prevents_start: bool = False


async def check(topology: Topology, *, must_persist: bool = False) -> None:
    """Refuse to start on a Redis that can't work or may evict matches, and warn of what else it lacks."""
    redis = Redis(topology)
    try:
        await redis.locate()
        problems = await _Checker(redis).find_problems(try_pubsub=True)
        for node in redis.primaries() if must_persist else ():
            await _warn_without_append_only_file(topology, node)
    except FAILURES as error:
        verb = "use" if isinstance(error, ResponseError) else "reach"
        raise StartupError(f"Can't {verb} Redis at {topology.seeds[0]}: {cause_of(error)}.") from None
    finally:
        await redis.close()
    for problem in problems:
        if problem.prevents_start:
            raise StartupError(f"{problem.text}.")
    _log(problems)


async def _warn_without_append_only_file(topology: Topology, node: Address) -> None:
    """This is said only at start, since the operator may have chosen to rely on replicas instead."""
    with suppress(ResponseError):
        if (await topology.info(node, "persistence")).get("aof_enabled") == "0":
            log.warning(
                "Redis at %s has no append-only file, so a crash loses every player and move since its last "
                "snapshot. Set appendonly yes and appendfsync always there",
                node,
            )


async def keep_checking(redis: Redis) -> None:
    """For the life of a worker: follow failovers, log what Redis lacks, and keep `has_pubsub` up to date."""
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(follow_failovers(redis))
        checker = _Checker(redis)
        for number in count():
            try:
                await redis.nodes()
                _log(await checker.find_problems(try_pubsub=number % _TRIAL_EVERY == 0))
            except (Unavailable, *FAILURES):
                # The client already logs that Redis is down.
                pass
            await asyncio.sleep(CHECK_SECONDS)


def _log(problems: list[Problem]) -> None:
    """Log each problem as it appears, every ten minutes while it lasts, and once more when it is gone."""
    texts, now = [problem.text for problem in problems], time.monotonic()
    for text in _logged_at.keys() - texts:
        log.info("No longer true: %s", text)
        del _logged_at[text]
    for text in texts:
        if text not in _logged_at or now - _logged_at[text] >= _REMIND_SECONDS:
            log.warning("%s", text)
            _logged_at[text] = now


class _Checker:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._topology = redis, redis.topology
        # For each node, the pub/sub commands that it refused when they were last tried.
        self._refused: dict[Address, set[str]] = {}

    async def find_problems(self, *, try_pubsub: bool) -> list[Problem]:
        """Check every primary, and set the client's `has_pubsub`. Raises if a primary can't be reached."""
        problems: list[Problem] = []
        has_pubsub = True
        for node, shard in self._redis.primaries().items():
            key = index("check", shard).name
            problems += await self._check_server(node)
            if try_pubsub:
                self._refused[node] = await self._try_pubsub(node, key)
            missing = set(self._refused.get(node, ()))
            try:
                missing |= await self._find_missing(node, key)
            except ResponseError as error:
                if is_refusal(error):
                    text = f"Redis at {node} must run #!lua scripts, by EVAL and EVALSHA, on the keys"
                    text += f" piggery:*, but says: {cause_of(error)}"
                    problems.append(Problem(text, prevents_start=True))
            if names := ", ".join(sorted(missing.difference(PUBSUB_COMMANDS))):
                problems.append(
                    Problem(f"Redis at {node} lacks or denies {names}, so some requests will fail")
                )
            if names := ", ".join(sorted(missing.intersection(PUBSUB_COMMANDS))):
                has_pubsub = False
                text = f"Redis at {node} lacks or denies sharded pub/sub ({names}) on the channels piggery:*"
                problems.append(Problem(f"{text}, so the service polls, which is slower and costs more"))
        self._redis.has_pubsub = has_pubsub
        return problems

    async def _check_server(self, node: Address) -> list[Problem]:
        problems = []
        try:
            info = await self._topology.info(node)
        except ResponseError as error:
            if not is_refusal(error):
                return []
            text = f"Redis at {node} lacks or denies INFO, so the service can't see how full it is"
            problems.append(Problem(f"{text}, nor check that its maxmemory-policy is noeviction"))
            info = {f"redis_{name}": value for name, value in (await self._topology.hello(node)).items()}
        if info.get("redis_mode", info.get("server_mode")) == "sentinel":
            text = f"{node} is a Sentinel. Write redis+sentinel://{node}/PRIMARY_NAME"
            problems.append(Problem(text, prevents_start=True))
        if (version := info.get("redis_version", "7")).split(".")[0] in set("0123456"):
            text = f"Redis at {node} is version {version}; 7.0 or later is needed"
            problems.append(Problem(text, prevents_start=True))
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            text = f"Redis at {node} has maxmemory-policy {policy}; set it to noeviction"
            problems.append(Problem(text, prevents_start=True))
        return problems

    async def _find_missing(self, node: Address, key: str) -> set[str]:
        arguments = (1, key, *DATA_COMMANDS, *PUBSUB_COMMANDS)
        try:
            missing = await self._topology.ask(node, "EVALSHA", _FIND_MISSING.sha, *arguments)
        except NoScriptError:
            missing = await self._topology.ask(node, "EVAL", _FIND_MISSING.source, *arguments)
        return {command.decode() for command in missing}

    async def _try_pubsub(self, node: Address, channel: str) -> set[str]:
        """The commands that are refused. A proxy in front of Redis may refuse what the ACL allows."""
        refused = set()
        client = self._topology.client(node)
        async with client.pubsub() as subscriber, asyncio.timeout(self._topology.timeout):
            for command in ("SPUBLISH", channel, ""), ("SSUBSCRIBE", channel):
                try:
                    await subscriber.execute_command(*command)
                    await subscriber.parse_response()
                except ResponseError as error:
                    if is_refusal(error):
                        refused.add(command[0])
        return refused
