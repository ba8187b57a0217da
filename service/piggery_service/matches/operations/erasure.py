"""Taking a deleted player out of their matches."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import Mover
from piggery_service.common.clock import SECOND, Clock
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import UnknownFormat
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.players.events import PlayerDeleted

# A change to all of a player's matches runs once more after this long, since a join may have been in flight.
SECOND_PASS = 5 * SECOND


def withdraw(draft: Draft, player: str) -> None:
    """Make the player leave a waiting match, or resign a running one."""
    for number in draft.match.seats_of(player):
        if draft.match.status is Status.WAITING:
            return draft.leave(player)
        if draft.match.status is Status.PLAYING and not draft.match.seats[number].resigned:
            draft.resign(number, Mover.PLAYER)
    return None


async def _erase(player_id: str, attempt: Attempt) -> None:
    withdraw(attempt, player_id)
    attempt.rename(player_id, None)
    attempt.keeps_expiry = not attempt.events


@dataclass
class Erasure:
    changes: MatchChanges
    player_matches: PlayerMatches
    clock: Clock

    async def erase_everywhere(self, event: PlayerDeleted) -> int | None:
        is_last_pass = self.clock.now() >= event.at + SECOND_PASS
        await self.change_each_match(event.player_id, partial(_erase, event.player_id), only_open=False)
        if not is_last_pass:
            return event.at + SECOND_PASS
        await self.player_matches.erase(event.player_id)
        return None

    async def erase(self, player_id: str, match_id: str) -> None:
        await self.changes.change_if_there(match_id, partial(_erase, player_id))

    async def change_each_match(
        self, player_id: str, decide: Callable[[Attempt], Awaitable[None]], *, only_open: bool
    ) -> None:
        unreadable = None
        async for sort_key in self.player_matches.every_sort_key(player_id, only_open=only_open):
            try:
                await self.changes.change_if_there(id_at(sort_key), decide)
            except UnknownFormat as refusal:
                # One unreadable match must not hold up the others. The job fails at the end, and is retried.
                unreadable = refusal
        if unreadable:
            raise unreadable
