"""Packing a finished match, which would otherwise hold most of Redis's memory until it expires."""

from dataclasses import dataclass

from piggery_service.common.clock import SECOND
from piggery_service.common.refusals import Unavailable
from piggery_service.matches.jobs.schedule import timer_due, timer_job
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.storage.unit_of_work import TRIES, Storage, UnitOfWork

# Most ratings, emotes and rematch offers come sooner, so most matches are packed only once.
DELAY = 10 * SECOND


@dataclass(frozen=True)
class PackingDue:
    match_id: str


@dataclass
class Packing:
    storage: Storage
    matches: MatchRepository
    player_matches: PlayerMatches

    def schedule(self, work: UnitOfWork, change: Change) -> None:
        # A match that 0.1.0 finished has no final result, and stays in the form that 0.1.0 can read.
        if (match := change.after).final_result:
            work.emit(match.id, PackingDue(match.id), at=match.changed_at + DELAY)

    def call_off(self, work: UnitOfWork, removed: MatchRemoved) -> None:
        work.retract(removed.match.id, PackingDue(removed.match.id))

    async def pack(self, event: PackingDue) -> None:
        """It is one commit, so a kill leaves the match either packed or as it was."""
        for _ in TRIES:
            match = await self.matches.load(event.match_id)
            if match is None or match.expires_at <= self.storage.clock.now():
                return
            for player in match.humans:
                # Reading it drops the match from the player's list of open ones, which saves memory too.
                await self.player_matches.load(player, [match.sort_key], only_open=True)
            work = self.storage.begin()
            packed = await self.matches.pack(work, match)
            if packed.format != match.format:
                work.unschedule(timer_job(match)).schedule(timer_job(packed), timer_due(packed))
            if await work.commit(when_full=True):
                return
        raise Unavailable
