"""Taking a deleted player out of their matches."""

from dataclasses import dataclass

from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import Mover
from piggery_service.common.clock import SECOND, Clock
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import UnknownFormat
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.players.events import PlayerDeleted

# The erasure runs once more after this long, since a join may have been in flight.
_SECOND_PASS = 5 * SECOND


def withdraw(draft: Draft, player: str) -> None:
    """The player leaves the match if it waits, and resigns if it runs."""
    for number in draft.match.seats_of(player):
        if draft.match.status is Status.WAITING:
            return draft.leave(player)
        if draft.match.status is Status.PLAYING and not draft.match.seats[number].resigned:
            draft.resign(number, Mover.PLAYER)
    return None


@dataclass
class Erasure:
    changes: MatchChanges
    player_matches: PlayerMatches
    clock: Clock

    async def erase_everywhere(self, event: PlayerDeleted) -> int | None:
        is_last_pass = self.clock.now() >= event.at + _SECOND_PASS
        unreadable = None
        async for sort_key in self.player_matches.every_sort_key(event.player_id):
            try:
                await self.erase(event.player_id, id_at(sort_key))
            except UnknownFormat as refusal:
                # The other matches needn't wait for a replica that can read this one.
                unreadable = refusal
        if unreadable:
            raise unreadable
        if not is_last_pass:
            return event.at + _SECOND_PASS
        await self.player_matches.erase(event.player_id)
        return None

    async def erase(self, player_id: str, match_id: str) -> None:
        async def decide(attempt: Attempt) -> None:
            withdraw(attempt, player_id)
            attempt.rename(player_id, None)
            attempt.keeps_expiry = not attempt.events

        await self.changes.change_if_there(match_id, decide)
