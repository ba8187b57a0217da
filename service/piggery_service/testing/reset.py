"""Taking the server back to how it started."""

from collections.abc import Callable
from dataclasses import dataclass

from piggery_schema.contract.common import Nothing
from piggery_schema.contract.operations import OPERATIONS
from piggery_service.archive.database import Database
from piggery_service.players.caller import Caller
from piggery_service.storage.client import Redis
from piggery_service.storage.job_runner import JobRunner
from piggery_service.testing import contract
from piggery_service.testing.connections import Connections


@dataclass
class Reset:
    redis: Redis
    database: Database
    jobs: JobRunner
    connections: Connections
    # These empty whatever the worker remembers of players and matches.
    clear_caches: list[Callable[[], None]]

    async def reset(self, _: Caller, __: Nothing) -> None:
        """Whatever is still running stops first, or it could write into the next test."""
        await self.connections.end({*OPERATIONS.values(), contract.ADVANCE_CLOCK, contract.ADD_FAULT})
        await self.jobs.cancel_running()
        (node, *_others) = await self.redis.nodes()
        await self.redis.ask(node, "FLUSHALL", "ASYNC")
        await self.database.erase()
        for clear in self.clear_caches:
            clear()
