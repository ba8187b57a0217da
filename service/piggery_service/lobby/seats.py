"""Taking and giving up seats.

`createMatch` and `quickMatch` name no match that could hold an idempotency key's receipt. Their key is first
reserved for a match, in the player's shard, and then the seat is taken in that match.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from piggery_schema.contract import lobby as contract
from piggery_schema.contract.matches import Status
from piggery_service.common.refusals import key_reused
from piggery_service.common.replies import Reply
from piggery_service.common.retries import Conflict
from piggery_service.lobby import refusals
from piggery_service.lobby.finding import Finding
from piggery_service.lobby.invitations import host_of
from piggery_service.lobby.presence import Presence
from piggery_service.matches.access import actor, alive, require_waiting, viewer
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.erasure import Erasure
from piggery_service.matches.refusals import match_over, no_match, removed
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.store.reservations import Reservation, Reservations
from piggery_service.matches.views.screening import Screening
from piggery_service.players import quotas
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.refusals import wrong_token
from piggery_service.players.store import PlayerStore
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
class Seats:
    storage: Storage
    matches: MatchRepository
    changes: MatchChanges
    reservations: Reservations
    player_matches: PlayerMatches
    players: PlayerStore
    finding: Finding
    screening: Screening
    erasure: Erasure
    presence: Presence
    limits: Limits

    async def join(self, caller: Caller, asked: contract.JoinMatch) -> Reply:
        if (asked.id is None) == (asked.invite_code is None):
            raise refusals.id_or_invite()
        match_id = asked.id
        if match_id is None:
            match_id = await self.finding.id_for_code(caller, asked.invite_code or "")

        async def decide(attempt: Attempt) -> None:
            if asked.invite_code is None:
                viewer(attempt.match, caller)
            attempt.stop_if_repeat()
            if caller.id not in attempt.match.humans:
                await self.presence.unseat_absent(attempt, attempt.match.humans)
                await self.screening.part_waiters(attempt)
            await self.take(caller, attempt)
            attempt.waits_for_handlers = True

        result = await self.changes.perform(caller, asked, match_id, decide)
        return await self.reply(caller, result.match, result.replayed)

    async def take(self, caller: Caller, draft: Draft, request: KeyedRequest | None = None) -> None:
        """Seat the caller, unless they have a seat already."""
        match, player = draft.match, caller.me
        if match.seats_of(player.id):
            return
        if player.id in match.removed and not match.is_invited(player.id):
            raise removed()
        if match.status not in (Status.WAITING, Status.PLAYING):
            raise match_over()
        if not match.free_seats or (match.settings.hot_seat and match.humans):
            raise refusals.match_full()
        # Blocks are checked last, so that a match which nobody could join gives none away.
        if await self.screening.keeps_out(player.id, match):
            raise no_match()
        await self.player_matches.add(player.id, match)
        match.removed = tuple(one for one in match.removed if one != player.id)
        draft.sit(player.id, player.name, request.name if request else None, automated=player.automated)

    async def reply(self, caller: Caller, match: StoredMatch, replayed: bool) -> Reply:
        """The answer to a request that seats the caller, who may have been deleted while it ran."""
        if not await self.players.exists(caller.me.id):
            await self.erasure.erase(caller.me.id, match.id)
            raise wrong_token()
        await self.presence.begin(caller.me.id, match)
        return Reply(await self.screening.show(caller, match), replayed=replayed)

    async def add_bot(self, caller: Caller, asked: contract.AddBot) -> Reply:
        async def decide(attempt: Attempt) -> None:
            match, me = attempt.match, caller.me.id
            actor(match, caller)
            attempt.stop_if_repeat()
            require_waiting(match)
            if match.settings.rated:
                raise refusals.rated_match()
            if match.settings.quick:
                await self.presence.unseat_absent(attempt, match.humans - {me})
                if match.humans != {me}:
                    raise refusals.not_alone()
                # The match leaves the queue, so that no stranger is given bots, and its waiter hosts it.
                match.settings, match.host = replace(match.settings, quick=False), me
            if host_of(match) != me:
                raise refusals.not_host()
            if not match.free_seats:
                raise refusals.match_full()
            attempt.add_bot(asked.level)
            attempt.waits_for_handlers = True

        result = await self.changes.perform(caller, asked, asked.match_id, decide)
        return await self.screening.reply(caller, result)

    async def leave(self, caller: Caller, asked: contract.LeaveMatch) -> Reply:
        async def decide(attempt: Attempt) -> None:
            # A repeat is recognised first, since a private match is 404 to a player who has left it.
            attempt.stop_if_repeat()
            actor(attempt.match, caller)
            require_waiting(attempt.match)
            attempt.leave(caller.me.id)
            attempt.waits_for_handlers = True

        return (await self.changes.perform(caller, asked, asked.id, decide)).empty_reply()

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
            await self._swap(request, found, found._replace(used=True))
        return EarlierTry(found, alive(match, self.storage.clock.now()), succeeded=True)

    async def store(
        self, draft: Draft, request: KeyedRequest | None, earlier: EarlierTry, work: UnitOfWork | None = None
    ) -> StoredMatch:
        """Store the draft, or raise Conflict. The key is reserved only now, so a refusal never uses it up."""
        return await self.store_for(draft, {request: earlier.reservation} if request else {}, work)

    async def store_for(
        self, draft: Draft, reserved: dict[KeyedRequest, Reservation | None], work: UnitOfWork | None
    ) -> StoredMatch:
        """Like `store`, for any number of requests, each with what its key has reserved so far."""
        for request, earlier in reserved.items():
            if earlier is None:
                await self.limits.spend(quotas.EXTRA_KEYS, request.player_id)
            wanted = Reservation(request.arguments, draft.match.id, used=False)
            if wanted != earlier and not await self._swap(request, earlier, wanted):
                raise Conflict
        work = work or self.storage.begin()
        if (match := await self.changes.store(draft, work)) is None:
            raise Conflict
        await work.handled()
        for request in reserved:
            wanted = Reservation(request.arguments, match.id, used=False)
            await self._swap(request, wanted, wanted._replace(used=True))
        return match

    async def _swap(self, request: KeyedRequest, old: Reservation | None, new: Reservation) -> bool:
        return await self.reservations.swap(request.player_id, request.name, old, new)
