"""The routes for whoever runs the service: health, readiness and metrics."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from sqlalchemy import select
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from piggery_service.archive.database import Database
from piggery_service.archive.tables import matches
from piggery_service.common import metrics
from piggery_service.common.refusals import Unavailable
from piggery_service.common.settings import Settings
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.keys import SHARDS, index
from piggery_service.webhooks.queue import WebhookQueue

# Redis refuses a script that may write, even one that doesn't, whenever it would refuse a write.
_MAY_WRITE = Script("return 1")
_READS = Script("return 1", "no-writes")


@dataclass
class Health:
    redis: Redis
    database: Database
    webhooks: WebhookQueue
    settings: Settings

    async def liveness(self, request: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def readiness(self, request: Request) -> Response:
        """503 unless every shard would take a write or, with `?for=reads`, every primary can be read."""
        await self._try_redis(reads_only=request.query_params.get("for") == "reads")
        return await self.liveness(request)

    async def metrics(self, request: Request) -> Response:
        """Each scrape tries the stores, so that an outage shows even while nobody plays."""
        probes = [_report_up("redis", self._try_redis(reads_only=False)), self._measure_redis()]
        if self.database.is_configured:
            one_row = select(matches.c.id).limit(1)
            probes.append(_report_up("archive", self.database.run(lambda sql: sql.scalar(one_row))))
        await asyncio.gather(*probes)
        return Response(metrics.report(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    async def _try_redis(self, *, reads_only: bool) -> None:
        script, shards = _MAY_WRITE, list(range(SHARDS))
        if reads_only:
            await self.redis.nodes()
            script, shards = _READS, list(self.redis.primaries().values())
        await asyncio.gather(*(self.redis.run(script, [index("due", shard)]) for shard in shards))

    async def _measure_redis(self) -> None:
        with suppress(Unavailable):
            metrics.REDIS_MEMORY.set(await self.redis.memory_used())
            if self.settings.webhook_url:
                metrics.BACKLOG.set(await self.webhooks.backlog())


async def _report_up(store: str, attempt: Awaitable[object]) -> None:
    is_up = False
    with suppress(Unavailable):
        await attempt
        is_up = True
    metrics.series(metrics.STORE_UP, store).set(is_up)
