"""The lobby's indexes, in Redis and the archive: each invite code's match, and the lists of matches."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, product

from piggery_schema.contract.matches import Status
from piggery_service.archive.matches import MatchArchive
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.matches.store.archived import ANY, group_list, group_lists
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import SHARDS, index, key, shard_of
from piggery_service.storage.unit_of_work import UnitOfWork


@dataclass
class LobbyIndexes:
    redis: Redis
    archive: MatchArchive

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, _ = change
        if not before.version:
            invite = key("invite", match.settings.invite)
            work.expect_text(invite, "").write("SET", invite, match.id)
            _relist(work, match, None, match.status)
        elif before.status is not match.status:
            _relist(work, before, before.status, match.status)

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        work.write("DEL", key("invite", event.match.settings.invite))
        _relist(work, event.match, event.match.status, None)

    async def match_with_code(self, invite: str) -> str | None:
        found = await self.redis.call("GET", key("invite", invite))
        return found.decode() if found else await self.archive.id_with_invite(invite)

    async def listed(self, group: str, statuses: set[Status], below: str | None, count: int) -> list[str]:
        """The sort keys of a group's matches, newest first. Each shard lists its own, so all are merged."""
        wanted: Iterable[str] = (ANY,) if statuses == set(Status) else statuses
        names = [group_list(group, status) for status in wanted]
        spans = [(f"({one} {below or '~'}", f"({one} ", "BYLEX", "REV", "LIMIT", 0, count) for one in names]
        # The key named "public" holds the lists of arranged matches too, under names of their own.
        lists = [index("public", shard) for shard in range(SHARDS)]
        reads = (self.redis.call("ZRANGE", one, *span) for one, span in product(lists, spans))
        pages = await asyncio.gather(*reads)
        sort_keys = {listing.decode().rpartition(" ")[2] for listing in chain.from_iterable(pages)}
        # The archive has only matches that have started. It is read second, so one that moves is not missed.
        for status in {*wanted} - {Status.WAITING, Status.CANCELLED}:
            sort_keys.update(await self.archive.listed(group_list(group, status), below, count))
        return sorted(sort_keys, reverse=True)[:count]


def _relist(work: UnitOfWork, match: StoredMatch, old: Status | None, new: Status | None) -> None:
    """List a match under its new status. `old` is None at creation, and `new` at removal."""
    if group_lists(match, match.status):
        public = index("public", shard_of(match.id))
        if old:
            work.write("ZREM", public, *_listings(match, old))
        if new:
            work.write("ZADD", public, *chain.from_iterable(("0", one) for one in _listings(match, new)))


def _listings(match: StoredMatch, status: Status) -> list[str]:
    return [f"{name} {match.sort_key}" for name in group_lists(match, status)]
