"""What a block does to matches. Every operation and stream asks here.

Two players with a block between them are kept apart, whichever of them made it. But only the blocker has
anything hidden from them: the blocked player reads what anybody would, so no read gives a block away.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from piggery_schema.contract.matches import Match, Status
from piggery_service.common.replies import Reply
from piggery_service.matches import events
from piggery_service.matches.access import viewer
from piggery_service.matches.changes import ChangeResult
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import Entry, StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.match_view import UNSCREENED, Screen, show_match
from piggery_service.matches.views.showing import MOST_VERSIONS
from piggery_service.players.blocks import Blocks
from piggery_service.players.caller import Caller

# The blocker is not shown these events of a blocked player. Each is alone in its version.
_MUTED = (events.Emoted, events.RematchOffered, events.RematchWithdrawn)


def _hosts(match: StoredMatch) -> set[str]:
    """Those whose match it is: its host, or everybody who sits in a quick match."""
    if match.settings.quick:
        return match.humans
    host = None if match.host_seat is None else match.seats[match.host_seat].player
    return {host} if host else set()


def is_hidden(match: StoredMatch, player_id: str | None, blocked: set[str]) -> bool:
    """Whether the match is left out of what is offered to a player who has blocked these others."""
    return player_id not in match.humans and not blocked.isdisjoint(_hosts(match))


def shows_invitation(match: StoredMatch, player_id: str, blocked: set[str]) -> bool:
    """A block also hides the invitations that came before it."""
    senders = {one.by for one in match.invited if one.player == player_id and not one.hidden}
    return bool(senders - blocked) and not is_hidden(match, player_id, blocked)


def _hides_offer(rematch: StoredMatch, player_id: str | None, blocked: set[str]) -> bool:
    """A blocked player's offer stays hidden after they leave the rematch, unless somebody else invites."""
    senders = {one.by for one in rematch.invited if one.player == player_id}
    return is_hidden(rematch, player_id, blocked) or (bool(senders) and senders <= blocked)


@dataclass
class Screening:
    blocks: Blocks
    matches: MatchRepository

    async def blocked_by(self, caller: Caller) -> set[str]:
        return await self.blocks.blocked_by(caller.id) if caller.id else set()

    async def keeps_out(self, player_id: str, match: StoredMatch) -> bool:
        """Whether a block, made by either side, denies the player a seat in the match."""
        return any(await asyncio.gather(*(self.blocks.between(player_id, one) for one in _hosts(match))))

    async def hides_invitation(self, match: StoredMatch, sender: str, invitee: str) -> bool:
        """Whether a new invitation is never to be shown. Its sender gets the usual answer all the same."""
        return await self.blocks.between(sender, invitee) or await self.keeps_out(invitee, match)

    async def part_waiters(self, draft: Draft) -> None:
        """Of two who wait in one quick match, the blocker leaves: losing a seat would tell the other."""
        if draft.match.settings.quick and draft.match.status is Status.WAITING:
            for waiter, other in permutations(sorted(draft.match.humans), 2):
                if {waiter, other} <= draft.match.humans and await self.blocks.has_blocked(waiter, other):
                    draft.leave(waiter)

    async def reply(self, caller: Caller, result: ChangeResult) -> Reply:
        """The Match that answers a request to change it."""
        return Reply(await self.show(caller, result.match), replayed=result.replayed)

    async def show(self, caller: Caller, match: StoredMatch) -> Match:
        return show_match(match, viewer(match, caller), caller.language, await self.screen(caller, match))

    async def show_each(self, caller: Caller, matches: Sequence[StoredMatch]) -> list[Match]:
        return [await self.show(caller, match) for match in matches]

    async def screen(self, caller: Caller, match: StoredMatch, entries: Sequence[Entry] = ()) -> Screen:
        """How the caller's view differs from their seat's. Blocks are read only if they could matter."""
        mutable = [entry for entry in entries if entry.events and type(entry.events[0]) in _MUTED]
        if not (mutable or match.rematch_id):
            return Screen(is_invitee=True) if match.invited and match.is_invited(caller.id) else UNSCREENED
        blocked = await self.blocked_by(caller)
        seats = {number for number, seat in enumerate(match.seats) if seat.player in blocked}
        muted = [entry.version for entry in mutable if seats and await self._sender(match, entry) in seats]
        rematch = await self.matches.load(match.rematch_id) if blocked and match.rematch_id else None
        hides_rematch = rematch is not None and _hides_offer(rematch, caller.id, blocked)
        return Screen(match.is_invited(caller.id), hides_rematch, frozenset(muted))

    async def _sender(self, match: StoredMatch, entry: Entry) -> int | None:
        """The seat that an event comes from. A rematch's withdrawal names none, so its offer is looked up."""
        if type(entry.events[0]) is not events.RematchWithdrawn:
            return entry.events[0].seat
        earlier = await self.matches.entries(match, max(0, entry.version - MOST_VERSIONS), entry.version)
        offers = [
            event.seat for one in earlier for event in one.events if type(event) is events.RematchOffered
        ]
        return offers[-1] if offers else None
