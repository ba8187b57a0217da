"""The routes for whoever runs the service: health, readiness and metrics."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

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
    webhooks: WebhookQueue
    settings: Settings

    async def liveness(self, request: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def readiness(self, request: Request) -> Response:
        """503 unless every shard would take a write or, with `?for=reads`, every primary can be read."""
        script, shards = _MAY_WRITE, list(range(SHARDS))
        if request.query_params.get("for") == "reads":
            await self.redis.nodes()
            script, shards = _READS, list(self.redis.primaries().values())
        await asyncio.gather(*(self.redis.run(script, [index("due", shard)]) for shard in shards))
        return await self.liveness(request)

    async def metrics(self, request: Request) -> Response:
        if self.settings.webhook_url:
            with suppress(Unavailable):
                metrics.BACKLOG.set(await self.webhooks.backlog())
        return Response(metrics.report(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
