"""Running SQL without holding up the event loop, and only on the database that belongs to this Redis."""

import asyncio
import re
import secrets
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from piggery_service.archive.engine import CONNECTIONS, open_engine
from piggery_service.archive.schema import IF_LOST, WrongArchive, attach
from piggery_service.archive.tables import metadata
from piggery_service.common.logs import warn_seldom
from piggery_service.common.refusals import Unavailable
from piggery_service.common.retries import Conflict
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import key
from piggery_service.storage.transaction import Transaction

T = TypeVar("T")

# A hash with this Redis's own id under `redis`, and its archive's under `archive`.
IDENTITY = key("identity", "service")
# The drivers give no code for these errors, which waiting will not cure.
_MISCONFIGURED = re.compile("password|does not exist|pg_hba|permission denied|unable to open|not a database")


class ArchiveUnavailable(Unavailable):
    """The database is down, slow or full. What was asked of it may or may not have happened."""


class Database:
    def __init__(self, redis: Redis, url: str | None, timeout: float) -> None:
        self._redis, self._timeout = redis, timeout
        self._engine = open_engine(url, timeout) if url else None
        self._threads = CapacityLimiter(CONNECTIONS)
        self._is_attached = False
        self.is_configured = url is not None

    async def may_hold_matches(self) -> bool:
        """False if no replica has ever used an archive with this Redis, so that Redis holds every match."""
        return self._is_attached or bool(await self._redis.call("HEXISTS", IDENTITY, "archive"))

    async def attach(self) -> None:
        """Check that the two stores belong together, and tie them to each other if both are new."""
        if self._engine is None:
            if await self.may_hold_matches():
                raise WrongArchive(
                    f"This Redis keeps matches in an archive, so it needs PIGGERY_DATABASE_URL. {IF_LOST}"
                )
        elif not self._is_attached:
            redis_id = await self._settle_id("redis", secrets.token_hex(16))
            expected = await self._redis.call("HGET", IDENTITY, "archive")
            archive_id = await self._in_thread(
                lambda sql: attach(sql, redis_id, expected and expected.decode())
            )
            if await self._settle_id("archive", archive_id) != archive_id:
                raise WrongArchive("Another replica has just given this Redis a different archive.")
            self._is_attached = True

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Run `work` in one transaction. A duplicate key raises Conflict, and any other failure is a 503."""
        try:
            await self.attach()
        except WrongArchive as error:
            warn_seldom("wrong archive", "%s", error)
            raise ArchiveUnavailable from None
        return await self._in_thread(work)

    async def _settle_id(self, name: str, proposed: str) -> str:
        """The id that Redis holds under this name. If it has none, the proposed one is stored."""
        if not await self._redis.call("HEXISTS", IDENTITY, name):
            await Transaction(self._redis).write("HSETNX", IDENTITY, name, proposed).commit(when_full=True)
        if (settled := await self._redis.call("HGET", IDENTITY, name)) is None:
            # Redis has lost the write, as after a failover or test mode's reset.
            raise Unavailable
        return bytes(settled).decode()

    async def _in_thread(self, work: Callable[[Connection], T]) -> T:
        def in_transaction() -> T:
            assert self._engine
            with self._engine.begin() as connection:
                return work(connection)

        try:
            async with asyncio.timeout(self._timeout):
                return await to_thread.run_sync(in_transaction, abandon_on_cancel=True, limiter=self._threads)
        except IntegrityError:
            raise Conflict from None
        except (SQLAlchemyError, TimeoutError) as error:
            cause = (
                str(error.orig).partition("\n")[0] if isinstance(error, DBAPIError) else "it did not answer"
            )
            if not self._is_attached and _MISCONFIGURED.search(cause):
                raise WrongArchive(f"Can't use the database: {cause}.") from None
            warn_seldom("archive", "The archive is unavailable: %s", cause)
            raise ArchiveUnavailable from None

    async def erase(self) -> None:
        """Empty every table, as test mode's reset does once it has emptied Redis."""
        if self._is_attached:
            await self._in_thread(lambda sql: [sql.execute(one.delete()) for one in metadata.sorted_tables])
            self._is_attached = False

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()
