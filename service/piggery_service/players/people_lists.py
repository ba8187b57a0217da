"""A player's lists of other players, such as those they have blocked. Only ids are stored, never names.

A list lies in its owner's shard. Each player also has the reverse, of the lists that name them, so that
deleting a player can take them out of everybody's lists.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from piggery_schema.contract.common import Page, Person
from piggery_schema.contract.people import PersonPage
from piggery_service.common import paging
from piggery_service.players.events import PlayerDeleted
from piggery_service.players.expiry import PlayerExpiry
from piggery_service.players.store import PlayerStore
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork


class PeopleList(StrEnum):
    BLOCKS = "blocks"
    OPPONENTS = "opponents"

    def of(self, owner: str) -> Key:
        """A sorted set of ids, each with the time at which it was added."""
        return key(self.value, owner)

    def naming(self, player_id: str) -> Key:
        """The ids of those whose list names this player."""
        return key(f"in-{self.value}", player_id)


@dataclass(frozen=True)
class ListChanged:
    kind: PeopleList
    owner: str
    # These are the ids of the players who were added or removed.
    others: tuple[str, ...]


@dataclass
class PeopleLists:
    storage: Storage
    players: PlayerStore
    expiry: PlayerExpiry

    def add(self, work: UnitOfWork, kind: PeopleList, owner: str, others: Sequence[str], at: int) -> None:
        for other in others:
            work.write("ZADD", kind.of(owner), "GT", at, other)
        self.expiry.watch(work, owner)
        work.emit(owner, ListChanged(kind, owner, tuple(others)))

    def remove(self, work: UnitOfWork, kind: PeopleList, owner: str, others: Sequence[str]) -> None:
        work.write("ZREM", kind.of(owner), *others).emit(owner, ListChanged(kind, owner, tuple(others)))

    async def has(self, kind: PeopleList, owner: str, other: str) -> bool:
        return await self.storage.redis.call("ZSCORE", kind.of(owner), other) is not None

    async def ids(self, kind: PeopleList, owner: str) -> list[str]:
        """Newest first."""
        return [one.decode() for one in await self.storage.redis.call("ZRANGE", kind.of(owner), 0, -1, "REV")]

    async def page(self, kind: PeopleList, owner: str, page: Page) -> PersonPage:
        below = paging.start(page) or "~"
        rows = await self.storage.redis.call("ZRANGE", kind.of(owner), 0, -1, "REV", "WITHSCORES")
        every = (
            paging.position(int(at), one.decode()) for one, at in zip(rows[::2], rows[1::2], strict=True)
        )
        sort_keys = [sort_key for sort_key in every if sort_key < below]
        people = await self.people([paging.id_at(sort_key) for sort_key in sort_keys[: page.limit]])
        return PersonPage(people, paging.next_cursor(sort_keys, page))

    async def people(self, ids: Sequence[str]) -> list[Person]:
        """Those who still exist, by the names that they have now."""
        found = await asyncio.gather(*map(self.players.load_if_readable, ids))
        return [Person(one.id, one.name) for one in found if one]

    async def update_reverse(self, event: ListChanged) -> None:
        await asyncio.gather(*(self._update_one(event.kind, event.owner, other) for other in event.others))

    async def _update_one(self, kind: PeopleList, owner: str, other: str) -> None:
        # The list is read again after each write, since a later handler may have overtaken this one.
        written = None
        while (listed := await self.has(kind, owner, other)) != written:
            if listed:
                work = self.players.begin(other).write("ZADD", kind.naming(other), 0, owner)
                self.expiry.watch(work, other)
                if not await work.commit():
                    await self._write("ZREM", kind.of(owner), other)
            else:
                await self._write("ZREM", kind.naming(other), owner)
            written = listed

    async def erase(self, event: PlayerDeleted) -> None:
        gone, redis = event.player_id, self.storage.redis
        for kind in PeopleList:
            if others := await self.ids(kind, gone):
                work = self.storage.begin()
                self.remove(work, kind, gone, others)
                await work.commit(when_full=True)
                await work.handled()
            while owners := [one.decode() for one in await redis.call("ZRANGE", kind.naming(gone), 0, 199)]:
                await asyncio.gather(*(self._write("ZREM", kind.of(owner), gone) for owner in owners))
                await self._write("ZREM", kind.naming(gone), *owners)

    async def _write(self, command: str, stored: Key, *members: str) -> None:
        await self.storage.begin().write(command, stored, *members).commit(when_full=True)
