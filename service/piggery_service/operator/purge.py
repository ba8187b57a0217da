"""Removing the matches that ended long ago, to free Redis's memory before they expire."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass

from piggery_schema.contract.matches import Status
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.repository import MatchRepository
from piggery_service.storage.client import Redis

# Enough to hide the round trips, and too few to hold up the servers that share Redis.
_AT_ONCE = 32


@dataclass
class Purge:
    redis: Redis
    matches: MatchRepository
    removal: Removal

    async def run(self, before: int, *, dry_run: bool) -> Counter[Status]:
        """Remove what finished or was cancelled up to this time, and count it. It works on a full Redis."""
        # A scan may give a match twice.
        found: dict[str, Status] = {}
        async for batch in self._every_match():
            statuses = await asyncio.gather(*(self._purge(match_id, before, dry_run) for match_id in batch))
            found |= {match_id: status for match_id, status in zip(batch, statuses, strict=True) if status}
        return Counter(found.values())

    async def _every_match(self) -> AsyncIterator[list[str]]:
        batch: list[str] = []
        async for match_id in self.matches.every_id():
            batch.append(match_id)
            if len(batch) == _AT_ONCE:
                yield batch
                batch = []
        yield batch

    async def _purge(self, match_id: str, before: int, dry_run: bool) -> Status | None:
        while (match := await self.matches.load_if_readable(match_id)) and _ended_by(match, before):
            if dry_run or await self.removal.remove(match):
                return match.status
        return None


def _ended_by(match: StoredMatch, moment: int) -> bool:
    ended_at = match.changed_at if match.status is Status.CANCELLED else match.finished_at
    return ended_at is not None and ended_at <= moment
