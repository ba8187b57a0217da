"""A player's lists of other players, such as those they have blocked. Only ids are stored, never names.

A list lies in its owner's shard. Each player also has an index of the lists that name them, so that
deleting a player can take them out of everybody's lists. Two kinds of list belong to a sign-in's digest.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from piggery_schema.contract.common import Page, Person
from piggery_schema.contract.people import PersonPage
from piggery_service.common import paging
from piggery_service.common.clock import DAY
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.players.channels import home_channel
from piggery_service.players.events import PlayerReleased, SignInAges
from piggery_service.players.store import PlayerStore
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

MOST_OPPONENTS = 200
_ERASED_AT_ONCE = 200
# A sign-in keeps what is held against it for this long.
HELD_FOR = 365 * DAY


class PeopleList(StrEnum):
    BLOCKS = "blocks"
    # These players have the sign-in of somebody whom the owner blocked. The list is never shown.
    INHERITED_BLOCKS = "inherited-blocks"
    OPPONENTS = "opponents"
    # A sign-in owns these two: those who had blocked its deleted players, and the players who unlinked it.
    HELD_BLOCKS = "held-blocks"
    FORMER_PLAYERS = "former-players"

    def of(self, owner: str) -> Key:
        """A sorted set of ids, each with the time at which it was added."""
        return key(self.value, owner)

    def naming(self, player_id: str) -> Key:
        """The ids of those whose list names this player."""
        return key(f"in-{self.value}", player_id)


BLOCK_LISTS = (PeopleList.BLOCKS, PeopleList.INHERITED_BLOCKS)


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

    async def add_block(self, owner: str, other: str, most: int) -> bool:
        """False if the owner is gone, or has blocked `most` other players."""
        kind, work = PeopleList.BLOCKS, self.players.begin_watched(owner)
        work.expect_reply("", "ZSCORE", kind.of(owner), other).expect_fewer("ZCARD", kind.of(owner), most)
        work.write("ZADD", kind.of(owner), self.storage.clock.now(), other)
        added = await self._commit(work, ListChanged(kind, owner, (other,)))
        return added or await self.has(kind, owner, other)

    async def add_inherited(self, owner: str, other: str) -> None:
        kind, work = PeopleList.INHERITED_BLOCKS, self.players.begin_watched(owner)
        work.write("ZADD", kind.of(owner), self.storage.clock.now(), other)
        await self._commit(work, ListChanged(kind, owner, (other,)), when_full=True)

    async def hold(self, kind: PeopleList, subject: str, others: Sequence[str]) -> None:
        """Add to a sign-in's list, and have all that the sign-in holds looked at again in a year."""
        now = self.storage.clock.now()
        work = self.storage.begin().emit(subject, SignInAges(subject), at=now + HELD_FOR, once=True)
        for other in others:
            work.write("ZADD", kind.of(subject), now, other)
        await self._commit(work, ListChanged(kind, subject, tuple(others)), when_full=True)

    async def add_opponents(self, owner: str, others: Sequence[str], at: int) -> None:
        """Add to the owner's opponents, and keep only the most recent ones."""
        kind, work = PeopleList.OPPONENTS, self.players.begin_watched(owner)
        for other in others:
            work.write("ZADD", kind.of(owner), "GT", at, other)
        await self._commit(work, ListChanged(kind, owner, tuple(others)))
        await self.remove(kind, owner, await self.ids(kind, owner, skip=MOST_OPPONENTS))

    async def remove(self, kind: PeopleList, owner: str, others: Sequence[str]) -> None:
        if others:
            work = self.storage.begin().write("ZREM", kind.of(owner), *others)
            await self._commit(work, ListChanged(kind, owner, tuple(others)), when_full=True)

    async def _commit(self, work: UnitOfWork, change: ListChanged, when_full: bool = False) -> bool:
        if change.kind in BLOCK_LISTS:
            # A block hides invitations, so the owner's stream must look at them again.
            work.write("SPUBLISH", home_channel(change.owner), "")
        stored = await work.emit(change.owner, change).commit(when_full=when_full)
        await work.handled()
        return stored

    async def has(self, kind: PeopleList, owner: str, other: str) -> bool:
        return await self.storage.redis.call("ZSCORE", kind.of(owner), other) is not None

    async def ids(self, kind: PeopleList, owner: str, skip: int = 0) -> list[str]:
        """The listed players' ids, newest first."""
        found = await self.storage.redis.call("ZRANGE", kind.of(owner), skip, -1, "REV")
        return [one.decode() for one in found]

    async def owners(self, kind: PeopleList, player_id: str) -> list[str]:
        """Those whose list names this player."""
        return [
            one.decode() for one in await self.storage.redis.call("ZRANGE", kind.naming(player_id), 0, -1)
        ]

    async def times(self, kind: PeopleList, owner: str) -> dict[str, int]:
        """The time at which each listed player was added."""
        rows = await self.storage.redis.call("ZRANGE", kind.of(owner), 0, -1, "WITHSCORES")
        return {one.decode(): int(at) for one, at in zip(rows[::2], rows[1::2], strict=True)}

    async def page(self, kind: PeopleList, owner: str, page: Page) -> PersonPage:
        added = (await self.times(kind, owner)).items()
        ids, cursor = paging.newest_first({paging.position(at, one): one for one, at in added}, page)
        return PersonPage(await self.people(ids), cursor)

    async def people(self, ids: Sequence[str]) -> list[Person]:
        """The players who still exist, with their present names."""
        found = await asyncio.gather(*map(self.players.load_if_readable, ids))
        return [Person(one.id, one.name) for one in found if one]

    async def update_reverse(self, event: ListChanged) -> None:
        await asyncio.gather(*(self._update_one(event.kind, event.owner, other) for other in event.others))

    @retry_on_conflict
    async def _update_one(self, kind: PeopleList, owner: str, other: str) -> None:
        if listed := await self.has(kind, owner, other):
            work = self.players.begin_watched(other).write("ZADD", kind.naming(other), 0, owner)
            if not await work.commit(when_full=True):
                # The other player is gone.
                await self._drop(kind.of(owner), other)
        else:
            await self._drop(kind.naming(other), owner)
        # The handler of a later change may have overtaken this one, whose write then undid its work.
        if listed != await self.has(kind, owner, other):
            raise Conflict

    async def erase(self, event: PlayerReleased) -> int | None:
        """Each run takes the player out of one batch of lists, so that the request need not wait for all."""
        gone, redis = event.player_id, self.storage.redis
        for kind in PeopleList:
            await self.remove(kind, gone, await self.ids(kind, gone))
            naming = await redis.call("ZRANGE", kind.naming(gone), 0, _ERASED_AT_ONCE - 1)
            if owners := [one.decode() for one in naming]:
                await asyncio.gather(*(self._drop(kind.of(owner), gone) for owner in owners))
                await self._drop(kind.naming(gone), *owners)
            if len(owners) == _ERASED_AT_ONCE:
                return self.storage.clock.now()
        return None

    async def _drop(self, stored: Key, *members: str) -> None:
        await self.storage.begin().write("ZREM", stored, *members).commit(when_full=True)
