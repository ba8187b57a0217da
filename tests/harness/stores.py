"""Stores beyond one Redis, all real: a Cluster, a primary watched by Sentinel, and Valkey."""

import asyncio
import signal
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress

import redis
import uvloop
from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from piggery_service.storage.client import Redis
from piggery_service.storage.embedded.binary import from_conda_forge
from piggery_service.storage.keys import SLOTS
from piggery_service.storage.topology import Topology
from tests.harness.processes import RedisServer, eventually, free_port

# Until a test asks for a failover, a node on a busy machine must not be taken for dead.
_NEVER = 600_000
_SOON = 500


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def with_client(url, use, timeout=10):
    """The result of awaiting `use` with the service's own Redis client."""

    async def run():
        client = Redis(Topology(url, timeout))
        try:
            async with asyncio.timeout(120):
                return await use(client)
        finally:
            await client.close()

    return uvloop.run(run())


async def soon(condition, seconds=30):
    """Like `eventually`, but it lets the event loop run."""
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@asynccontextmanager
async def running(job):
    task = asyncio.create_task(job)
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def _say(node, *words):
    return node.client.execute_command(*words)


class _Nodes(ExitStack):
    """The first of `primaries` has a standby, if one was asked for."""

    def __init__(self, folder, *, standby=False):
        super().__init__()
        self._folder = folder
        with ExitStack() as undo:
            undo.push(self)
            self._set_up(standby)
            if standby:
                eventually(self._caught_up)
            undo.pop_all()

    def _node(self, *flags, **more):
        folder = self._folder / str(len(list(self._folder.glob("[0-9]"))))
        folder.mkdir()
        return self.enter_context(RedisServer(folder, "--repl-diskless-sync-delay", "0", *flags, **more))

    def _caught_up(self):
        written = self.primaries[0].client.info("replication")["master_repl_offset"]
        copy = self.standby.client.info("replication")
        return copy.get("master_link_status") == "up" and copy["slave_repl_offset"] >= written

    def contents(self):
        return {key: value for node in self.primaries for key, value in node.contents().items()}

    def cut_off_clients(self):
        for node in self.primaries:
            for kind in "normal", "pubsub":
                node.client.client_kill_filter(_type=kind)

    def fail_over(self):
        """Kill the primary, and wait for its standby to be elected."""
        self._kill_primary()
        self._elect()

    def _kill_primary(self):
        """The standby first gets every write, since no client can help losing what was never replicated."""
        self.primaries[0].client.client_pause(_NEVER, all=False)
        eventually(self._caught_up)
        self.primaries[0].kill()

    def _elect(self):
        self._lose_patience()
        eventually(self._is_elected, 80)
        self.primaries[0] = self.standby

    def _is_elected(self):
        # Sentinel cuts off the clients of the node that it promotes.
        with suppress(redis.ConnectionError):
            return self.standby.client.info("replication")["role"] == "master"


class Cluster(_Nodes):
    def _set_up(self, standby):
        flags = ("--cluster-enabled", "yes", "--cluster-node-timeout", str(_NEVER))
        flags += ("--cluster-replica-validity-factor", "0", "--cluster-allow-replica-migration", "no")
        buses = [free_port() for _ in range(3 + standby)]
        self._nodes = nodes = [self._node(*flags, "--cluster-port", str(bus)) for bus in buses]
        self.primaries = nodes[:3]
        self.url = nodes[0].url
        for number, node in enumerate(self.primaries):
            low, high = (REDIS_CLUSTER_HASH_SLOTS * n // 3 for n in (number, number + 1))
            _say(node, "CLUSTER", "ADDSLOTSRANGE", low, high - 1)
            _say(node, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, node in enumerate(nodes):
            for other, bus in zip(nodes[:number], buses, strict=False):
                _say(node, "CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        eventually(lambda: all(b"cluster_state:ok" in _say(node, "CLUSTER", "INFO") for node in nodes))
        if standby:
            self.standby = nodes[3]
            _say(self.standby, "CLUSTER", "REPLICATE", _name(nodes[0]))
            self._set_timeout(4000, nodes)
            eventually(lambda: all(b"slave" in _say(node, "CLUSTER", "NODES") for node in nodes))
            self._set_timeout(_NEVER, nodes)

    def _set_timeout(self, milliseconds, nodes):
        for node in nodes:
            node.client.config_set("cluster-node-timeout", milliseconds)

    def _lose_patience(self):
        self._set_timeout(_SOON, self._nodes[1:])

    def _elect(self):
        super()._elect()
        self._set_timeout(_NEVER, self._nodes[1:])

    def swap_primary(self):
        """Kill the first primary, have its standby take over, and bring it back as the new standby."""
        old = self.primaries[0]
        self._kill_primary()
        # There is no election, because a node votes only once about a primary within twice the node timeout.
        _say(self.standby, "CLUSTER", "FAILOVER", "TAKEOVER")
        eventually(self._is_elected, 80)
        self.primaries[0], self.standby = self.standby, old
        old.start()
        eventually(lambda: old.client.info("replication").get("master_link_status") == "up")

    def slots_of(self, node):
        """Those of the service's slots that this node holds."""
        ranges = [(low, high) for low, high, at, *_ in _say(node, "CLUSTER", "SLOTS") if at[1] == node.port]
        return [slot for slot in SLOTS if any(low <= slot <= high for low, high in ranges)]

    @contextmanager
    def migrating(self, slot, source, target):
        """Move a slot as `redis-cli --cluster reshard` does. Within, no key has moved yet."""
        _say(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", _name(source))
        _say(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", _name(target))
        yield
        while keys := _say(source, "CLUSTER", "GETKEYSINSLOT", slot, 2):
            _say(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *keys)
        for node in (target, source, *(one for one in self.primaries if one not in (source, target))):
            _say(node, "CLUSTER", "SETSLOT", slot, "NODE", _name(target))


def _name(node):
    return _say(node, "CLUSTER", "MYID")


class Sentinel(_Nodes):
    def _set_up(self, standby):
        self.primaries = [primary := self._node()]
        if standby:
            self.standby = self._node("--replicaof", "127.0.0.1", str(primary.port))
            eventually(self._caught_up)
        self.sentinels = [self._watcher(number, primary) for number in range(3)]
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        self.url = f"redis+sentinel://{hosts}/farm"
        if standby:
            # Sentinels find each other by messages that they publish every 2 seconds.
            self._publish_every(50)
            eventually(lambda: all(map(_knows_everybody, self.sentinels)))
            self._publish_every(2000)

    def _publish_every(self, milliseconds):
        for sentinel in self.sentinels:
            _say(sentinel, "SENTINEL", "DEBUG", "publish-period", milliseconds)

    def planned_failover(self):
        """SENTINEL FAILOVER. The old primary goes on taking writes for some seconds afterwards."""
        self._follow_primary()
        self._promote_standby()

    def swap_primary(self):
        """Kill the primary, have its standby take over, and bring it back as the new standby."""
        self._follow_primary()
        self._kill_primary()
        self._promote_standby()
        self.standby.start()

    def _follow_primary(self):
        self.standby.client.replicaof("127.0.0.1", self.primaries[0].port)
        eventually(self._caught_up)

    def _promote_standby(self):
        leader = self.sentinels[0]
        _say(leader, "SENTINEL", "SET", "farm", "failover-timeout", _NEVER)

        def is_promoted():
            farm = leader.client.sentinel_master("farm", return_responses=True)
            if farm["port"] != self.standby.port and "failover_in_progress" not in farm["flags"]:
                # Sentinel refuses until it has heard from the standby.
                with suppress(redis.ResponseError):
                    _say(leader, "SENTINEL", "FAILOVER", "farm")
            return all(_primary_port(sentinel) == self.standby.port for sentinel in self.sentinels)

        eventually(is_promoted)
        self.primaries[0], self.standby = self.standby, self.primaries[0]

    def _watcher(self, number, primary):
        config = self._folder / f"sentinel-{number}.conf"
        config.write_text(
            f"sentinel monitor farm 127.0.0.1 {primary.port} 2\n"
            f"sentinel down-after-milliseconds farm {_NEVER}\n"
            "sentinel failover-timeout farm 3000\n"
        )
        return self._node("--sentinel", config=config)

    def _lose_patience(self):
        for sentinel in self.sentinels:
            _say(sentinel, "SENTINEL", "SET", "farm", "down-after-milliseconds", 2 * _SOON)


def _primary_port(sentinel):
    return sentinel.client.sentinel_master("farm", return_responses=True)["port"]


def _knows_everybody(sentinel):
    farm = sentinel.client.info("sentinel")["master0"]
    return (farm["slaves"], farm["sentinels"]) == (1, 3)


def valkey(folder):
    return RedisServer(folder, program=from_conda_forge("valkey-server"))


STORES = {"redis": RedisServer, "cluster": Cluster, "sentinel": Sentinel, "valkey": valkey}
