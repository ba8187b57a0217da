"""Removing the matches that ended long ago, from Redis and from the archive."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from piggery_schema.contract.matches import Status
from piggery_service.common.refusals import UnknownFormat
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.repository import MatchRepository

# This many removals at once are enough to hide the round trips, and too few to hold up the servers.
_AT_ONCE = 32


@dataclass
class Purge:
    matches: MatchRepository
    removal: Removal

    async def run(self, before: int, *, dry_run: bool) -> Counter[Status]:
        """Remove what finished or was cancelled up to this time, and count it. It works on a full Redis."""
        # A scan may give a match twice.
        found: dict[str, Status] = {}

        async def purge(match_id: str) -> None:
            if status := await self._purge(match_id, before, dry_run):
                found[match_id] = status

        batch: list[str] = []
        async for match_id in self.matches.every_id():
            batch.append(match_id)
            if len(batch) == _AT_ONCE:
                await asyncio.gather(*map(purge, batch))
                batch.clear()
        await asyncio.gather(*map(purge, batch))
        return Counter(found.values())

    async def _purge(self, match_id: str, before: int, dry_run: bool) -> Status | None:
        try:
            match = await self.matches.load(match_id)
        except UnknownFormat:
            return None
        if match is None or not _ended_by(match, before):
            return None
        if not dry_run:
            match = await self.removal.remove_if(match_id, lambda latest: _ended_by(latest, before))
        return match.status if match else None


def _ended_by(match: StoredMatch, moment: int) -> bool:
    ended_at = match.changed_at if match.status is Status.CANCELLED else match.finished_at
    return ended_at is not None and ended_at <= moment
