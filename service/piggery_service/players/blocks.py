"""Blocks. Two players with a block between them are kept apart, whichever of them made it."""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract import people as contract
from piggery_schema.contract.common import Page, Person
from piggery_service.common.refusals import invalid_at, limited
from piggery_service.players import refusals
from piggery_service.players.caller import Caller
from piggery_service.players.channels import home_channel
from piggery_service.players.limits import Limits
from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.players.store import PlayerStore
from piggery_service.storage.unit_of_work import Storage

MOST_BLOCKS = 1000

_yourself = invalid_at("playerId", "You can't block yourself.", "你不能封鎖自己。")
_too_many = limited(
    "You have blocked {most} players. Unblock one first.", "你已經封鎖了 {most} 位玩家，請先解除一位。"
)


@dataclass
class Blocks:
    storage: Storage
    players: PlayerStore
    lists: PeopleLists
    limits: Limits

    async def blocked_by(self, player_id: str) -> set[str]:
        """Those whom this player has blocked."""
        return set(await self.lists.ids(PeopleList.BLOCKS, player_id))

    async def has_blocked(self, blocker: str, other: str) -> bool:
        return await self.lists.has(PeopleList.BLOCKS, blocker, other)

    async def between(self, a: str, b: str) -> bool:
        return any(await asyncio.gather(self.has_blocked(a, b), self.has_blocked(b, a)))

    async def people(self, player_id: str) -> list[Person]:
        """Those whom this player has blocked, newest first."""
        return await self.lists.people(await self.lists.ids(PeopleList.BLOCKS, player_id))

    async def my_blocks(self, caller: Caller, page: Page) -> contract.PersonPage:
        return await self.lists.page(PeopleList.BLOCKS, caller.me.id, page)

    async def block(self, caller: Caller, asked: contract.OtherPlayer) -> None:
        me, other = caller.me.id, asked.player_id
        if other == me:
            raise _yourself()
        if not await self.players.exists(other):
            raise refusals.no_player()
        work = self.players.begin(me).expect_reply("", "ZSCORE", PeopleList.BLOCKS.of(me), other)
        if self.limits.on:
            work.expect_fewer("ZCARD", PeopleList.BLOCKS.of(me), MOST_BLOCKS)
        self.lists.add(work, PeopleList.BLOCKS, me, [other], self.storage.clock.now())
        if await work.write("SPUBLISH", home_channel(me), "").commit():
            await work.handled()
        elif not await self.has_blocked(me, other):
            raise _too_many(most=MOST_BLOCKS) if await self.players.exists(me) else refusals.wrong_token()

    async def unblock(self, caller: Caller, asked: contract.OtherPlayer) -> None:
        me, work = caller.me.id, self.storage.begin()
        if await self.has_blocked(me, asked.player_id):
            self.lists.remove(work, PeopleList.BLOCKS, me, [asked.player_id])
            await work.write("SPUBLISH", home_channel(me), "").commit(when_full=True)
            await work.handled()
