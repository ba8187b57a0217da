"""Removing a match, on request or on expiry, so that nothing of it is left."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from piggery_schema.contract import matches as contract
from piggery_service.archive.database import ArchiveUnavailable
from piggery_service.archive.matches import MatchArchive
from piggery_service.common.refusals import UnknownFormat
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.matches import refusals
from piggery_service.matches.access import actor, alive
from piggery_service.matches.jobs.schedule import ARCHIVING, SEARCHES, TIMERS
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.reads import etag
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import MatchRemoved
from piggery_service.matches.store import writes
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.store.reservations import Reservations
from piggery_service.players.caller import Caller
from piggery_service.storage.idempotency import receipts_key
from piggery_service.storage.job_queue import LEASE
from piggery_service.storage.unit_of_work import Storage, UnitOfWork


@dataclass
class Removal:
    storage: Storage
    matches: MatchRepository
    archive: MatchArchive
    player_matches: PlayerMatches
    reservations: Reservations

    async def delete(self, caller: Caller, asked: contract.DeleteMatch) -> None:
        def may_delete(match: StoredMatch) -> bool:
            actor(match, caller)
            if match.humans != {caller.id}:
                raise refusals.not_alone()
            if match.settings.arranged:
                raise refusals.arranged()
            if caller.preconditions:
                caller.preconditions.require(
                    {etag(match, seat, caller) for seat in match.seats_of(caller.id)}
                )
            return True

        may_delete(alive(await self.matches.load(asked.id), self.storage.clock.now()))
        # From here on, a match that is gone or being removed is a success: an equal request may have won.
        await self.remove_if(asked.id, lambda match: not match.expires_at or may_delete(match))

    @retry_on_conflict
    async def remove_if(self, match_id: str, test: Callable[[StoredMatch], bool]) -> StoredMatch | None:
        """Remove and return the match, if it exists and its latest version passes the test."""
        if (match := await self.matches.load(match_id)) is None or not test(match):
            return None
        if not await self.remove(match):
            raise Conflict
        return match

    async def remove(self, seen: StoredMatch) -> bool:
        """Remove the match from both stores, or return False if it has changed since it was read.

        First the match is made to expire, so that nothing can read or change it. If the worker then dies, or
        the database is down, the match's timer finishes the removal. It works on a full Redis too.
        """
        if seen.archived:
            await self.matches.bring_back(seen.id, when_full=True)
        work = self.storage.begin().schedule(TIMERS.job(seen.id), self.storage.clock.now() + LEASE)
        match = writes.close(work, seen)
        if not await work.commit(when_full=True):
            return False
        for seat in (*match.seats, *match.departed):
            if seat.player:
                await self.player_matches.remove(seat.player, match.sort_key)
            if seat.player and seat.key:
                await self.reservations.void(seat.player, seat.key, match.id)
        with suppress(ArchiveUnavailable):
            if match.state is not None:
                await self.archive.delete(match.id)
            work = writes.expect_unchanged(self.storage.begin(), match).emit(match.id, MatchRemoved(match))
            await self._remove_keys(work, match.id)
        return True

    async def remove_unreadable(self, match_id: str) -> None:
        """Remove a match that can't be loaded. The lists that still name it skip it from now on."""
        await self.archive.delete(match_id)
        await self._remove_keys(self.storage.begin(), match_id)
        # The commit fails if an equal request has won, or if a newer release stored the match.
        if await self.matches.commit_id(match_id):
            raise UnknownFormat()

    async def _remove_keys(self, work: UnitOfWork, match_id: str) -> None:
        for queue in (TIMERS, SEARCHES, ARCHIVING):
            work.unschedule(queue.job(match_id))
        writes.remove(work.write("UNLINK", receipts_key(match_id)), match_id)
        await work.commit(when_full=True)
        await work.handled()
