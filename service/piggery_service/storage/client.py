"""The service's Redis client. It sends each command to its shard's node, and retries it after a failover.

A command whose reply is lost is sent again, so every command must be safe to repeat.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from functools import partial
from hashlib import sha1
from typing import Any

from redis import exceptions

from piggery_service.common.logs import warn_seldom
from piggery_service.common.refusals import Unavailable
from piggery_service.storage.batcher import Batcher, Command
from piggery_service.storage.deployments import Cluster, OneServer, discover
from piggery_service.storage.errors import (
    FAILURES,
    NOT_PRIMARY,
    CommandError,
    WritesRefused,
    cause_of,
    is_our_fault,
    refuses_writes,
)
from piggery_service.storage.keys import Key, key_named
from piggery_service.storage.memory import NEARLY_FULL, MemoryGauge
from piggery_service.storage.topology import Address, Topology

Argument = str | bytes | int

# How long a command waits for its slot to finish migrating.
MIGRATION_SECONDS = 20.0
_PAUSE_SECONDS = 0.1


class Script:
    """A Lua script. Its `#!lua` line makes a full Redis refuse it before it runs, and not half-way."""

    def __init__(self, source: str, flags: str = "") -> None:
        self.source = f"#!lua{flags and ' flags='}{flags}\n{source}"
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class Redis:
    """Replies are Redis's own (RESP2). A failure raises `Unavailable`, or `CommandError` for a bug."""

    def __init__(self, topology: Topology) -> None:
        self.topology = topology
        # None until Redis has been reached for the first time.
        self.deployment: OneServer | Cluster | None = None
        # False while Redis lacks or denies sharded pub/sub. Jobs and readers then poll instead.
        self.has_pubsub = True
        self._memory = MemoryGauge(topology)
        self._batchers: dict[Address, Batcher] = {}
        self._locating: asyncio.Task[None] | None = None

    def call(self, command: str, key: Key, *arguments: Argument) -> Awaitable[Any]:
        """Run a command on one key. It needs no task, so `asyncio.gather` over many calls is cheap."""
        return self._send(key.shard, (command, key.name, *arguments))

    def run(self, script: Script, keys: list[Key], *arguments: Argument) -> Awaitable[Any]:
        """Run a script on keys that all lie in one shard."""
        command = ("EVALSHA", script.sha, len(keys), *[key.name for key in keys], *arguments)
        return self._send(keys[0].shard, command, script)

    async def ask(self, node: Address, *command: Argument) -> Any:
        """Send a command that has no key to one node, once."""
        try:
            return await self.topology.ask(node, *command)
        except FAILURES as error:
            _warn_unavailable(error)
            raise Unavailable from None

    async def scan_keys(self, pattern: str) -> AsyncIterator[Key]:
        """Yield each key whose whole name matches, such as `piggery:*:match:*`. One may come twice."""
        for node in set(await self.nodes()):
            cursor = None
            while cursor != b"0":
                cursor, names = await self.ask(node, "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                for key in filter(None, map(key_named, names)):
                    yield key

    async def is_nearly_full(self) -> bool:
        """Whether any primary uses 90% of its `maxmemory` or more."""
        return await self.memory_used() >= NEARLY_FULL

    async def memory_used(self) -> float:
        """The share of its memory that the fullest primary uses."""
        return max(await asyncio.gather(*map(self._memory.share_used, set(await self.nodes()))))

    async def nodes(self) -> list[Address]:
        """The node of each shard."""
        return (await self._reached()).nodes

    def primaries(self) -> dict[Address, int]:
        """The primaries that are known now, each with one of its shards."""
        return {node: shard for shard, node in enumerate(self.deployment.nodes)} if self.deployment else {}

    async def locate(self) -> None:
        """Look up which node holds each shard. Raises one of `FAILURES` with the cause."""
        before = self.primaries()
        deployment = self.deployment or await discover(self.topology)
        try:
            await deployment.locate()
            self.deployment = deployment
        finally:
            if self.deployment is None and isinstance(deployment, Cluster):
                await deployment.close()
        # A former primary may still take subscriptions, but its subscribers would hear nothing more.
        for node in before.keys() - self.primaries():
            await self.topology.disconnect(node)

    def relocate(self) -> asyncio.Future[None]:
        """Like `locate`, but callers share one lookup, and a failure is only logged."""
        if self._locating is None or self._locating.done():
            self._locating = asyncio.create_task(self._try_to_locate())
        return asyncio.shield(self._locating)

    async def close(self) -> None:
        await asyncio.gather(*(batcher.drain() for batcher in self._batchers.values()))
        if self._locating:
            await self._locating
        if isinstance(self.deployment, Cluster):
            await self.deployment.close()
        await self.topology.close()

    async def _try_to_locate(self) -> None:
        try:
            await self.locate()
        except FAILURES as error:
            _warn_unavailable(error)

    async def _reached(self) -> OneServer | Cluster:
        if self.deployment is None:
            await self.relocate()
        if self.deployment is None:
            raise Unavailable
        return self.deployment

    def _batcher(self, deployment: OneServer | Cluster, shard: int) -> Batcher:
        if (node := deployment.nodes[shard]) not in self._batchers:
            self._batchers[node] = Batcher(partial(deployment.execute, node), self.topology.timeout)
        return self._batchers[node]

    def _send(self, shard: int, command: Command, script: Script | None = None) -> Awaitable[Any]:
        """Every `call` and `run` passes through here once."""
        retry = partial(self._retry, shard, command, script)
        if self.deployment is None:
            return asyncio.create_task(retry(None))
        return self._batcher(self.deployment, shard).send(command, retry)

    async def _retry(
        self, shard: int, command: Command, script: Script | None, error: Exception | None
    ) -> Any:
        """Send the command until it succeeds or that can't help. `error` is from the first try, if any."""
        deployment = await self._reached()
        give_up, has_reconnected = time.monotonic() + MIGRATION_SECONDS, False
        while True:
            send = None
            if isinstance(error, exceptions.NoScriptError) and script:
                # Redis forgets its scripts when it restarts, and a promoted replica may never have had them.
                command, script = ("EVAL", script.source, *command[2:]), None
            elif isinstance(error, exceptions.TryAgainError) and time.monotonic() < give_up:
                # The command's keys lie on two nodes until their whole slot has migrated.
                await asyncio.sleep(_PAUSE_SECONDS)
            elif isinstance(error, (exceptions.ConnectionError, *NOT_PRIMARY)) and not has_reconnected:
                has_reconnected = True
                await self.relocate()
            elif isinstance(error, exceptions.AskError) and isinstance(deployment, Cluster):
                # The slot is migrating (ASK), or has migrated (MOVED, which is a kind of AskError).
                send = deployment.follow_redirection
            elif error:
                # The cause is left out, since Redis's message may quote the command's arguments.
                raise self._give_up(command, error) from None
            reply = await (send or self._batcher(deployment, shard).send)(command)
            if not isinstance(reply, Exception):
                return reply
            error = reply

    def _give_up(self, command: Command, error: Exception) -> Exception:
        """The exception to raise for an error that sending the command again can't cure just now."""
        if is_our_fault(error):
            return CommandError(f"{command[0]!s}: {cause_of(error)}")
        if not isinstance(error, FAILURES):
            return CommandError(f"{command[0]!s}: {type(error).__name__}")
        _warn_unavailable(error)
        # A full Redis is no sign of a failover, so the shards are not looked up again.
        if not isinstance(error, exceptions.OutOfMemoryError):
            self.relocate()
        return WritesRefused() if refuses_writes(error) else Unavailable()


def _warn_unavailable(error: Exception) -> None:
    warn_seldom(f"redis {type(error).__name__}", "Redis is unavailable: %s", cause_of(error))
