"""Asking, accepting, listing and removing friends."""

import asyncio
from dataclasses import dataclass
from functools import partial

from piggery_schema.contract import friends as contract
from piggery_schema.contract.friends import Friend, FriendStatus
from piggery_schema.contract.people import OtherPlayer
from piggery_service.common import paging
from piggery_service.common.clock import rfc3339
from piggery_service.common.retries import retry_on_conflict
from piggery_service.players import quotas, refusals
from piggery_service.players.blocks import Blocks
from piggery_service.players.caller import Caller
from piggery_service.players.friends.codes import FriendCodes
from piggery_service.players.friends.pair import Pair, Reach, Request
from piggery_service.players.friends.store import FriendList, Friendships
from piggery_service.players.limits import Limits
from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.players.store import Player, PlayerStore
from piggery_service.players.typed_codes import as_guess
from piggery_service.storage.admission import admit


@dataclass
class Friends:
    players: PlayerStore
    friendships: Friendships
    codes: FriendCodes
    lists: PeopleLists
    blocks: Blocks
    limits: Limits

    async def add(self, caller: Caller, asked: contract.AddFriend) -> Friend:
        if asked.code is not None and asked.player_id is None:
            other = await as_guess(self.limits, caller, partial(self.codes.owner, asked.code))
            if other is None:
                raise refusals.no_friend_code()
            if other.id == caller.id:
                raise refusals.own_friend_code()
        elif asked.player_id is not None and asked.code is None:
            other = await self.players.load(asked.player_id)
            if other is None or other.banned:
                raise refusals.cannot_befriend()
            if await self.blocks.knows_of_block(caller.me.id, other.id):
                raise refusals.has_blocked()
        else:
            raise refusals.code_or_player()
        return await self._add(caller.me.id, other, by_code=asked.code is not None)

    @retry_on_conflict
    async def _add(self, me: str, other: Player, *, by_code: bool) -> Friend:
        loaded, now = await self.friendships.load(me, other.id), self.players.storage.clock.now()
        pair, is_blocked = loaded.pair, await self.friendships.apply_blocks(loaded)
        if pair.friends_since is not None:
            return Friend(other.id, other.name, FriendStatus.FRIEND)
        if not (by_code or await self._may_use_id(me, other.id, pair)):
            raise refusals.cannot_befriend()
        if pair.is_wanted_by(other.id) and not is_blocked:
            if not await self.friendships.has_place(me, other.id):
                await self._reserve(me, other.id)
            pair.befriend(now)
            await self.friendships.store(loaded)
            return Friend(other.id, other.name, FriendStatus.FRIEND)
        if (request := pair.request_of(me, by_code)) is None:
            await self._spend_request(me, other.id)
            request = Request(self.players.ids.new_id(), me, by_code, now, Reach.SHOWN)
        pair.ask(request, other.id)
        await self.friendships.apply_blocks(loaded)
        await self.friendships.store(loaded)
        return _sent(request, other)

    async def _may_use_id(self, me: str, other: str, pair: Pair) -> bool:
        is_listed = pair.shown_from(other) or pair.request_of(me, by_code=False)
        return bool(is_listed) or await self.lists.has(PeopleList.OPPONENTS, me, other)

    async def _spend_request(self, me: str, other: str) -> None:
        """Every limit holds for a hidden request too, so that no refusal tells it from a shown one."""
        self.limits.check(quotas.FRIENDS, await self.friendships.count(FriendList.CHOSEN, me))
        self.limits.check(
            quotas.FRIEND_REQUESTS_RECEIVED, await self.friendships.count(FriendList.ASKING, other)
        )
        # A full store must not use up the day's requests.
        await admit()
        await self.limits.spend(quotas.FRIEND_REQUESTS_SENT, me)
        await self._reserve(me, other)

    async def _reserve(self, me: str, other: str) -> None:
        if not await self.friendships.reserve(me, other, self.limits.most(quotas.FRIENDS)):
            await self.players.require_exists(me)
            raise self.limits.refusal(quotas.FRIENDS)

    @retry_on_conflict
    async def remove(self, caller: Caller, asked: OtherPlayer) -> None:
        loaded = await self.friendships.load(caller.me.id, asked.player_id)
        loaded.pair.remove(caller.me.id, asked.player_id)
        await self.friendships.store(loaded)

    @retry_on_conflict
    async def withdraw(self, caller: Caller, asked: contract.OneFriendRequest) -> None:
        for loaded in (await self.friendships.pairs(caller.me.id, FriendList.CHOSEN)).values():
            for request in loaded.pair.sent_by(caller.me.id):
                if request.id == asked.request_id:
                    loaded.pair.requests.remove(request)
                    await self.friendships.store(loaded)

    async def my_friends(self, caller: Caller, asked: contract.FriendFilter) -> contract.FriendPage:
        return contract.FriendPage(
            *paging.newest_first(await self._entries(caller.me.id, asked.status), asked)
        )

    async def of(self, player_id: str, status: FriendStatus | None = None) -> list[Friend]:
        """The player's whole list, newest first."""
        entries = await self._entries(player_id, status)
        return [entries[sort_key] for sort_key in sorted(entries, reverse=True)]

    async def _entries(self, me: str, status: FriendStatus | None) -> dict[str, Friend]:
        """What the player may see, by sort keys. Those become cursors, so they hold no hidden id."""
        chosen = () if status is FriendStatus.RECEIVED else (FriendList.CHOSEN,)
        if not (pairs := await self.friendships.pairs(me, FriendList.ASKING, *chosen)):
            return {}
        blocked, entries = await self.blocks.blocked_by(me), {}
        for other in filter(None, await asyncio.gather(*map(self.players.load_if_readable, pairs))):
            pair = pairs[other.id].pair
            for request in pair.sent_by(me):
                if request.by_code or not other.banned:
                    entries[paging.position(request.at, request.id)] = _sent(request, other)
            if other.banned or other.id in blocked:
                continue
            if pair.friends_since is not None:
                entries[paging.position(pair.friends_since, other.id)] = Friend(
                    other.id, other.name, FriendStatus.FRIEND
                )
            elif received := pair.shown_from(other.id):
                entries[paging.position(received.at, other.id)] = Friend(
                    other.id, other.name, FriendStatus.RECEIVED, expires_at=rfc3339(received.expires_at)
                )
        return {sort_key: one for sort_key, one in entries.items() if status in (None, one.status)}


def _sent(request: Request, other: Player) -> Friend:
    player_id, name = (None, None) if request.by_code else (other.id, other.name)
    return Friend(player_id, name, FriendStatus.SENT, request.id, rfc3339(request.expires_at))
