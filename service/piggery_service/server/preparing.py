"""What `piggery serve` does to its stores once, before any worker answers."""

from piggery_service.common.refusals import Unavailable
from piggery_service.common.settings import Settings, StartupError
from piggery_service.migrations.player_lifetimes import PlayerLifetimes
from piggery_service.migrations.runner import migrate
from piggery_service.server.handlers import build_service
from piggery_service.storage.checks import check
from piggery_service.storage.errors import WritesRefused
from piggery_service.storage.topology import Topology


async def prepare_stores(settings: Settings, redis_url: str) -> None:
    """Check Redis and migrate its data, check the archive against it, and note the lifetimes that are set."""
    await check(Topology(redis_url, settings.redis_timeout_seconds), must_persist=not settings.test_mode)
    await migrate(settings, redis_url)
    service = build_service(settings, redis_url)
    try:
        await service.archiving.start()
        await service.retention.record(service.clock.now())
        await PlayerLifetimes(service.players, service.identities).lengthen_all()
    except WritesRefused:
        # The disk is full. Games must stay readable, and the workers prepare the archive once there is room.
        pass
    except Unavailable:
        raise StartupError("Redis became unavailable as the service started.") from None
    finally:
        await service.close()
