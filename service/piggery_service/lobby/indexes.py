"""The ways to find a match: its invite code and the public lists."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, product

from piggery_schema.contract.matches import Status, Visibility
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import SHARDS, index, key, shard_of
from piggery_service.storage.unit_of_work import UnitOfWork

_ANY = "*"


@dataclass
class LobbyIndexes:
    redis: Redis

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, _ = change
        if not before.version:
            invite = key("invite", match.settings.invite)
            work.expect_text(invite, "").write("SET", invite, match.id)
            _move(work, match, None, match.status)
        elif before.status is not match.status:
            _move(work, before, before.status, match.status)

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        work.write("DEL", key("invite", event.match.settings.invite))
        _move(work, event.match, event.match.status, None)

    async def match_with_code(self, invite: str) -> str | None:
        found = await self.redis.call("GET", key("invite", invite))
        return found.decode() if found else None

    async def public(
        self, game: str | None, statuses: set[Status], below: str | None, count: int
    ) -> list[str]:
        """The places of public matches, newest first."""
        filters: Iterable[str] = (_ANY,) if statuses == set(Status) else statuses
        pages = await asyncio.gather(
            *(
                self.redis.call(
                    "ZRANGE",
                    index("public", shard),
                    f"({prefix}{below or '~'}",
                    f"({prefix}",
                    "BYLEX",
                    "REV",
                    "LIMIT",
                    0,
                    count,
                )
                for prefix in (f"{game or _ANY} {status} " for status in filters)
                for shard in range(SHARDS)
            )
        )
        sort_keys = {listing.decode().rpartition(" ")[2] for listing in chain.from_iterable(pages)}
        return sorted(sort_keys, reverse=True)[:count]


def _move(work: UnitOfWork, match: StoredMatch, old: Status | None, new: Status | None) -> None:
    """Keep the indexes in step with a match's status. None is before it exists, or after."""
    if match.settings.visibility is Visibility.PUBLIC:
        public = index("public", shard_of(match.id))
        if old:
            work.write("ZREM", public, *_listings(match, old))
        if new:
            work.write("ZADD", public, *chain.from_iterable(("0", one) for one in _listings(match, new)))


def _listings(match: StoredMatch, status: Status) -> list[str]:
    """A match is listed once for each filter that it passes, so that any list is one range."""
    return [
        f"{game} {one} {match.sort_key}"
        for game, one in product((match.settings.game.id, _ANY), (status, _ANY))
    ]
