"""Idempotency for `createMatch` and `quickMatch`, which name no match that could hold a receipt.

The key is first reserved for a match, in the player's shard, and then the seat is taken in that match.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from piggery_service.common.refusals import key_reused
from piggery_service.common.retries import Conflict
from piggery_service.matches.access import alive
from piggery_service.matches.changes import MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.reservations import Reservation, Reservations
from piggery_service.players import quotas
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
        found = request and await self.reservations.load(request.player_id, request.name)
        if not (request and found):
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
    ) -> StoredMatch:
        """Store the draft, or raise Conflict. The key is reserved only now, so a refusal never uses it up."""
        if request is None:
            return await self._store(draft, work)
        if earlier.reservation is None:
            await self.limits.spend(quotas.EXTRA_KEYS, request.player_id)
        swap = partial(self.reservations.swap, request.player_id, request.name)
        wanted = Reservation(request.arguments, draft.match.id, used=False)
        if wanted != earlier.reservation and not await swap(earlier.reservation, wanted):
            raise Conflict
        match = await self._store(draft, work)
        await swap(wanted, wanted._replace(used=True))
        return match

    async def _store(self, draft: Draft, work: UnitOfWork | None) -> StoredMatch:
        work = work or self.storage.begin()
        if (match := await self.changes.store(draft, work)) is None:
            raise Conflict
        await work.handled()
        return match
