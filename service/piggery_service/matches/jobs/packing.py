"""Packing a finished match, which would otherwise hold most of Redis's memory for as long as it is there."""

from dataclasses import dataclass

from piggery_schema.contract.matches import Status
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.matches.jobs.schedule import SETTLING
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.matches.store import writes
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.storage.unit_of_work import Storage, UnitOfWork


@dataclass(frozen=True)
class PackingDue:
    match_id: str


@dataclass
class Packing:
    storage: Storage
    matches: MatchRepository
    player_matches: PlayerMatches

    def schedule(self, work: UnitOfWork, change: Change) -> None:
        if (match := change.after).status is Status.FINISHED:
            work.emit(match.id, PackingDue(match.id), at=match.changed_at + SETTLING)

    def call_off(self, work: UnitOfWork, removed: MatchRemoved) -> None:
        work.retract(removed.match.id, PackingDue(removed.match.id))

    @retry_on_conflict
    async def pack(self, event: PackingDue) -> None:
        """Packing is one commit, so a kill leaves the match either packed or as it was."""
        match = await self.matches.load_active(event.match_id)
        if match is None or match.expires_at <= self.storage.clock.now():
            return
        for player in match.humans:
            # Loading the match through the player's open list drops it from that, which saves memory too.
            await self.player_matches.load(player, [match.sort_key], only_open=True, archived_too=False)
        work = self.storage.begin()
        writes.pack(work, match, await self.matches.rows(match))
        if not await work.commit(when_full=True):
            raise Conflict
