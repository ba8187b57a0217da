"""Carrying a change of a player, such as their deletion or a new name, into each of their matches.

The request waits only for the newest few matches. A little later every match gets a job of its own, so
the work survives a crash, and a match that can't be read holds up no other.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from piggery_schema.contract.matches import Status
from piggery_service.archive.database import ArchiveUnavailable
from piggery_service.common.clock import SECOND
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import UnknownFormat
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.jobs.schedule import SWEEPS
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.erasure import Erasure, withdraw
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.players import quotas
from piggery_service.players.events import NameChosen, PlayerDeleted
from piggery_service.players.limits import Limits
from piggery_service.players.store import PlayerStore
from piggery_service.storage.job_queue import Job
from piggery_service.storage.unit_of_work import Storage

# The pass over all matches waits this long, so that it also finds those whose join was in flight.
SECOND_PASS = 5 * SECOND
# The first pass takes this many from each of the player's lists.
FIRST_PASS_MATCHES = 20
_QUEUED_AT_ONCE = 200
_PAUSE_SECONDS = 1


class Sweep(StrEnum):
    ERASE = "erase"
    BAN = "ban"
    FORCED_NAME = "forced-name"
    CHOSEN_NAME = "chosen-name"

    @property
    def only_open(self) -> bool:
        return self in (Sweep.BAN, Sweep.CHOSEN_NAME)


@dataclass(frozen=True)
class ArchiveSweepDue:
    """The archived matches are listed by a job of their own, so that only it waits for the database."""

    sweep: Sweep
    player_id: str


def has_spare_versions(match: StoredMatch, limits: Limits) -> bool:
    """Whether a waiting match may spend a version on a chosen name. Half of its quota is kept for joins."""
    return match.version < limits.most(quotas.WAITING_VERSIONS) // 2


@dataclass
class Sweeps:
    storage: Storage
    changes: MatchChanges
    players: PlayerStore
    player_matches: PlayerMatches
    erasure: Erasure

    async def on_deletion(self, event: PlayerDeleted) -> int | None:
        if again := await self._next_pass(Sweep.ERASE, event):
            return again
        await self.player_matches.erase(event.player_id)
        return None

    async def on_chosen_name(self, event: NameChosen) -> int | None:
        return await self._next_pass(Sweep.CHOSEN_NAME, event)

    async def _next_pass(self, sweep: Sweep, event: PlayerDeleted | NameChosen) -> int | None:
        if self.storage.clock.now() < event.at + SECOND_PASS:
            await self.first_pass(sweep, event.player_id)
            return event.at + SECOND_PASS
        await self.second_pass(sweep, event.player_id)
        return None

    async def first_pass(self, sweep: Sweep, player_id: str) -> None:
        """Change the newest matches now. The second pass makes up for any that fails."""

        async def try_to_change(sort_key: str) -> None:
            with suppress(UnknownFormat, ArchiveUnavailable):
                await self._change(sweep, player_id, id_at(sort_key))

        in_redis = await self._in_redis(sweep, player_id, FIRST_PASS_MATCHES)
        await asyncio.gather(*map(try_to_change, in_redis))
        if sweep is not Sweep.CHOSEN_NAME and (room := FIRST_PASS_MATCHES - len(in_redis)) > 0:
            with suppress(ArchiveUnavailable):
                archived = await self.player_matches.in_archive(player_id, sweep.only_open, count=room)
                await asyncio.gather(*map(try_to_change, archived))

    async def second_pass(self, sweep: Sweep, player_id: str) -> None:
        await self._queue(sweep, player_id, await self._in_redis(sweep, player_id))
        # A chosen name changes only waiting matches, and the archive has none.
        if sweep is not Sweep.CHOSEN_NAME:
            work = self.storage.begin().emit(player_id, ArchiveSweepDue(sweep, player_id))
            await work.commit(when_full=True)

    async def queue_archived(self, event: ArchiveSweepDue) -> None:
        archived = await self.player_matches.in_archive(event.player_id, event.sweep.only_open)
        await self._queue(event.sweep, event.player_id, archived)

    async def _in_redis(self, sweep: Sweep, player_id: str, count: int | None = None) -> list[str]:
        """Open matches come first, since other players wait for them."""
        listed = await self.player_matches.in_redis(player_id, only_open=True, count=count)
        if not sweep.only_open:
            listed += await self.player_matches.in_redis(player_id, only_open=False, count=count)
        return [*dict.fromkeys(listed)]

    async def _queue(self, sweep: Sweep, player_id: str, sort_keys: Sequence[str]) -> None:
        for start in range(0, len(sort_keys), _QUEUED_AT_ONCE):
            work, now = self.storage.begin(), self.storage.clock.now()
            for sort_key in sort_keys[start : start + _QUEUED_AT_ONCE]:
                work.schedule(SWEEPS.job(player_id, f"{sweep} {player_id} {id_at(sort_key)}"), now)
            await work.commit(when_full=True)

    async def run(self, job: Job) -> None:
        sweep, player_id, match_id = job.entry.split(" ")
        try:
            await self._change(Sweep(sweep), player_id, match_id)
        except ArchiveUnavailable:
            # Holding the job's slot keeps a backlog from hammering a database that is down.
            await asyncio.sleep(_PAUSE_SECONDS)
            raise

    async def _change(self, sweep: Sweep, player_id: str, match_id: str) -> None:
        if sweep is Sweep.ERASE:
            await self.erasure.erase(player_id, match_id)
        else:
            await self.changes.change_if_there(match_id, partial(self._follow, sweep, player_id))

    async def _follow(self, sweep: Sweep, player_id: str, attempt: Attempt) -> None:
        # The player is read after the match, so a later name, a lifted ban or a deletion is never undone.
        if (player := await self.players.load(player_id)) is None:
            return
        match, limits = attempt.match, self.changes.limits
        takes_chosen_name = match.status is Status.WAITING and not match.names_given
        if sweep is Sweep.BAN:
            if player.banned:
                withdraw(attempt, player_id)
        elif sweep is Sweep.FORCED_NAME or (takes_chosen_name and has_spare_versions(match, limits)):
            attempt.rename(player_id, player.name)
            attempt.keeps_expiry = True
