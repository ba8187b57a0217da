"""Says how full a node is, so that the memory that is left can be kept for running games."""

import asyncio
import time

from piggery_service.common.logs import warn_seldom
from piggery_service.storage.errors import FAILURES
from piggery_service.storage.topology import Address, Topology

NEARLY_FULL = 0.9
CACHE_SECONDS = 1.0


class MemoryGauge:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        # For each node, when it was last asked, and its answer.
        self._answers: dict[Address, tuple[float, asyncio.Task[float]]] = {}

    def share_used(self, node: Address) -> asyncio.Future[float]:
        """The share of its `maxmemory` that the node uses, or else of its machine's memory. 0 if unknown."""
        now = time.monotonic()
        if node not in self._answers or now - self._answers[node][0] >= CACHE_SECONDS:
            self._answers[node] = now, asyncio.create_task(self._ask(node))
        # The answer is shared, so a caller that is cancelled must not cancel it.
        return asyncio.shield(self._answers[node][1])

    async def _ask(self, node: Address) -> float:
        try:
            info = await self._topology.info(node, "memory")
        except FAILURES:
            return 0
        limit = int(info.get("maxmemory", 0)) or int(info.get("total_system_memory", 0))
        # Redis doesn't count the buffers for its replicas and its append-only file against the limit.
        used = int(info.get("used_memory", 0)) - int(info.get("mem_not_counted_for_evict", 0))
        share = used / limit if limit else 0
        if share >= NEARLY_FULL:
            message = "Redis at %s uses %d%% of its maxmemory, so nothing new is stored, but for play"
            warn_seldom("redis memory", message, node, 100 * share)
        return share
