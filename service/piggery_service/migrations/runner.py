"""Running the migration once, at start: under a lock, with progress, and so that a kill only pauses it."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable

from piggery_service.common.logs import log, warn_seldom
from piggery_service.common.refusals import Unavailable
from piggery_service.common.settings import Settings, StartupError
from piggery_service.migrations.old_replicas import old_replica_runs
from piggery_service.migrations.to_format_3 import ToFormat3
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import key
from piggery_service.storage.records import FORMAT
from piggery_service.storage.topology import Topology
from piggery_service.storage.transaction import Transaction

# This key holds the format that all stored records are in. It is set when a migration has finished.
STORE_FORMAT = key("format", "service")
_LOCK = key("migrating", "service")
_LOCK_SECONDS = 3
_AT_ONCE = 100
_REPORT_SECONDS = 2


async def migrate(settings: Settings, redis_url: str) -> None:
    """Return once all data is in the current format. If another replica is migrating it, wait for that."""
    redis = Redis(Topology(redis_url, settings.redis_timeout_seconds))
    try:
        if await _is_current(redis):
            return
        if await anext(redis.scan_keys("piggery:*"), None):
            await _migrate_under_lock(redis, ToFormat3(redis))
        else:
            await redis.call("SET", STORE_FORMAT, FORMAT)
    except Unavailable:
        raise StartupError("Redis is unavailable, so the migration could not finish. Start again.") from None
    finally:
        await redis.close()


async def _is_current(redis: Redis) -> bool:
    stored = (await redis.call("GET", STORE_FORMAT) or b"0").decode()
    if int(stored) > int(FORMAT):
        raise StartupError(f"A newer release stored this data, in format {stored}. Run that release.")
    return stored == FORMAT


async def _migrate_under_lock(redis: Redis, steps: ToFormat3) -> None:
    """The lock only keeps replicas from doing the work twice. Each record's commit is checked as well."""
    owner = secrets.token_hex(8)
    while not await _hold_lock(redis, "", owner):
        warn_seldom("migration", "Waiting for another replica to migrate the data")
        await asyncio.sleep(0.2)
    renewing = asyncio.create_task(_keep_lock(redis, owner))
    try:
        if await _is_current(redis):
            return
        if await old_replica_runs(redis):
            raise StartupError("An earlier release is running on this Redis. Stop all of its replicas first.")
        await for_each(redis, "match", steps.migrate_match, "Migrating the stored match records")
        await for_each(redis, "player", steps.migrate_player, "Migrating the stored player records")
        await steps.migrate_queues()
        await Transaction(redis).write("SET", STORE_FORMAT, FORMAT).commit(when_full=True)
    finally:
        renewing.cancel()
        await Transaction(redis).expect_text(_LOCK, owner).write("DEL", _LOCK).commit(when_full=True)


async def _hold_lock(redis: Redis, holder: str, owner: str) -> bool:
    work = Transaction(redis).expect_text(_LOCK, holder).write("SET", _LOCK, owner, "EX", _LOCK_SECONDS)
    return await work.commit(when_full=True)


async def _keep_lock(redis: Redis, owner: str) -> None:
    while True:
        await asyncio.sleep(_LOCK_SECONDS / 3)
        await _hold_lock(redis, owner, owner)


async def for_each(
    redis: Redis, kind: str, migrate_one: Callable[[str], Awaitable[None]], title: str
) -> None:
    """Migrate every record of this kind. One that is migrated already costs only a read."""
    ids = list({found.name.rpartition(":")[2] async for found in redis.scan_keys(f"piggery:{{*}}:{kind}:*")})
    reported = time.monotonic()
    for start in range(0, len(ids), _AT_ONCE):
        batch = map(migrate_one, ids[start : start + _AT_ONCE])
        # A failure is raised only once the whole batch has ended, so that nothing writes after the lock goes.
        for failure in filter(None, await asyncio.gather(*batch, return_exceptions=True)):
            raise failure
        done = min(len(ids), start + _AT_ONCE)
        if not start or done == len(ids) or time.monotonic() - reported > _REPORT_SECONDS:
            log.info("%s: %d of %d", title, done, len(ids))
            reported = time.monotonic()
