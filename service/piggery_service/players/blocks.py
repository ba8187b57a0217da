"""Who has blocked whom. `matches/views/screening.py` says what that does to matches.

A block may be inherited through a sign-in. It then counts like any other, but is never shown to the blocker.
"""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract import people as contract
from piggery_schema.contract.common import Page
from piggery_service.players import quotas, refusals
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.people_lists import BLOCK_LISTS, PeopleList, PeopleLists
from piggery_service.players.store import PlayerStore


@dataclass
class Blocks:
    players: PlayerStore
    lists: PeopleLists
    limits: Limits

    async def blocked_by(self, player_id: str) -> set[str]:
        """The ids of those whom this player has blocked."""
        made, inherited = await asyncio.gather(*(self.lists.ids(kind, player_id) for kind in BLOCK_LISTS))
        return {*made, *inherited}

    async def has_blocked(self, blocker: str, other: str) -> bool:
        return any(await asyncio.gather(*(self.lists.has(kind, blocker, other) for kind in BLOCK_LISTS)))

    async def knows_of_block(self, blocker: str, other: str) -> bool:
        """Whether the blocker made the block on this very player. Only then may an answer mention it."""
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
        me, other = caller.me.id, asked.player_id
        if await self.has_blocked(me, other):
            # Whoever has inherited the block from this player is unblocked with them.
            unlinked = await self.lists.owners(PeopleList.FORMER_PLAYERS, other)
            heirs = await asyncio.gather(*map(self.players.with_subject, unlinked))
            await self.lists.remove(PeopleList.INHERITED_BLOCKS, me, [other, *filter(None, heirs)])
            await self.lists.remove(PeopleList.BLOCKS, me, [other])
