"""Quick matches. A player joins the oldest waiting match that no block keeps them out of, or opens one.

All processes race for the same waiting match, so that seats only one player at a time. In a burst, a process
therefore fills the waiting matches first, and then starts whole matches from the players in its own line.
"""

import asyncio
from collections import deque
from dataclasses import dataclass
from functools import partial
from itertools import islice

from piggery_engine import Refusal
from piggery_schema.contract import lobby as contract
from piggery_schema.contract.matches import Status
from piggery_service.archive.database import ArchiveUnavailable
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import Unavailable
from piggery_service.common.replies import Reply
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.lobby import refusals
from piggery_service.lobby.creation import Creation
from piggery_service.lobby.presence import Presence
from piggery_service.lobby.quick_lines import Line, Seeker
from piggery_service.lobby.quick_queues import DEFAULT_TURN_SECONDS, Kind, Queue, QuickQueues, is_queued
from piggery_service.lobby.seats import EarlierTry, Seats
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.games import find_game
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.views.screening import Screening
from piggery_service.players.caller import Caller
from piggery_service.players.people_lists import BLOCK_LISTS, ListChanged
from piggery_service.storage import admission
from piggery_service.storage.idempotency import KeyedRequest
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

CLOCKS = (30, 60, 300, 86_400)
# A round starts matches for this many players at once. It divides evenly among matches of two to six seats.
_ROUND = 60


@dataclass
class QuickMatches:
    storage: Storage
    creation: Creation
    seats: Seats
    queues: QuickQueues
    player_matches: PlayerMatches
    presence: Presence
    screening: Screening
    matches: MatchRepository
    changes: MatchChanges
    removal: Removal

    def __post_init__(self) -> None:
        self._lines: dict[Kind, Line] = {}

    async def quick_match(self, caller: Caller, asked: contract.QuickMatch) -> Reply:
        find_game(asked.game, asked.seats)
        if asked.turn_seconds not in (None, *CLOCKS):
            raise refusals.quick_clock(choices=", ".join(map(str, CLOCKS)))
        clock = asked.turn_seconds or DEFAULT_TURN_SECONDS
        kind = Kind(asked.game, asked.seats, asked.rated, clock, caller.me.automated)
        request = KeyedRequest.of(caller.me.id, asked, *kind.stored)
        await self._admit(request)
        if kind not in self._lines:
            self._lines[kind] = Line(partial(self._round, kind))
        match, replayed = await self._lines[kind].join(Seeker(caller, request))
        return await self.seats.reply(caller, match, replayed)

    async def part_after_block(self, event: ListChanged) -> None:
        async def decide(attempt: Attempt) -> None:
            await self.screening.part_waiters(attempt)
            attempt.waits_for_handlers = True

        if event.kind in BLOCK_LISTS:
            sort_keys = await self.player_matches.sort_keys(event.owner, only_open=True, archived_too=False)
            for match in await asyncio.gather(
                *(self.matches.load_active_if_readable(id_at(one)) for one in sort_keys)
            ):
                if match and is_queued(match):
                    await self.changes.change_if_there(match.id, decide)

    async def _admit(self, request: KeyedRequest | None) -> None:
        """The line commits for many requests in one task, so each must be admitted before it joins."""
        try:
            await admission.admit()
        except Refusal:
            if not (await self.seats.earlier_try(request)).succeeded:
                raise
            admission.waive()

    async def _round(self, kind: Kind, line: deque[Seeker]) -> None:
        if len(line) < kind.seats:
            await self._seat_each(kind, [line[0]])
            return
        waiting = await self._load_waiting(await self.queues.read(kind))
        free = sum(len(match.free_seats) for match in waiting)
        seekers = list(islice(line, free + _ROUND))
        await self._seat_each(kind, seekers[:free])
        # A player who waits already, or who has asked twice, is left to the queue, which finds their seat.
        waiters = {player for match in waiting for player in match.humans}
        by_player = {one.caller.me.id: one for one in reversed(seekers)}
        others = [
            one
            for one in seekers
            if by_player[one.caller.me.id] is one and one.caller.id not in waiters and not one.seated.done()
        ]
        groups = [others[end - kind.seats : end] for end in range(kind.seats, len(others) + 1, kind.seats)]
        await asyncio.gather(*(self._seat_together(kind, group) for group in groups))
        await self._seat_each(kind, seekers)

    async def _seat_each(self, kind: Kind, seekers: list[Seeker]) -> None:
        """Seat those who have no answer yet through the queue. An outage of Redis is raised."""
        for seeker in (one for one in seekers if not one.seated.done()):
            try:
                seeker.answer(*await self._seat(seeker.caller, kind, seeker.request))
            except Exception as error:
                if isinstance(error, Unavailable) and not isinstance(error, ArchiveUnavailable):
                    raise
                seeker.fail(error)

    async def _seat_together(self, kind: Kind, group: list[Seeker]) -> None:
        """Start a match of these seekers in one commit. If any of them can't take part, none is answered."""
        try:
            match = await self._start(kind, group)
        except Exception as error:
            # After any other error the match may have been stored, so nobody may be seated a second time.
            if isinstance(error, Unavailable) or not isinstance(error, (Conflict, Refusal)):
                for seeker in group:
                    seeker.fail(error)
        else:
            for seeker in group:
                seeker.answer(match)

    async def _start(self, kind: Kind, group: list[Seeker]) -> StoredMatch:
        for seeker in group:
            # A key that has been used before may have its seat already.
            if (await self.seats.earlier_try(seeker.request)).reservation:
                raise Conflict
        first, *others = group
        wanted, match_id = kind.settings, self.queues.ids.new_id()
        draft = await self.creation.new_match(first.caller, match_id, wanted, first.request, quick=True)
        for seeker in others:
            await self.seats.take(seeker.caller, draft, seeker.request)
        work = self.storage.begin()
        self.queues.expect_not_called_off(work, match_id)
        return await self.seats.store_for(draft, {one.request: None for one in group if one.request}, work)

    async def _load_waiting(self, queue: Queue) -> list[StoredMatch]:
        ids = filter(None, (queue.main, *queue.extras))
        return [*filter(None, await asyncio.gather(*map(self.matches.load_active, ids)))]

    @retry_on_conflict
    async def _seat(
        self, caller: Caller, kind: Kind, request: KeyedRequest | None
    ) -> tuple[StoredMatch, bool]:
        """Return the caller's match, and whether the request was a repeat."""
        earlier = await self.seats.earlier_try(request)
        if earlier.match and earlier.succeeded:
            return earlier.match, True
        if earlier.reservation and not earlier.match:
            # The earlier request may still be about to start that match, which would seat the player twice.
            await self.queues.call_off(earlier.reservation.match_id)
            if await self.matches.load_active(earlier.reservation.match_id):
                raise Conflict
        work = self.storage.begin()
        draft = await self._draft_seat(caller, kind, request, earlier, work)
        return await self.seats.store(draft, request, earlier, work), False

    async def _draft_seat(
        self, caller: Caller, kind: Kind, request: KeyedRequest | None, earlier: EarlierTry, work: UnitOfWork
    ) -> Draft:
        """Whenever this has to tidy the queue first, it raises Conflict, so that the queue is read again."""
        me, queue = caller.me.id, await self.queues.read(kind)
        found = await self._load_waiting(queue)
        # An earlier request with this key may still be about to take a seat in the match that it reserved.
        # Going to another match while that one waits could seat the player twice.
        reserved = earlier.match and earlier.match.id
        waiting = sorted(found, key=lambda one: (me not in one.humans, one.id != reserved, one.sort_key))
        for match in waiting:
            if match.expires_at <= self.storage.clock.now():
                await self.removal.remove(match)
                raise Conflict
            if me not in match.humans and (match.status is not Status.WAITING or await self._unseat(match)):
                raise Conflict
            if me in match.humans or not await self.screening.keeps_out(me, match):
                draft = Draft(match, self.storage.clock.now())
                await self.seats.take(caller, draft, request)
                return draft
        if queue.main is None:
            await self.queues.reserve_main(kind)
            raise Conflict
        main_exists = any(match.id == queue.main for match in waiting)
        match_id = self.queues.new_id(kind) if main_exists else queue.main
        wanted = kind.settings
        draft = await self.creation.new_match(caller, match_id, wanted, request, quick=True)
        self.queues.add(work, queue, draft.match)
        return draft

    async def _unseat(self, match: StoredMatch) -> bool:
        """Remove waiters who are absent, or have blocked another waiter. True if any were."""
        draft = Draft(match, self.storage.clock.now())
        await self.presence.unseat_absent(draft, match.humans)
        await self.screening.part_waiters(draft)
        if draft.events:
            await self.changes.store(draft)
        return bool(draft.events)
