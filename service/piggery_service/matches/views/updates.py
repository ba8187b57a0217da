"""Building an Update: the present match, and the events above a cursor."""

from dataclasses import dataclass

from piggery_schema.contract.following import Update
from piggery_service.common.clock import Clock
from piggery_service.common.replies import Reply
from piggery_service.matches import refusals
from piggery_service.matches.changes import ChangeResult
from piggery_service.matches.checkpoints import Checkpoint
from piggery_service.matches.model import Entry, StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.screening import Screening
from piggery_service.matches.views.showing import MOST_VERSIONS, show_update
from piggery_service.players.caller import Caller


@dataclass
class Updates:
    matches: MatchRepository
    screening: Screening
    clock: Clock

    async def cursor(self, match: StoredMatch, after: int | None, checkpoint: Checkpoint | None) -> int:
        """The version above which a request's events begin. By default it is the present one."""
        if checkpoint:
            await checkpoint.require_in(match, self.matches)
            return checkpoint.version
        if after is not None and after > match.version:
            raise refusals.version_conflict(version=match.version, expected=after)
        return match.version if after is None else after

    async def since(
        self,
        caller: Caller,
        match: StoredMatch,
        seat: int | None,
        after: int,
        newest: list[Entry] | None = None,
    ) -> Update:
        """The Update above version `after`. Pass the match's last entries as `newest` to save a read."""
        if newest and newest[0].version == after + 1:
            entries = newest
        else:
            entries = await self.matches.entries(match, after, min(match.version, after + MOST_VERSIONS))
        screen = await self.screening.screen(caller, match, entries)
        return show_update(match, after, entries, seat, caller.language, self.clock.now(), screen)

    async def reply(self, caller: Caller, outcome: ChangeResult) -> Reply:
        """The answer to a request that changed the match."""
        match, seat, after, entry, replayed = outcome
        update = await self.since(caller, match, seat, after, [entry] if entry else None)
        update.replayed = replayed
        return Reply(update, replayed=replayed)
