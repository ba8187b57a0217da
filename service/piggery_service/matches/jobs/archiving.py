"""Copying matches to the archive, and taking the idle ones out of Redis.

A match leaves Redis only after the archive has committed that very version, and only if it is still the
newest. Where both stores have a match, the higher version wins.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from piggery_schema.contract.matches import Status
from piggery_service.archive.database import ArchiveUnavailable
from piggery_service.archive.matches import Head, MatchArchive
from piggery_service.common.clock import MINUTE, SECOND
from piggery_service.common.logs import log, warn_seldom
from piggery_service.common.refusals import Unavailable, UnknownFormat
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.common.settings import Settings
from piggery_service.matches.jobs.schedule import ARCHIVING, SEARCHES, SETTLING, TIMERS
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.retention import NEVER
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.matches.store import writes
from piggery_service.matches.store.archived import copy_of
from piggery_service.matches.store.finished import FinishedMatches
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.store.reviews import ReviewStore
from piggery_service.storage.job_queue import Job
from piggery_service.storage.keys import SHARDS, Key, index, key, shard_of
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

_QUEUED_AT_ONCE = 200
_PAUSE_SECONDS = 1
# The value of PIGGERY_ARCHIVE_AFTER_SECONDS by which the queued jobs were timed.
_QUEUED_FOR = key("archive-after", "service")


def _last_copy(shard: int) -> Key:
    """When a match of this shard was last copied. After a restore, it shows how far back Redis has gone."""
    return index("last-copy", shard)


def _is_idle(match: StoredMatch) -> bool:
    """Whether the match would stay as it is until somebody sends a request."""
    return match.deadline is None and not match.bots_to_move


@dataclass
class Archiving:
    storage: Storage
    matches: MatchRepository
    archive: MatchArchive
    player_matches: PlayerMatches
    finished: FinishedMatches
    reviews: ReviewStore
    settings: Settings

    def __post_init__(self) -> None:
        self._after = self.settings.archive_after_seconds * SECOND
        self._preparing = asyncio.Lock()
        self._is_prepared = False

    def forget_all(self) -> None:
        self._is_prepared = False

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        """Queue the match's job when it starts, and soon after any change that the archive must hear of."""
        before, match, entry = change
        if match.state is None or not self.archive.database.is_configured:
            return
        is_renamed = before.seats is not match.seats and before.state and before.names != match.names
        is_retitled = before.settings.name != match.settings.name
        if match.status is Status.FINISHED or is_renamed or is_retitled or before.archived:
            work.schedule(ARCHIVING.job(match.id), entry.at + min(SETTLING, self._after))
        elif before.state is None:
            work.schedule(ARCHIVING.job(match.id), entry.at + self._after)

    async def run(self, job: Job) -> int | None:
        try:
            await self._prepare()
            return await self._copy_and_evict(job.entry)
        except ArchiveUnavailable:
            # Holding the job's slot keeps a backlog from hammering a database that is down.
            await asyncio.sleep(_PAUSE_SECONDS)
            raise

    @retry_on_conflict
    async def _copy_and_evict(self, match_id: str) -> int | None:
        """Return the time at which to look at the match again, or None if a change will queue it."""
        # The head is read first, so that a deletion which this job doesn't see makes its copy fail.
        head = await self.archive.head(match_id)
        match, now = await self.matches.load_active(match_id), self.storage.clock.now()
        if match is None or match.state is None or match.expires_at <= now:
            return None
        if head.version > match.version:
            await self._catch_up(match_id)
            return None
        if head.commit != match.commit:
            await self._copy(match, head, now)
        if not _is_idle(match):
            return None if match.deadline else now + self._after
        if now < match.active_at + self._after:
            return match.active_at + self._after
        await self.reviews.copy_to_archive(match)
        await self.player_matches.leave_to_archive(match)
        await self._evict(match)
        return None

    async def _copy(self, match: StoredMatch, head: Head, now: int) -> None:
        score = (head.record_score or await self.finished.score_of(match.id)) if match.result else None
        if match.result and score is None:
            raise Conflict
        await self.archive.save(copy_of(match, *await self.matches.export(match), score, now), head)
        await self.storage.begin().write("SET", _last_copy(shard_of(match.id)), now).commit(when_full=True)

    async def _evict(self, match: StoredMatch) -> None:
        work = writes.expect_unchanged(self.storage.begin(), match).unschedule(SEARCHES.job(match.id))
        # A match that will expire keeps its timer, which then removes it from the archive.
        if match.expires_at == NEVER:
            work.unschedule(TIMERS.job(match.id))
        writes.remove(work.emit(match.id, MatchRemoved(match, is_archived=True)), match.id)
        if not await work.commit(when_full=True):
            raise Conflict

    async def start(self) -> None:
        """Raise WrongArchive if this replica must not serve. Go on if the database is only unreachable."""
        try:
            await self.archive.database.attach()
            await self._prepare()
        except ArchiveUnavailable:
            log.warning("Starting without the archive. Requests that need it get 503 until it is back")

    async def prepare_when_reachable(self) -> None:
        while not self._is_prepared and self.archive.database.is_configured:
            with suppress(Unavailable):
                await self._prepare()
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _prepare(self) -> None:
        """Once in each process, before it copies anything: catch up after a restore, and queue the jobs."""
        async with self._preparing:
            if not self._is_prepared and self.archive.database.is_configured:
                await self.archive.database.run(lambda _: None)
                for shard in range(SHARDS):
                    await self._catch_up_shard(shard)
                await self._queue_every_match()
                self._is_prepared = True

    async def _catch_up_shard(self, shard: int) -> None:
        """Find what the archive has that Redis lacks, as it does if its backup was taken later."""
        last_copy = int(await self.storage.redis.call("GET", _last_copy(shard)) or 0)
        # The margin covers copies that ran at the same time, and replicas' clocks that differ.
        for match_id in await self.archive.ids_copied_since(shard, last_copy - MINUTE):
            with suppress(UnknownFormat):
                await self._catch_up(match_id)

    @retry_on_conflict
    async def _catch_up(self, match_id: str) -> None:
        """Make the archive's copy the match, unless Redis has that version or a later one."""
        active, archived = (
            await self.matches.load_active(match_id),
            await self.matches.load_archived(match_id),
        )
        if archived is None or (active and active.version >= archived.version):
            return
        await self.player_matches.leave_to_archive(archived)
        if active:
            warn_seldom("archive ahead", "The archive has later versions of matches than Redis, and they win")
            await self._evict(active)
        if not _is_idle(archived):
            await self.matches.bring_back(match_id, when_full=True)
        elif archived.expires_at < NEVER:
            work = self.storage.begin().schedule(TIMERS.job(match_id), archived.expires_at, once=True)
            await work.commit(when_full=True)

    async def _queue_every_match(self) -> None:
        """Matches need new jobs when the archive is new, or the time after which they leave has changed."""
        redis, now = self.storage.redis, self.storage.clock.now()
        if await redis.call("GET", _QUEUED_FOR) != b"%d" % self._after:
            jobs = [ARCHIVING.job(match_id) async for match_id in self.matches.active_ids()]
            if jobs:
                log.info("Queueing %d matches for the archive", len(jobs))
            # The commits of a batch share a round trip, and one wait for Redis's disk.
            for start in range(0, len(jobs), _QUEUED_AT_ONCE):
                batch = (
                    self.storage.begin().schedule(job, now) for job in jobs[start : start + _QUEUED_AT_ONCE]
                )
                await asyncio.gather(*(work.commit(when_full=True) for work in batch))
            await self.storage.begin().write("SET", _QUEUED_FOR, self._after).commit(when_full=True)
