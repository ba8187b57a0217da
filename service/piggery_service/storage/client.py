"""Commands to the node that holds a shard, through redirections, restarts and failovers.

A command may be sent twice, so everything that goes through here must be safe to repeat.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from hashlib import sha1
from typing import Any, NamedTuple

from redis import exceptions

from piggery_service.common.logs import warn_seldom
from piggery_service.common.refusals import Unavailable
from piggery_service.storage.errors import CommandError, WritesRefused, cause_of, is_our_fault, refuses_writes
from piggery_service.storage.keys import Key, key_named
from piggery_service.storage.link import NOT_PRIMARY, Link, pack
from piggery_service.storage.locator import Locator
from piggery_service.storage.topology import FAILURES, Address, Topology

Argument = str | bytes | int

# How long a command waits for its slot to finish migrating.
MIGRATION_SECONDS = 20.0
_PAUSE_SECONDS = 0.1
_MOST_TRIES = 12


class Script:
    """A Lua script. Its `#!lua` line makes a full Redis refuse it before it runs, and not half-way."""

    def __init__(self, source: str, flags: str = "") -> None:
        self.source = f"#!lua{flags and ' flags='}{flags}\n{source}"
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class Read(NamedTuple):
    """A command in the form in which it is sent, so that sending it again costs little."""

    shard: int
    packed: bytes

    @staticmethod
    def of(command: str, key: Key, *arguments: Argument) -> "Read":
        return Read(key.shard, pack((command, key.name, *arguments)))


class Redis:
    def __init__(self, topology: Topology) -> None:
        self.topology = topology
        self.locator = Locator(topology, self.ask)
        # False while Redis lacks or denies sharded pub/sub. Jobs and readers then poll instead.
        self.has_pubsub = True
        self._nodes: list[Address] = []
        self._links: dict[Address, Link] = {}
        self._locating: asyncio.Task[None] | None = None

    def call(self, command: str, key: Key, *arguments: Argument) -> Awaitable[Any]:
        return self._send(key.shard, (command, key.name, *arguments))

    def run(self, script: Script, keys: list[Key], *arguments: Argument) -> Awaitable[Any]:
        command = ("EVALSHA", script.sha, len(keys), *[key.name for key in keys], *arguments)
        return self._send(keys[0].shard, command, script)

    async def scan_keys(self, pattern: str) -> AsyncIterator[Key]:
        """Yield each key whose whole name matches, such as `piggery:*:match:*`. One may come twice."""
        for node in set(await self.nodes()):
            cursor = b"0"
            while True:
                reply = await self.ask(node, "SCAN", cursor, "MATCH", pattern, "COUNT", 1000)
                if isinstance(reply, Exception):
                    raise Unavailable
                cursor, names = reply
                for key in filter(None, map(key_named, names)):
                    yield key
                if cursor == b"0":
                    break

    async def is_nearly_full(self) -> bool:
        """Whether any primary uses 90% of its `maxmemory` or more."""
        from piggery_service.storage.memory import is_nearly_full

        await self.nodes()
        return any(await asyncio.gather(*(is_nearly_full(self, at) for at in self.primaries().values())))

    def peek(self, reads: list[Read]) -> asyncio.Future[list[Any]]:
        """Send reads once, with no retry. A failure is given in place of its reply."""
        nodes = self._nodes
        if not (reads and nodes):
            nothing = asyncio.get_running_loop().create_future()
            nothing.set_result([Unavailable() for _ in reads])
            return nothing
        if nodes.count(nodes[0]) == len(nodes):
            return self._send_reads(nodes[0], reads)
        by_node: dict[Address, list[Read]] = {}
        for read in reads:
            by_node.setdefault(nodes[read.shard], []).append(read)
        sent = {node: self._send_reads(node, some) for node, some in by_node.items()}
        return asyncio.create_task(_in_order(sent, [nodes[read.shard] for read in reads]))

    def _send_reads(self, node: Address, reads: list[Read]) -> asyncio.Future[list[Any]]:
        return self._link(node).send_packed(b"".join([read.packed for read in reads]), len(reads))

    def ask(self, node: Address, *command: Argument) -> asyncio.Future[Any]:
        """Send a command to one node, once. A failure is given as the result."""
        return self._link(node).send(command)

    async def nodes(self) -> list[Address]:
        """The node of each shard."""
        if not self._nodes:
            await self.relocate()
        if not self._nodes:
            raise Unavailable
        return self._nodes

    def primaries(self) -> dict[Address, int]:
        """The primaries that are known now, each with one of its shards."""
        return {node: shard for shard, node in enumerate(self._nodes)}

    async def locate(self) -> None:
        """Look up where the shards are, and raise the cause if that fails."""
        self._nodes = await self.locator.locate()

    def relocate(self) -> asyncio.Future[None]:
        """Look up again where the shards are. Callers share one lookup, and a failure is only logged."""
        if self._locating is None or self._locating.done():
            self._locating = asyncio.create_task(self._try_to_locate())
        return asyncio.shield(self._locating)

    async def close(self) -> None:
        if self._locating:
            await self._locating
        await asyncio.gather(*(link.close() for link in self._links.values()))

    async def _try_to_locate(self) -> None:
        try:
            await self.locate()
        except FAILURES as error:
            _warn_unavailable(error)

    def _link(self, node: Address) -> Link:
        if (link := self._links.get(node)) is None:
            link = self._links[node] = Link(self.topology, node)
        return link

    async def _send(self, shard: int, command: tuple[Argument, ...], script: Script | None = None) -> Any:
        # While a slot migrates, the node that is receiving it has some of its keys already.
        receiver: Address | None = None
        reconnected = False
        tries = pauses = 0
        while tries < _MOST_TRIES:
            node = receiver or (self._nodes or await self.nodes())[shard]
            link = self._link(node)
            if receiver:
                link.send(("ASKING",))
            reply = await link.send(command)
            if not isinstance(reply, Exception):
                return reply
            receiver = None
            tries += 1
            if isinstance(reply, exceptions.NoScriptError) and script:
                command = ("EVAL", script.source, *command[2:])
            elif isinstance(reply, exceptions.MovedError):
                self._nodes[shard] = Address(reply.host or node.host, reply.port)
            elif isinstance(reply, exceptions.AskError):
                receiver = Address(reply.host or node.host, reply.port)
            elif isinstance(reply, exceptions.TryAgainError) and pauses * _PAUSE_SECONDS < MIGRATION_SECONDS:
                # The keys lie on two nodes until the whole slot has moved.
                tries, pauses = 0, pauses + 1
                await asyncio.sleep(_PAUSE_SECONDS)
            elif isinstance(reply, (exceptions.ConnectionError, *NOT_PRIMARY)) and not reconnected:
                reconnected = True
                await self.relocate()
            elif is_our_fault(reply):
                raise CommandError(f"{command[0]!s}: {cause_of(reply)}") from reply
            else:
                break
        _warn_unavailable(reply)
        # A full Redis is no sign of a failover, so the shards are not looked up again.
        if not isinstance(reply, exceptions.OutOfMemoryError):
            self.relocate()
        raise WritesRefused if refuses_writes(reply) else Unavailable


async def _in_order(sent: dict[Address, asyncio.Future[list[Any]]], order: list[Address]) -> list[Any]:
    replies = {node: iter(await future) for node, future in sent.items()}
    return [next(replies[node]) for node in order]


def _warn_unavailable(error: Exception) -> None:
    warn_seldom(f"redis {type(error).__name__}", "Redis is unavailable: %s", cause_of(error))
