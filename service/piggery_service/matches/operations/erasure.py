"""Taking a deleted player out of their matches."""

from dataclasses import dataclass
from functools import partial

from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import Mover
from piggery_service.matches import events
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository


def withdraw(draft: Draft, player: str) -> None:
    """Make the player leave a waiting match, or resign a running one."""
    for number in draft.match.seats_of(player):
        if draft.match.status is Status.WAITING:
            return draft.leave(player)
        if draft.match.status is Status.PLAYING and not draft.match.seats[number].resigned:
            draft.resign(number, Mover.PLAYER)
    return None


@dataclass(frozen=True)
class TitleErased:
    """The title of a match is erased, so the copy that its rematch has must go too."""

    rematch_id: str


async def _erase_title(attempt: Attempt) -> None:
    match, attempt.keeps_expiry = attempt.match, True
    if match.settings.name:
        attempt.erase_title()
        if match.rematch_id:
            attempt.work.emit(match.id, TitleErased(match.rematch_id))


@dataclass
class Erasure:
    changes: MatchChanges
    matches: MatchRepository

    async def erase(self, player_id: str, match_id: str) -> None:
        await self.changes.change_if_there(match_id, partial(self._erase, player_id))

    async def erase_copied_title(self, event: TitleErased) -> None:
        await self.changes.change_if_there(event.rematch_id, _erase_title)

    async def _erase(self, player_id: str, attempt: Attempt) -> None:
        if attempt.match.settings.name and await self._author_of_title(attempt.before) == player_id:
            await _erase_title(attempt)
        withdraw(attempt, player_id)
        attempt.rename(player_id, None)
        attempt.match.shares = {one: share for one, share in attempt.match.shares.items() if one != player_id}
        attempt.keeps_expiry = not attempt.events

    async def _author_of_title(self, match: StoredMatch) -> str | None:
        """A match from before format 3 doesn't name the author, but its log begins with its creator."""
        if match.settings.named_by or match.settings.rematch_of:
            return match.settings.named_by
        [first] = await self.matches.entries(match, 0, 1)
        return next((one.player for one in first.events if isinstance(one, events.PlayerJoined)), None)
