"""Removing a match, on request or on expiry, so that nothing of it is left."""

from collections.abc import Callable
from dataclasses import dataclass

from piggery_schema.contract import matches as contract
from piggery_service.common.refusals import UnknownFormat
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.matches import refusals
from piggery_service.matches.access import actor, alive
from piggery_service.matches.jobs.schedule import SEARCHES, TIMERS
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.reads import etag
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.store.reservations import Reservations
from piggery_service.players.caller import Caller
from piggery_service.storage.job_queue import LEASE
from piggery_service.storage.unit_of_work import Storage


@dataclass
class Removal:
    storage: Storage
    matches: MatchRepository
    player_matches: PlayerMatches
    reservations: Reservations

    async def delete(self, caller: Caller, asked: contract.DeleteMatch) -> None:
        def may_delete(match: StoredMatch) -> bool:
            actor(match, caller)
            if match.humans != {caller.id}:
                raise refusals.not_alone()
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
        """Remove the match, or give False if it has changed since it was read.

        This works on a full Redis too. If the worker dies halfway, the match's timer finishes the removal.
        """
        if (match := await self._close(seen)) is None:
            return False
        for seat in (*match.seats, *match.departed):
            if seat.player:
                await self.player_matches.remove(seat.player, match.sort_key)
            if seat.player and seat.key:
                await self.reservations.void(seat.player, seat.key, match.id)
        work = self.storage.begin().unschedule(TIMERS.job(match.id)).unschedule(SEARCHES.job(match.id))
        self.matches.remove(work, match)
        await work.commit(when_full=True)
        await work.handled()
        return True

    async def remove_unreadable(self, match_id: str) -> None:
        """Remove a match that can't be loaded. The lists that still name it skip it from now on."""
        work = self.storage.begin()
        for queue in (TIMERS, SEARCHES):
            work.unschedule(queue.job(match_id))
        self.matches.remove_keys(work, match_id)
        # The commit fails if an equal request has won, or if a newer release stored the match.
        if not await work.commit(when_full=True) and await self.matches.commit_id(match_id):
            raise UnknownFormat()

    async def _close(self, seen: StoredMatch) -> StoredMatch | None:
        """Make the match expire now, so that nothing can change it while it is being removed."""
        work = self.storage.begin()
        match = self.matches.close(work, seen)
        work.schedule(TIMERS.job(match.id), self.storage.clock.now() + LEASE)
        return match if await work.commit(when_full=True) else None
