"""Quick matches. A player joins the oldest waiting match that no block keeps them out of, or opens one."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from piggery_schema.contract import lobby as contract
from piggery_schema.contract.matches import Status
from piggery_service.common.refusals import Unavailable
from piggery_service.common.replies import Reply
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.common.settings import Settings
from piggery_service.lobby import refusals
from piggery_service.lobby.creation import Creation
from piggery_service.lobby.finding import Finding
from piggery_service.lobby.presence import Presence
from piggery_service.lobby.quick_queues import DEFAULT_TURN_SECONDS, Kind, QuickQueues
from piggery_service.lobby.seats import EarlierTry, Seats
from piggery_service.matches.changes import MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.games import find_game
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.repository import MatchRepository
from piggery_service.players.blocks import Blocks
from piggery_service.players.caller import Caller
from piggery_service.storage.idempotency import KeyedRequest
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

CLOCKS = (30, 60, 300, 86_400)


@dataclass
class QuickMatches:
    storage: Storage
    creation: Creation
    seats: Seats
    queues: QuickQueues
    finding: Finding
    presence: Presence
    blocks: Blocks
    matches: MatchRepository
    changes: MatchChanges
    removal: Removal
    settings: Settings

    def __post_init__(self) -> None:
        self._locks: defaultdict[Kind, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def quick_match(self, caller: Caller, asked: contract.QuickMatch) -> Reply:
        find_game(asked.game, asked.seats)
        if asked.turn_seconds not in (None, *CLOCKS):
            raise refusals.quick_clock(choices=", ".join(map(str, CLOCKS)))
        kind = Kind(asked.game, asked.seats, asked.rated, asked.turn_seconds or DEFAULT_TURN_SECONDS)
        request = KeyedRequest.of(caller.me.id, asked, *kind.stored)
        async with self._lock(kind):
            match, replayed = await self._seat(caller, kind, request)
        return await self.seats.reply(caller, match, replayed)

    @asynccontextmanager
    async def _lock(self, kind: Kind) -> AsyncIterator[None]:
        """Requests for one kind would all race for the same match, so a process runs one at a time."""
        try:
            async with asyncio.timeout(2 * self.settings.redis_timeout_seconds):
                await self._locks[kind].acquire()
        except TimeoutError:
            raise Unavailable from None
        try:
            yield
        finally:
            self._locks[kind].release()

    @retry_on_conflict
    async def _seat(
        self, caller: Caller, kind: Kind, request: KeyedRequest | None
    ) -> tuple[StoredMatch, bool]:
        """Return the caller's match, and whether the request was a repeat."""
        earlier = await self.seats.earlier_try(request)
        if earlier.match and earlier.succeeded:
            return earlier.match, True
        work = self.storage.begin()
        draft = await self._draft_seat(caller, kind, request, earlier, work)
        return await self.seats.store(draft, request, earlier, work), False

    async def _draft_seat(
        self, caller: Caller, kind: Kind, request: KeyedRequest | None, earlier: EarlierTry, work: UnitOfWork
    ) -> Draft:
        """Whenever this has to tidy the queue first, it raises Conflict, so that the queue is read again."""
        me, queue = caller.me.id, await self.queues.read(kind)
        found = await asyncio.gather(
            *map(self.matches.load_active, filter(None, (queue.main, *queue.extras)))
        )
        # An earlier request with this key may still be about to take a seat in the match that it reserved.
        # Going to another match while that one waits could seat the player twice.
        reserved = earlier.match and earlier.match.id
        waiting = sorted(
            filter(None, found), key=lambda one: (me not in one.humans, one.id != reserved, one.sort_key)
        )
        for match in waiting:
            if match.expires_at <= self.storage.clock.now():
                await self.removal.remove(match)
                raise Conflict
            if me not in match.humans and (match.status is not Status.WAITING or await self._unseat(match)):
                raise Conflict
            if me in match.humans or not await self.finding.is_kept_out(me, match):
                draft = Draft(match, self.storage.clock.now())
                await self.seats.take(caller, draft, request)
                return draft
        if queue.main is None:
            await self.queues.reserve_main(kind)
            raise Conflict
        main_exists = any(match.id == queue.main for match in waiting)
        match_id = self.queues.new_id(kind) if main_exists else queue.main
        wanted = contract.CreateMatch(**kind._asdict())
        draft = await self.creation.new_match(caller, match_id, wanted, request, quick=True)
        self.queues.add(work, queue, draft.match)
        return draft

    async def _unseat(self, match: StoredMatch) -> bool:
        """Remove waiters who are absent, or have a block with one in a lower seat. True if any were."""
        draft = Draft(match, self.storage.clock.now())
        staying: list[str] = []
        for waiter in filter(None, (seat.player for seat in match.seats)):
            blocked = await asyncio.gather(*(self.blocks.between(waiter, other) for other in staying))
            if any(blocked) or await self.presence.is_absent(waiter, match):
                draft.leave(waiter)
            else:
                staying.append(waiter)
        if draft.events:
            await self.changes.store(draft)
        return bool(draft.events)
