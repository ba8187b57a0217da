"""The three ways to run Redis: one server, a primary that Sentinels watch, and a Cluster.

Each knows which node holds each shard, and sends a batch of commands as one redis-py pipeline.
"""

import asyncio
from contextlib import suppress
from typing import Any

from redis.asyncio import RedisCluster, Sentinel
from redis.exceptions import ClusterError, ConnectionError, ResponseError, TryAgainError

from piggery_service.storage.batcher import Command
from piggery_service.storage.errors import FAILURES, NOT_PRIMARY
from piggery_service.storage.keys import SHARDS, SLOTS
from piggery_service.storage.topology import Address, Topology

# Commands go on after this time even if Sentinel never says how its failover ended.
_LONGEST_PAUSE_SECONDS = 10
# Each redirected command takes a connection of its own, so only this many are sent at a time.
_REDIRECTS_AT_ONCE = 16


class OneServer:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        # The node of each shard.
        self.nodes = topology.seeds[:1] * SHARDS

    async def locate(self) -> None:
        """Bring `nodes` up to date. One server's address never changes."""

    async def execute(self, node: Address, commands: list[Command]) -> list[Any]:
        """The replies in order, with an error that Redis answers in place of its command's reply."""
        pipeline = self._topology.client(node).pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        replies = await pipeline.execute(raise_on_error=False)
        # After a failover behind a DNS name or a load balancer, only a new connection reaches the primary.
        if any(isinstance(reply, NOT_PRIMARY) for reply in replies):
            await self._topology.disconnect(node)
        return replies


class Sentinels(Sentinel):
    """redis-py's Sentinel client, with a lookup that is right during a failover too."""

    def __init__(self, topology: Topology) -> None:
        super().__init__([])
        self._topology = topology
        self.sentinels = [topology.client(seed) for seed in topology.seeds]

    def prefer(self, sentinel: Address) -> None:
        """Ask this Sentinel first from now on."""
        preferred = self._topology.client(sentinel)
        self.sentinels = sorted(self.sentinels, key=lambda other: other is not preferred)

    async def discover_master(self, service_name: str) -> Address:
        """The stock lookup reads SENTINEL MASTERS, which names the old primary until a failover is over."""
        for sentinel in self.sentinels:
            try:
                async with asyncio.timeout(self._topology.timeout):
                    command = ("SENTINEL", "get-master-addr-by-name", service_name)
                    reply = await sentinel.execute_command(*command)  # type: ignore[no-untyped-call]
                if not reply:
                    raise ConnectionError(f"Sentinel knows no primary named {service_name}")
                primary = Address(reply[0].decode(), int(reply[1]))
                # A Sentinel that was cut off during a failover still names the old primary.
                if await self._role(primary) != "master":
                    raise ConnectionError(f"Sentinel names {primary} as the primary, but that is a replica")
                return primary
            except FAILURES as error:
                failure = error
                self.sentinels = sorted(self.sentinels, key=lambda other: other is sentinel)
        raise failure

    async def _role(self, node: Address) -> str:
        with suppress(ResponseError):
            return str((await self._topology.ask(node, "ROLE"))[0].decode())
        return (await self._topology.hello(node)).get("role", "master")


class WatchedPrimary(OneServer):
    """The primary that the Sentinels last named. It stays usable while they can't be reached."""

    def __init__(self, topology: Topology, name: str) -> None:
        super().__init__(topology)
        self.name = name
        self.sentinels = Sentinels(topology)
        self._may_send = asyncio.Event()
        self._pause_timer: asyncio.TimerHandle | None = None

    async def locate(self) -> None:
        primary = await self.sentinels.discover_master(self.name)
        if primary != self.nodes[0]:
            self.nodes = [primary] * SHARDS
            self.resume()

    def pause(self) -> None:
        """Hold all commands back until there is a new primary, or until `resume` is called."""
        self.resume()
        self._may_send.clear()
        self._pause_timer = asyncio.get_running_loop().call_later(_LONGEST_PAUSE_SECONDS, self.resume)

    def resume(self) -> None:
        self._may_send.set()
        if self._pause_timer:
            self._pause_timer.cancel()

    async def execute(self, node: Address, commands: list[Command]) -> list[Any]:
        # The primary may change during the wait, so the node that the batch was meant for is ignored.
        while not self._may_send.is_set():
            await self._may_send.wait()
        return await super().execute(self.nodes[0], commands)


class Cluster:
    def __init__(self, topology: Topology) -> None:
        self.nodes: list[Address] = []
        self._timeout = topology.timeout
        self._seeds = [(seed.host, seed.port or 0) for seed in topology.seeds]
        self._redirects = asyncio.Semaphore(_REDIRECTS_AT_ONCE)
        cluster = self._cluster = RedisCluster(
            *self._seeds[0], protocol=2, retry=topology.options["retry"], require_full_coverage=False
        )
        # This is enough for MOVED and then ASK. The client waits out a migrating slot by itself.
        cluster.RedisClusterRequestTTL = 4
        # The constructor takes only some of the URL's options, so all nodes are made later, with these.
        cluster.nodes_manager.startup_nodes.clear()
        cluster.connection_kwargs.update(
            topology.options,
            # With no timeout, one node that hangs would block redis-py's lookup of the slots for ever.
            socket_timeout=topology.timeout,
            # Replies stay unconverted, except for the one that redis-py reads itself.
            response_callbacks={"COMMAND": cluster.response_callbacks["COMMAND"]},
        )

    async def locate(self) -> None:
        # `RedisCluster.initialize` asks for the slots only the first time.
        await (self._cluster.nodes_manager if self.nodes else self._cluster).initialize(self._seeds)
        self._note_nodes()

    def _note_nodes(self) -> None:
        holders = map(self._cluster.nodes_manager.get_node_from_slot, SLOTS)
        self.nodes = [Address(node.host, int(node.port)) for node in holders]

    async def execute(self, node: Address, commands: list[Command]) -> list[Any]:
        """A pipeline goes to one node only, since a mixed one fails as a whole after part of it has run."""
        pipeline, target = self._cluster.pipeline(transaction=False), self._cluster.get_node(*node)
        for command in commands:
            pipeline.execute_command(*command, target_nodes=target)
        # A pipeline follows redirections one after another, so a migrating slot would delay all the others.
        return await pipeline.execute(raise_on_error=False, allow_redirections=False)

    async def follow_redirection(self, command: Command) -> Any:
        """Send a command by itself, so that redis-py follows MOVED and ASK. A failure is returned."""
        try:
            async with asyncio.timeout(self._timeout), self._redirects:
                reply = await self._cluster.execute_command(*command)
            self._note_nodes()
        except FAILURES as error:
            # redis-py raises a plain ClusterError when it has been redirected too often.
            return TryAgainError(status_code="TRYAGAIN") if type(error) is ClusterError else error
        return reply

    async def close(self) -> None:
        with suppress(*FAILURES):
            await self._cluster.aclose()


async def discover(topology: Topology) -> OneServer | Cluster:
    """The kind of Redis that the URL leads to. The first node that answers says whether it is a Cluster."""
    if topology.primary_name:
        return WatchedPrimary(topology, topology.primary_name)
    for seed in topology.seeds:
        try:
            return Cluster(topology) if await _is_in_cluster(topology, seed) else OneServer(topology)
        except FAILURES as error:
            failure = error
    raise failure


async def _is_in_cluster(topology: Topology, node: Address) -> bool:
    with suppress(ResponseError):
        return (await topology.info(node, "cluster")).get("cluster_enabled") == "1"
    return (await topology.hello(node)).get("mode") == "cluster"
