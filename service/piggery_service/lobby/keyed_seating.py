"""Storing a seat under an idempotency key, when the request names no match to keep a receipt in."""

from dataclasses import dataclass
from typing import NamedTuple

from piggery_service.common.refusals import key_reused
from piggery_service.matches.access import alive
from piggery_service.matches.changes import MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.reservations import Reservation, Reservations
from piggery_service.players.limits import Limits
from piggery_service.storage.idempotency import KeyedRequest
from piggery_service.storage.unit_of_work import Storage, UnitOfWork


class EarlierTry(NamedTuple):
    """What an earlier request with the same key has left."""

    reservation: Reservation | None = None
    # The reserved match, if it exists.
    match: StoredMatch | None = None
    # Whether that request got its seat, so that this one is a repeat.
    succeeded: bool = False


@dataclass
class KeyedSeating:
    reservations: Reservations
    matches: MatchRepository
    changes: MatchChanges
    limits: Limits
    storage: Storage

    async def earlier_try(self, request: KeyedRequest | None) -> EarlierTry:
        if (
            request is None
            or (found := await self.reservations.load(request.player_id, request.name)) is None
        ):
            return EarlierTry()
        if found.arguments != request.arguments:
            raise key_reused()
        match = await self.matches.load(found.match_id) if found.match_id else None
        if not found.used:
            left = match and any(seat.key == request.name for seat in match.departed)
            if not (left or (match and match.seats_of(request.player_id))):
                return EarlierTry(found, match)
            # The earlier request was cut off just after it took the seat.
            await self.reservations.swap(request.player_id, request.name, found, found._replace(used=True))
        return EarlierTry(found, alive(match, self.storage.clock.now()), succeeded=True)

    async def store(
        self, draft: Draft, request: KeyedRequest | None, earlier: EarlierTry, work: UnitOfWork | None = None
    ) -> StoredMatch | None:
        """The key is reserved only now, so that a refusal doesn't use it up. None after a lost race."""
        if request is None:
            return await self._store(draft, work)
        player_id, name = request.player_id, request.name
        if earlier.reservation is None:
            await self.limits.extra_key(player_id)
        wanted = Reservation(request.arguments, draft.match.id, used=False)
        if wanted != earlier.reservation and not await self.reservations.swap(
            player_id, name, earlier.reservation, wanted
        ):
            return None
        if match := await self._store(draft, work):
            await self.reservations.swap(player_id, name, wanted, wanted._replace(used=True))
        return match

    async def _store(self, draft: Draft, work: UnitOfWork | None) -> StoredMatch | None:
        work = work or self.storage.begin()
        match = await self.changes.store(draft, work)
        await work.handled()
        return match
