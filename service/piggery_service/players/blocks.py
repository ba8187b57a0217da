"""Blocks. Two players with a block between them are kept apart, whichever of them made it."""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract import people as contract
from piggery_schema.contract.common import Page
from piggery_service.players import quotas, refusals
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.players.store import PlayerStore


@dataclass
class Blocks:
    players: PlayerStore
    lists: PeopleLists
    limits: Limits

    async def blocked_by(self, player_id: str) -> set[str]:
        """The ids of those whom this player has blocked."""
        return set(await self.lists.ids(PeopleList.BLOCKS, player_id))

    async def has_blocked(self, blocker: str, other: str) -> bool:
        return await self.lists.has(PeopleList.BLOCKS, blocker, other)

    async def between(self, a: str, b: str) -> bool:
        return any(await asyncio.gather(self.has_blocked(a, b), self.has_blocked(b, a)))

    async def my_blocks(self, caller: Caller, page: Page) -> contract.PersonPage:
        return await self.lists.page(PeopleList.BLOCKS, caller.me.id, page)

    async def block(self, caller: Caller, asked: contract.OtherPlayer) -> None:
        me, other = caller.me.id, asked.player_id
        if other == me:
            raise refusals.blocks_self()
        if not await self.players.exists(other):
            raise refusals.no_player()
        if not await self.lists.add_block(me, other, self.limits.most(quotas.BLOCKS)):
            await self.players.require_exists(me)
            raise self.limits.refusal(quotas.BLOCKS)

    async def unblock(self, caller: Caller, asked: contract.OtherPlayer) -> None:
        if await self.has_blocked(caller.me.id, asked.player_id):
            await self.lists.remove(PeopleList.BLOCKS, caller.me.id, [asked.player_id])
